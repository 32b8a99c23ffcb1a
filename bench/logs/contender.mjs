import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { readLogFile } from '../../packages/events/dist/node.js';
import { measure } from '../measure.mjs';

const [reader, path, onlyType] = process.argv.slice(2);
const counts = {};

function count(type) {
  counts[type] = (counts[type] ?? 0) + 1;
}

const readers = {
  async readline() {
    for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
      const { type } = JSON.parse(line);
      if (onlyType === undefined || type === onlyType) count(type);
    }
  },
  async activecli() {
    for await (const event of readLogFile(path, { types: onlyType && [onlyType] })) count(event.type);
  },
};

await measure(async () => {
  await readers[reader]();
  return counts;
});
