import { describe, expect, test } from 'vitest';
import { readConversation, readLog, readModelCalls, readUpdates, summarize } from '../src/index.js';
import { findLogFiles, followLogFile, listSessions, readLogFile } from '../src/node.js';
import { directoryWith } from './support.js';

const callback = () => null;
const LOG = { types: [['user'], 'user'], onSkipped: [callback, true], maxLineBytes: [Infinity, 0] };
const FIND = { agent: ['all', 'other'], configDirectory: ['no-such-folder', 7] };
const inEmptyFolder = (options) => ({ configDirectory: directoryWith({}), ...options });

/** Each has its name, how it fails, a call of it, and a right and a wrong value for each option. */
describe.each([
  ['readLog', 'throws', (options) => readLog('', options), { ...LOG, name: ['log', 7] }],
  [
    'readLogFile',
    'throws',
    (options) => readLogFile([], options),
    { ...LOG, onError: [callback, 'skip'], onProgress: [callback, 1], cacheDirectory: ['cache', true] },
  ],
  [
    'followLogFile',
    'throws',
    (options) => followLogFile('log', options),
    { ...LOG, signal: [AbortSignal.abort(), new AbortController()] },
  ],
  [
    'readUpdates',
    'throws',
    (options) => readUpdates([], options),
    { streaming: [true, 'yes'], decoder: [{ decode: () => [] }, callback] },
  ],
  [
    'summarize',
    'rejects',
    (options) => summarize([], options),
    {
      timeZone: ['local', 9],
      since: [new Date(0), '2026-01-01'],
      until: [new Date(), new Date(Number.NaN)],
      price: [callback, {}],
      onModelCall: [callback, null],
    },
  ],
  ['findLogFiles', 'rejects', (options) => findLogFiles(inEmptyFolder(options)), FIND],
  [
    'listSessions',
    'rejects',
    (options) => listSessions(inEmptyFolder(options)),
    { ...FIND, cwd: ['.', new URL('file:///')], idPrefix: ['', 1] },
  ],
  ['readModelCalls', 'rejects', (options) => readModelCalls([], options), {}],
  ['readConversation', 'rejects', (options) => readConversation([], options), {}],
])('%s', (owner, how, call, values) => {
  async function expectRefusal(options, words) {
    const error = expect.objectContaining({ name: 'TypeError', message: expect.stringContaining(words) });
    if (how === 'throws') expect(() => call(options)).toThrow(error);
    else await expect(call(options)).rejects.toThrow(error);
  }

  test(`${how} for an option that it does not know`, async () => {
    await expectRefusal({ limit: 1 }, `${owner} has no option "limit"`);
  });

  test.each(Object.entries(values))(`takes %s, and ${how} for one of the wrong form`, async (name, [right, wrong]) => {
    expect(await call({ [name]: right })).toBeDefined();
    await expectRefusal({ [name]: wrong }, `${name} must be`);
  });
});
