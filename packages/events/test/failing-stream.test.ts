import { createReadStream } from 'node:fs';
import { expect, test } from 'vitest';
import { readConversation, readLog, summarize } from '../src/index.js';

test.each([
  ['a loop', (log) => log[Symbol.asyncIterator]().next()],
  ['readConversation', readConversation],
  ['summarize', summarize],
])('a stream that fails before it is read rejects %s, and raises no uncaught error', async (_, read) => {
  const stream = createReadStream(new URL('no-such-log.jsonl', import.meta.url));
  const log = readLog(stream);
  await new Promise((resolve) => stream.on('close', resolve));

  await expect(read(log)).rejects.toThrow('ENOENT');
});
