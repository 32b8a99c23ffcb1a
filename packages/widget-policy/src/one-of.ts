/** @throws `TypeError` naming the setting, its choices and what arrived. */
export function oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  const shown = typeof value === 'string' ? JSON.stringify(value) : value === null ? 'null' : typeof value;
  throw new TypeError(`${name} must be one of ${choices.join(', ')}, not ${shown}.`);
}
