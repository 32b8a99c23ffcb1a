import { ConversationView, readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { bash, claudeWorld, transcriptOf } from '../support/claude.js';
import { answerAll, nextEvent } from '../support/observe.js';

async function itemsOf(updates) {
  const view = new ConversationView();
  for await (const update of updates) view.apply(update);
  return view.items;
}
const valuesOf = (items, wanted, field) => items.filter(({ type }) => type === wanted).map((item) => item[field]);

/** The lines that pass between a call's first sight and its start. */
const STAGES = [/"type":"tool_use"/, /hook_callback.*PreToolUse/, /hookSpecificOutput/, /can_use_tool/, /"behavior"/];

/** What every supported release must report alike. The oldest leaves some facts out of its lines and its transcript. */
export function testStatuses(claude = {}, { logsItsExit = true, hasTimes = true, keepsCommandIds = true } = {}) {
  async function watched(options = {}) {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask_before_edit', ...options }, claude);
    const [view, updates] = [new ConversationView(), []];
    command.onUpdate(view.apply);
    command.onUpdate((update) => updates.push(update));
    answerAll(command, 'approve');
    const logged = () => itemsOf(readUpdates(readLogFile(transcriptOf(world, command.sessionId))));
    return { world, command, view, updates, logged };
  }

  it.each([
    ['interrupt', 3],
    ['stop', 1],
  ])('shows a call as interrupted when %s() comes as it starts', async (how, rounds) => {
    let [stage, ending] = [null, null];
    const tap = (_, line) => {
      if (!stage?.test(line)) return;
      stage = null;
      ending = command[how]();
    };
    const { command, view, updates, logged } = await watched({ tap });
    await command.send('Hello');
    for (const next of Array(rounds).fill(STAGES).flat()) {
      stage = next;
      expect((await command.send(script([bash('touch a; sleep 300'), { hold: 'never' }]))).status).toBe('interrupted');
      await ending;
    }
    await command.stop();

    expect(updates.filter(({ permission }) => permission === 'blocked')).toEqual([]);
    for (const items of [
      view.items,
      ...(logsItsExit ? [await logged()] : []),
      await itemsOf(await command.history()),
    ]) {
      expect(new Set(valuesOf(items, 'tool_call', 'status'))).toEqual(new Set(['interrupted']));
    }
  });

  it('ends an interrupted compaction as interrupted, and shows no control as a prompt', async () => {
    const { world, command, view, logged } = await watched();
    await command.send('heron');
    await command.setModel('sonnet');
    await command.send('crow');
    const compacting = nextEvent(command, ({ raw }) => raw.status === 'compacting');
    const compaction = command.compact(script([{ hold: 'summary' }]));
    await compacting;
    await command.interrupt();
    expect((await compaction).status).toBe('interrupted');
    world.model.release('summary');
    // Without a script of its own, the prompt would get the compaction's empty reply.
    const last = `egret ${script([{ text: 'Done.' }])}`;
    await command.send(last);

    for (const items of [view.items, await itemsOf(await command.history()), await logged()]) {
      const typed = keepsCommandIds || items === view.items ? [] : [expect.stringMatching(/^\/compact/)];
      expect(valuesOf(items, 'prompt', 'text')).toEqual(['heron', 'crow', ...typed, last]);
      expect(valuesOf(items, 'turn_end', 'status')).toEqual(['completed', 'completed', 'interrupted', 'completed']);
      expect(valuesOf(items, 'notice', 'kind')).not.toContain('error');
    }
  });

  it('tells of /clear once, live and stored, and not of text that reads like it', async () => {
    const { command, view } = await watched();
    await command.send('heron');
    await command.send('/clear');
    await command.send('/clear', { literal: true });

    for (const items of [view.items, await itemsOf(await command.history())]) {
      expect(valuesOf(items, 'notice', 'kind').filter((kind) => kind === 'clear')).toHaveLength(1);
    }
    expect(valuesOf(view.items, 'prompt', 'text')).toEqual(['heron', '/clear', '/clear']);
  });

  it('says when a failed model call is tried again', async () => {
    const { command, view } = await watched({ env: { CLAUDE_CODE_MAX_RETRIES: '1' } });
    const sentAt = Date.now();
    await command.send(script([{ status: 429, headers: { 'retry-after': '1' } }, { text: 'Done.' }]));

    const notice = view.items.find(({ kind }) => kind === 'retry');
    expect(notice).toMatchObject({ text: expect.stringMatching(/in \d+ s/), apiFailure: { kind: 'rate_limit' } });
    if (hasTimes) expect(notice.retryAt).toBeGreaterThanOrEqual(sentAt + 1000);
  });
}
