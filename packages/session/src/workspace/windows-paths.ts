import { win32 } from 'node:path';

/** A drive with its root, or a server with its share. `\\?\` and `\\.\` lead to devices instead. */
const FULL_ROOT = /^([a-z]:\\|\\\\(?![?.]\\)[^\\]+\\[^\\]+\\?)$/i;
const SHORT_NAME = /^(?=[^.]{3,8}(\.|$))[^.]+~\d+(\.[^.]{1,3})?$/;
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/**
 * Why Windows may take a path for another file than the one that it seems to name, or `null`. This reads no disk,
 * since merely looking at a share sends the user's credentials to its server.
 */
export function objectionToWindowsPath(path: string, workingDirectory: string): string | null {
  const spelling = path.replaceAll('/', '\\');
  const { root } = win32.parse(spelling);
  // `D:a.txt` depends on that drive's current folder, and `\a.txt` on the current drive.
  if (root !== '' && !FULL_ROOT.test(root)) return 'is neither a full path nor relative to the workspace';
  const isOtherShare = root.startsWith('\\\\') && !`${workingDirectory}\\`.toLowerCase().startsWith(root.toLowerCase());
  if (isOtherShare) return 'is outside the workspace';
  const names = spelling.slice(root.length).split('\\');
  if (names.some((name) => name.includes(':'))) return 'names a stream of a file';
  if (names.some((name) => DEVICE.test(name))) return 'names a device';
  // The workspace's own path may hold a short name, as the temp folder's often does.
  const inside = win32.relative(workingDirectory, win32.resolve(workingDirectory, spelling));
  if (inside.split('\\').some((name) => SHORT_NAME.test(name))) return 'may be the short name of another file';
  const isTrimmed = (name: string): boolean => /[. ]$/.test(name) && name !== '.' && name !== '..';
  return names.some(isTrimmed) ? 'has a name that ends in a dot or a space, which Windows drops' : null;
}
