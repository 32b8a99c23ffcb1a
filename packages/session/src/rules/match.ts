/** Whether a call is one that a rule names. `maybe` is a doubt, which only a run would settle. */
export type Match = 'yes' | 'maybe' | 'no';

export function strongest(matches: readonly Match[]): Match {
  return matches.includes('yes') ? 'yes' : matches.includes('maybe') ? 'maybe' : 'no';
}
