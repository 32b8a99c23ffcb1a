import { isObject } from '@activecli/events/wire';
import { UsageError } from '../../exit.js';
import { readJsonFile } from '../../json-file.js';
import type { Rates } from './prices.js';

const REQUIRED: readonly string[] = ['input_mtok', 'output_mtok'];
const KNOWN = [...REQUIRED, 'cache_read_mtok', 'cache_write_mtok', 'cache_write_1h_mtok', 'web_searches_kcount'];
const EXAMPLE = '{ "my-model": { "input_mtok": 3, "output_mtok": 15, "cache_read_mtok": 0.3 } }';

/** Reads the file of `--prices`: by each model's name, its rates in US dollars. */
export async function readPriceFile(path: string): Promise<Map<string, Rates>> {
  const models = await readJsonFile('--prices', path);
  for (const [model, rates] of Object.entries(models)) {
    const problem = isObject(rates) ? problemWith(rates) : 'is not an object of rates';
    if (problem !== null) throw new UsageError(`--prices: ${path}: "${model}" ${problem}. Prices look like ${EXAMPLE}`);
  }
  return new Map(Object.entries(models as Record<string, Rates>));
}

function problemWith(rates: Record<string, unknown>): string | null {
  for (const [name, rate] of Object.entries(rates)) {
    if (!KNOWN.includes(name)) return `has "${name}", which is none of ${KNOWN.join(', ')}`;
    if (!Number.isFinite(rate) || Number(rate) < 0)
      return `has ${JSON.stringify(rate)} for ${name}, not a number from 0 up`;
  }
  const missing = REQUIRED.find((name) => !(name in rates));
  return missing === undefined ? null : `lacks ${missing}`;
}
