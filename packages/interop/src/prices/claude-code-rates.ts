import type { ModelPrice } from '@pydantic/genai-prices';

/** In US dollars for a million tokens: input, output, a cache read, a cache write, and a cache write for an hour. */
type TokenRates = readonly [number, number, number, number, number];

/**
 * What Claude Code itself charges, for the models that the table lacks and for the fast mode, which it has no price for.
 * Each figure is the cost that the real CLI reports for scripted tokens, and a test runs it to keep them true.
 */
export const CLAUDE_CODE_RATES: Readonly<Record<string, TokenRates>> = {
  'claude-opus-5-6': [4, 20, 0.2, 5, 8],
  'claude-sonnet-5-6': [2, 10, 0.1, 2.5, 4],
  'claude-fable-5-2': [8, 40, 0.2, 10, 16],
  'claude-mythos-5': [10, 50, 1, 12.5, 20],
  'claude-mythos-5-1': [10, 50, 0.25, 12.5, 20],
  'claude-mythos-5-2': [8, 40, 0.2, 10, 16],
  'claude-opus-4-6:fast': [30, 150, 3, 37.5, 60],
  'claude-opus-4-7:fast': [30, 150, 3, 37.5, 60],
  'claude-opus-4-8:fast': [10, 50, 1, 12.5, 20],
  'claude-opus-5:fast': [10, 50, 1, 12.5, 20],
  'claude-opus-5-5:fast': [8, 40, 0.4, 10, 16],
  'claude-opus-5-6:fast': [8, 40, 0.4, 10, 16],
  'claude-fable-5-2:fast': [16, 80, 0.4, 20, 32],
  'claude-mythos-5-2:fast': [16, 80, 0.4, 20, 32],
};

const USD_PER_THOUSAND_SEARCHES = 10;
/** A provider's name before the model's, and a date or the size of the context after it. */
const DECORATION = /^.*\/|([-@]\d{8})?(\[1m\])?$/g;

/** Claude Code's rates for a model, or `null`. Copilot CLI writes a version with a dot. */
export function claudeCodeRatesOf(model: string, isFast: boolean): ModelPrice | null {
  const name = `${model.replace(DECORATION, '').replace(/(?<=\d)\.(?=\d)/, '-')}${isFast ? ':fast' : ''}`;
  if (!Object.hasOwn(CLAUDE_CODE_RATES, name)) return null;
  const [input_mtok, output_mtok, cache_read_mtok, cache_write_mtok, cache_write_1h_mtok] =
    CLAUDE_CODE_RATES[name] ?? [];
  const tokens = { input_mtok, output_mtok, cache_read_mtok, cache_write_mtok, cache_write_1h_mtok };
  return { ...tokens, web_searches_kcount: USD_PER_THOUSAND_SEARCHES };
}
