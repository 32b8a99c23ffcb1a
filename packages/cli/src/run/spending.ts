import type { ModelCall } from '@activecli/events';
import { ActiveCliError, Budget, type SpawnOptionsInit } from '@activecli/session';
import type { Screen } from '../terminal/screen.js';
import type { RunOptions } from './options.js';

/** What `--max-budget` and `--prices` ask for. */
export interface Spending {
  readonly options: Pick<SpawnOptionsInit, 'budget' | 'price'>;
  /** What the user can do about a turn that failed over its cost; `null` for any other failure. */
  adviceOn(error: unknown): string | null;
}

export async function spendingOf({ maxBudget, prices }: RunOptions, screen: Screen): Promise<Spending> {
  if ((maxBudget ?? prices) === undefined) return { options: {}, adviceOn: () => null };
  // Loaded here, so that other runs start without the table of prices.
  const [{ readPrices }, { priceNameOf }] = await Promise.all([
    import('../prices/read-prices.js'),
    import('@activecli/interop/prices'),
  ]);
  const priceOf = await readPrices(prices, screen);
  const unpriced = new Set<string>();
  const price = (call: ModelCall): number | null => {
    const usd = priceOf(call);
    if (usd === null) unpriced.add(priceNameOf(call));
    return usd;
  };
  return {
    options: { price, budget: maxBudget === undefined ? null : new Budget(maxBudget) },
    adviceOn(error: unknown): string | null {
      const isUnpriced = error instanceof ActiveCliError && error.code === 'unsupported' && unpriced.size > 0;
      if (!isUnpriced || maxBudget === undefined) return null;
      const rates = [...unpriced].map((name) => `${JSON.stringify(name)}: { "input_mtok": 3, "output_mtok": 15 }`);
      return `Choose another --model, leave out --max-budget, or give --prices a file with the dollars for a million tokens, such as { ${rates.join(', ')} }`;
    },
  };
}
