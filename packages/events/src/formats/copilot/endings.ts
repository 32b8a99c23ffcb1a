import { asNumber, asString } from '../../json.js';

const EXIT_LINE = /<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$/;

/** The exit code with which a command's output ends. A replay and an older log have it nowhere else. */
export function exitCodeIn(output: unknown): number | null {
  return asNumber(Number(EXIT_LINE.exec(asString(output)?.slice(-200) ?? '')?.[1]));
}

/** Whether the `code` of a call's error says that it was kept from running. */
export function isCopilotRefusal(code: unknown): boolean {
  return code === 'rejected' || code === 'denied';
}
