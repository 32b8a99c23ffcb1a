import { basename, join, posix } from 'node:path';
import { locatorFor } from '../controls/cli-files.js';
import type { RunningCli } from '../protocol/running-cli.js';
import type { ReadCopy } from './edit-history.js';

/** Reads the copies that a conversation's checkpoints keep. The CLI does not read those for its host. */
export function copyReader({ findings, host }: RunningCli, transcriptPath: string): ReadCopy {
  const joinThere = host.options.spawner === null ? join : posix.join;
  const folder = locatorFor(host.options)(`${transcriptPath}/../../../file-history`);
  // Checkpoints name one copy for as long as its file stays the same.
  let latest: { readonly name: string; readonly content: Buffer | undefined } | undefined;
  return async (name) => {
    if (name === latest?.name) return latest.content;
    const path = joinThere(folder, basename(transcriptPath, '.jsonl'), basename(name));
    const bytes = await findings?.workspace.disk.read(path);
    latest = { name, content: bytes ? Buffer.from(bytes) : undefined };
    return latest.content;
  };
}
