import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

const SHELL = /^(busybox|fish|(ba|da|a|z|m?k|t?c)?sh)\b/;

/**
 * Whether a shell made the pipe on standard input, as it does for `|`. Cron, `ssh` and CI runners leave pipes that look
 * the same, and that nobody means to be read. The maker is the nearest ancestor with another standard input. Only
 * Linux tells, so elsewhere this is false.
 */
export function isInShellPipeline(): boolean {
  try {
    const pipe = readlinkSync('/proc/self/fd/0');
    let pid = String(process.ppid);
    while (readlinkSync(`/proc/${pid}/fd/0`) === pipe) pid = parentOf(pid);
    return pipe.startsWith('pipe:') && SHELL.test(basename(readlinkSync(`/proc/${pid}/exe`)));
  } catch {
    return false;
  }
}

function parentOf(pid: string): string {
  return /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? '0';
}
