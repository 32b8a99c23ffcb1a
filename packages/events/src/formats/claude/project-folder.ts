/** The folder in `projects` for a working directory. The CLI adds a hash to a name that it cuts, but looks in every folder. */
export function projectFolderNameOf(workingDirectory: string): string {
  return workingDirectory.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
}
