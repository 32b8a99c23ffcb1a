import { messageOf } from '@activecli/events/wire';
import { listPrice, listPriceWith, type Rates } from '@activecli/interop/prices';
import { UsageError } from '../exit.js';
import { readJsonFile } from '../json-file.js';
import type { Screen } from '../terminal/screen.js';
import { useKeptTable } from './fetched-table.js';

const EXAMPLE = '{ "my-model": { "input_mtok": 3, "output_mtok": 15, "cache_read_mtok": 0.3 } }';

/** The list prices, behind those in the file of `--prices` if there is one. */
export async function readPrices(path: string | undefined, screen: Screen): Promise<typeof listPrice> {
  await useKeptTable().catch((error: unknown) => screen.warn(messageOf(error)));
  if (path === undefined) return listPrice;
  const models = await readJsonFile('--prices', path);
  try {
    return listPriceWith(models as Record<string, Rates>);
  } catch (error) {
    throw new UsageError(`--prices: ${path}: ${messageOf(error)} Prices look like ${EXAMPLE}`);
  }
}
