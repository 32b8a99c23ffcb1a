// Times the same turns on a view that already holds a given number of items.
import { ConversationView } from '../../packages/events/dist/index.js';
import { measure } from '../measure.mjs';

const ITEMS_PER_TURN = 4;
const TIMED_TURNS = 1000;

function* turn(name, deltaCount) {
  yield { type: 'prompt', id: `${name}:prompt`, text: 'Go on' };
  for (let count = 0; count < deltaCount; count++) yield { type: 'text', id: `${name}:text`, text: 'word ' };
  yield { type: 'tool_call', id: `${name}:call`, name: 'Read', kind: 'read', status: 'pending', input: {} };
  yield { type: 'tool_call', id: `${name}:call`, status: 'succeeded', output: 'ok' };
  yield { type: 'turn_end', id: `${name}:end`, status: 'completed' };
}

function applyTurns(view, name, count, deltaCount) {
  for (let index = 0; index < count; index++)
    for (const update of turn(`${name}${index}`, deltaCount)) view.apply(update);
}

// Both sizes start with equally warm code.
applyTurns(new ConversationView(), 'warm', 5000, 100);
const view = new ConversationView();
applyTurns(view, 'old', Number(process.argv[2]) / ITEMS_PER_TURN, 1);
let changes = 0;
view.subscribe(() => changes++);
await measure(async () => {
  applyTurns(view, 'new', TIMED_TURNS, 1000);
  return changes;
});
