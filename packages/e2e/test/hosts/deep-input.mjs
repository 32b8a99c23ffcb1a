// Runs a turn in which a tool's input nests ten million deep, and copies all that the host is given.
import { misbehave } from '@activecli/testing';
import { command } from './fake-command.mjs';

const [errors, updates] = [[], []];
command.onError(({ message }) => errors.push(message));
command.subscribe((event) => JSON.stringify(event));
command.onUpdate((update) => updates.push(structuredClone(update)));
const { status } = await command.send(
  misbehave([
    {
      print:
        '{"type":"assistant","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"save","input":{"a":',
    },
    { print: '['.repeat(10_000), times: 1000 },
    { print: ']'.repeat(10_000), times: 1000 },
    { print: ',"b":"kept"}}]}}\n' },
    { say: 'saw a heron' },
  ]),
);
await command.stop();
console.log(JSON.stringify({ status, errors, updates }));
