import { readFile } from 'node:fs/promises';
import { encodingOf } from '@activecli/events/wire';
import { UsageError } from '../../exit.js';
import type { Rates } from './prices.js';

const REQUIRED: readonly string[] = ['input_mtok', 'output_mtok'];
const KNOWN = [...REQUIRED, 'cache_read_mtok', 'cache_write_mtok', 'cache_write_1h_mtok', 'web_searches_kcount'];
const EXAMPLE = '{ "my-model": { "input_mtok": 3, "output_mtok": 15, "cache_read_mtok": 0.3 } }';

/** Reads the file of `--prices`: by each model's name, its rates in US dollars. */
export async function readPriceFile(path: string): Promise<Map<string, Rates>> {
  const refuse = (problem: string): UsageError => new UsageError(`${path}: ${problem}. Prices look like ${EXAMPLE}`);
  let models: unknown;
  try {
    const bytes = await readFile(path);
    models = JSON.parse(new TextDecoder(encodingOf(bytes)).decode(bytes));
  } catch (error) {
    throw refuse((error as NodeJS.ErrnoException).code === 'ENOENT' ? 'no such file' : (error as Error).message);
  }
  if (!isRecord(models)) throw refuse('this is not a JSON object');
  for (const [model, rates] of Object.entries(models)) {
    const problem = isRecord(rates) ? problemWith(rates) : 'is not an object of rates';
    if (problem !== null) throw refuse(`"${model}" ${problem}`);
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

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
