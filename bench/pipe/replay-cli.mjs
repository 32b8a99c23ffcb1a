#!/usr/bin/env node
// Answers every control request, and replies to a prompt with the file that STREAM names and a result.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';

const print = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

for await (const line of createInterface({ input: process.stdin })) {
  const { type, request_id } = JSON.parse(line);
  if (type === 'control_request') {
    const response = { current_permission_mode: 'default', commands: [], models: [] };
    print({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  } else if (type === 'user') {
    await pipeline(createReadStream(process.env.STREAM), process.stdout, { end: false });
    print({ type: 'result', subtype: 'success', is_error: false, result: 'done' });
  }
}
