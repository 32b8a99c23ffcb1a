import { UserEvent } from '@activecli/events';
import { expect, it } from 'vitest';
import { Denials } from '../src/protocol/denials.js';

it.each([
  ['denied', 'Not that one.', true],
  ['failed', 'Exit code 3\nIt ran all the same.', true],
  ['succeeded', 'It ran all the same.', false],
])('gives a refused call as %s when its result is %j', (status, content, is_error) => {
  const denials = new Denials();
  denials.add('call');
  const result = { type: 'tool_result', tool_use_id: 'call', content, is_error };

  const event = denials.explain(new UserEvent({ type: 'user', message: { content: [result] } }));

  expect(event.toolResults).toEqual([{ toolUseId: 'call', status, text: content }]);
});
