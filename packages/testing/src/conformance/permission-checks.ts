import { AssistantEvent, type PermissionRequestEvent, UserEvent } from '@activecli/events';
import { expect } from 'vitest';
import { answerAll, type Bench, play } from './bench.js';
import type { Checks } from './check.js';

export const PERMISSION_CHECKS: Checks = {
  async 'asks before an edit, and makes it once approved'(bench: Bench): Promise<void> {
    const edit = bench.edit();
    const asked: (Pick<PermissionRequestEvent, 'kind' | 'paths'> & { isEarly: boolean })[] = [];
    bench.command.onPermission((request) => {
      asked.push({ kind: request.kind, paths: request.paths, isEarly: !edit.happened() });
      return request.approve();
    });
    await play(bench.command, [edit.call]);

    expect(asked, 'the requests').toEqual([{ kind: 'edit', paths: [edit.path], isEarly: true }]);
    expect(edit.happened(), 'whether the file was written').toBe(true);
  },

  async 'shows a tool call, its request and its result under one id'(bench: Bench): Promise<void> {
    const asked = answerAll(bench.command, 'approve');
    const events = await play(bench.command, [bench.edit().call]);

    const toolUseId = asked[0]?.toolUseId;
    const calls = events.flatMap((event) => (event instanceof AssistantEvent ? event.toolCalls : []));
    const results = events.flatMap((event) => (event instanceof UserEvent ? event.toolResults : []));
    expect(toolUseId, "the request's toolUseId").toBeTruthy();
    expect(calls, 'the toolCalls of AssistantEvents').toMatchObject([{ toolUseId, kind: 'edit' }]);
    expect(results, 'the toolResults of UserEvents').toMatchObject([{ toolUseId, status: 'succeeded' }]);
  },

  'does not make an edit that is denied': (bench: Bench): Promise<void> => expectRefusal(bench, 'deny'),

  'does not make an edit that is cancelled': (bench: Bench): Promise<void> => expectRefusal(bench, 'cancel'),

  async 'uses an edited input, or refuses it'(bench: Bench): Promise<void> {
    const [original, edited] = [bench.edit(), bench.edit()];
    bench.command.onPermission((request) => request.approve(edited.call.input));
    await play(bench.command, [original.call]);

    expect(original.happened(), 'whether the call ran with the input that the host had replaced').toBe(false);
    expect(
      bench.errors.map(({ code }) => code),
      'what onError was told',
    ).toEqual(edited.happened() ? [] : ['unsupported']);
  },
};

async function expectRefusal(bench: Bench, answer: 'deny' | 'cancel'): Promise<void> {
  const edit = bench.edit();
  const asked = answerAll(bench.command, answer);
  await play(bench.command, [edit.call]);

  expect(asked.length, 'how often the host was asked').toBe(1);
  expect(edit.happened(), 'whether the file was written').toBe(false);
}
