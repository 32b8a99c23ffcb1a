import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { asObject, isObject, messageOf } from '@activecli/events/wire';
import { calcPrice, type Provider, REMOTE_DATA_JSON_URL, updatePrices, waitForUpdate } from '@pydantic/genai-prices';
import { cachePathOf } from '../cache-folder.js';

const VERSION = 1;
const FETCH_TIMEOUT_MS = 30_000;
const MAX_BYTES = 32 * 1024 * 1024;

/** Fetches the newest table of prices, and keeps it for later runs. Nothing else here uses the network. */
export async function fetchTable(): Promise<{ readonly models: number }> {
  const url = process.env.ACTIVECLI_PRICES_URL || REMOTE_DATA_JSON_URL;
  const builtIn = (await waitForUpdate()) ?? [];
  try {
    const providers = checkTable(JSON.parse(await download(url)));
    use(providers, []);
    for (const provider of providers)
      for (const { id } of provider.models) calcPrice({ input_tokens: 1 }, id, { providerId: provider.id });
    await keep(providers);
    return { models: providers.reduce((sum, { models }) => sum + models.length, 0) };
  } catch (error) {
    const cause = (error as Error).cause === undefined ? '' : ` (${messageOf((error as Error).cause)})`;
    throw new Error(`--update-prices: ${url}: ${messageOf(error)}${cause}. The prices are as they were.`, {
      cause: error,
    });
  } finally {
    use(builtIn, []);
  }
}

/** Puts the table that was last fetched, if any, before the built-in one. Throws if it is damaged, and then changes nothing. */
export async function useKeptTable(): Promise<void> {
  const path = cachePathOf('prices.json');
  if (!existsSync(path)) return;
  try {
    const { version, providers } = asObject(JSON.parse(await readFile(path, 'utf8')));
    if (version !== VERSION) throw new Error('it is of another version');
    use(checkTable(providers), (await waitForUpdate()) ?? []);
  } catch (error) {
    throw new Error(
      `${path}: ${messageOf(error)}. The built-in prices are used. Run "activecli log usage --update-prices".`,
      { cause: error },
    );
  }
}

async function download(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw new Error(`the answer is larger than ${MAX_BYTES / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function checkTable(table: unknown): Provider[] {
  const isModel = (model: unknown): boolean =>
    isObject(model) && typeof model.id === 'string' && isObject(model.match) && ratesIn(model.prices).every(isRate);
  const isProvider = (provider: unknown): boolean =>
    isObject(provider) &&
    typeof provider.id === 'string' &&
    Array.isArray(provider.models) &&
    provider.models.every(isModel);
  if (!Array.isArray(table) || table.length === 0 || !table.every(isProvider))
    throw new Error('it is no table of prices');
  // How to find tokens in an API's reply is not needed, and the library warns of any way that is newer than itself.
  return table.map(({ extractors: _, ...provider }: Provider) => provider);
}

/** A later release may know models that a table which was fetched before it lacks. */
function use(providers: readonly Provider[], behind: readonly Provider[]): void {
  const joined = new Map(providers.map((provider) => [provider.id, provider]));
  for (const provider of behind) {
    const own = joined.get(provider.id) ?? { ...provider, models: [] };
    const known = new Set(own.models.map(({ id }) => id));
    joined.set(provider.id, { ...own, models: [...own.models, ...provider.models.filter(({ id }) => !known.has(id))] });
  }
  updatePrices(({ setProviderData }) => setProviderData([...joined.values()]));
}

/** Another run may be reading the file, so it is replaced whole. */
async function keep(providers: readonly Provider[]): Promise<void> {
  const path = cachePathOf('prices.json');
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.${process.pid}`, JSON.stringify({ version: VERSION, providers }));
  await rename(`${path}.${process.pid}`, path);
}

/** A model has one set of rates, or one for each period. */
function ratesIn(prices: unknown): unknown[] {
  const sets = Array.isArray(prices) ? prices.map((period) => asObject(period).prices) : [prices];
  return sets.flatMap((set) => (isObject(set) ? Object.values(set) : Number.NaN));
}

function isRate(rate: unknown): boolean {
  if (!isObject(rate)) return rate === null || (typeof rate === 'number' && rate >= 0);
  return isRate(rate.base) && Array.isArray(rate.tiers) && rate.tiers.every((tier) => isRate(asObject(tier).price));
}
