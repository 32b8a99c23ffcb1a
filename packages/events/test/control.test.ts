import { describe, expect, test } from 'vitest';
import { ControlRequest, Initialize, Interrupt, SetModel } from '../src/index.js';
import { classify } from './support.js';

describe('PermissionRequestEvent', () => {
  const event = classify({
    type: 'control_request',
    request_id: 'req-7',
    request: { subtype: 'can_use_tool', tool_name: 'Write', tool_use_id: 't', input: { file_path: '/a' } },
  });
  const answer = (response) => ({
    type: 'control_response',
    response: { subtype: 'success', request_id: 'req-7', response },
  });

  test('describes the request', () => {
    expect(event).toMatchObject({ requestId: 'req-7', subtype: 'can_use_tool', toolName: 'Write', toolUseId: 't' });
    expect(event).toMatchObject({ input: { file_path: '/a' }, kind: 'edit', paths: ['/a'] });
    const odd = classify({ type: 'control_request', request_id: 7, request: [] });
    expect(odd).toMatchObject({ requestId: null, subtype: null, toolName: '', kind: 'execute', paths: [] });
  });

  test('approves, with or without an edited input', () => {
    expect(event.approve()).toEqual(answer({ behavior: 'allow', updatedInput: {} }));
    const updatedInput = { command: 'ls -la' };
    expect(event.approve(updatedInput)).toEqual(answer({ behavior: 'allow', updatedInput }));
  });

  test('denies, always with a message', () => {
    expect(event.deny('user declined')).toEqual(answer({ behavior: 'deny', message: 'user declined' }));
    expect(event.deny()).toEqual(answer({ behavior: 'deny', message: 'The user denied this request.' }));
    expect(event.cancel()).toEqual(answer({ behavior: 'deny', message: 'The request was cancelled.' }));
  });
});

class Custom extends ControlRequest {
  protected override get subtype() {
    return 'something_new';
  }
  protected override payload() {
    return { extra: true };
  }
}

test.each([
  [{ subtype: 'interrupt' }, new Interrupt()],
  [{ subtype: 'initialize' }, new Initialize()],
  [{ subtype: 'set_model', model: 'opus' }, new SetModel('opus')],
  [{ subtype: 'something_new', extra: true }, new Custom()],
])('a control request wraps %j in its envelope', (request, message) => {
  expect(message.toPayload('req-1')).toStrictEqual({ type: 'control_request', request_id: 'req-1', request });
});
