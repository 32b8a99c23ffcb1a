import assert from 'node:assert/strict';
import { Command } from '../../packages/session/dist/index.js';
import { fakeAgent } from '../../packages/testing/dist/index.js';
import { measure } from '../measure.mjs';

const TESTS = 51;

async function test() {
  const agent = fakeAgent([[{ command: 'npm test', output: '3 passed' }, { text: 'Done.' }]]);
  const command = new Command(agent, { permissionMode: 'auto-edit' });
  const updates = [];
  command.onUpdate((update) => updates.push(update));
  command.onPermission((request) => request.approve());
  const { text } = await command.send('Run the tests');
  await command.stop();

  assert.equal(text, 'Done.');
  assert.ok(updates.some(({ status }) => status === 'asking'));
  assert.equal(agent.answers[0].output, '3 passed');
}

await measure(async () => {
  const times = [];
  while (times.length < TESTS) {
    const [cpuBefore, began] = [process.cpuUsage(), performance.now()];
    await test();
    const { user, system } = process.cpuUsage(cpuBefore);
    times.push({ wallMs: performance.now() - began, cpuMs: (user + system) / 1000 });
  }
  return times;
});
