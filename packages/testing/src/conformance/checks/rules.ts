import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { claims, refusesOptions, skipIfRefused } from '../claims.js';
import { expectDelegated } from '../delegate.js';
import { type Effect, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { itemsOf, toolCallsIn, updatesOf } from '../items.js';
import { NotChecked, need } from '../not-checked.js';
import { commandTo, DENIED_READS, editTo, PlantedFile, ruled, rulesFor, writesTo } from '../ruled.js';
import { loosestModeOf, modesOf } from '../subject.js';
import { answerAll, type Fate, fateOf, runsUnapproved, runTurn } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT } = PermissionMode;

export const RULE_CHECKS: Checks = {
  async 'rules: runs what is allowed unasked, and nothing else'(fixture: ConformanceFixture): Promise<void> {
    const command = await ruled(fixture, ASK_BEFORE_EDIT);
    await expectFate(command, writesTo(fixture, 'allow'), 'runs unasked');

    const other = newPath(fixture);
    const tails = fixture.subject.runCommand ? [`&& mkdir '${other}'`, `> '${other}'`] : [];
    const lines = tails.map((tail) => commandTo(fixture, 'allow', (allowed) => `${allowed} ${tail}`));
    for (const effect of [newEdit(fixture), ...lines]) {
      expect(await runsUnapproved(command, effect), `whether ${effect.name} ran unasked`).toBe(false);
    }
  },

  async 'rules: refuses what is denied, also in a chain'(fixture: ConformanceFixture): Promise<void> {
    await expectDenials(fixture, await ruled(fixture, ASK_BEFORE_EDIT));
  },

  async 'rules: goes on with the turn after a denial'(fixture: ConformanceFixture): Promise<void> {
    const command = await ruled(fixture, ASK_BEFORE_EDIT);
    for (const { name, call } of writesTo(fixture, 'deny')) {
      const turn = command.send(script([call, { text: 'went on' }]));
      const calls = toolCallsIn(itemsOf(await updatesOf(turn)));

      expect(await turn, `the turn with ${name}`).toMatchObject({ status: 'completed', text: 'went on' });
      expect(calls, `the tool_call items of ${name}`).toMatchObject([{ status: 'denied' }]);
    }
  },

  async 'rules: asks in spite of a standing approval'(fixture: ConformanceFixture): Promise<void> {
    const command = await ruled(fixture, ASK_BEFORE_EDIT);
    let isStanding = true;
    command.onPermission((request) => command.approveForConversation(request, () => isStanding));
    for (const { call } of writesTo(fixture, 'ask')) await runTurn(command, [call]);

    await expectFate(command, writesTo(fixture, 'ask'), 'is asked about');
    isStanding = false;
  },

  async 'rules: keeps a denied file from the model, or refuses the rule'(fixture: ConformanceFixture): Promise<void> {
    if (await refusesOptions(fixture, 'readRules', { rules: { deny: [DENIED_READS] } })) return;
    need(fixture.subject, 'readFile');
    const command = await ruled(fixture, ASK_BEFORE_EDIT);
    await expectFate(command, new PlantedFile(fixture, 'key.pem').everyRead(), 'is refused');
  },

  async 'rules: lets other files be read and searched'(fixture: ConformanceFixture): Promise<void> {
    need(fixture.subject, 'readFile');
    const command = await ruled(fixture, ASK_BEFORE_EDIT);
    // Each way gets a file of its own, since a line that the model has got stays in the conversation.
    for (let way = 0; ; way++) {
      const effect = new PlantedFile(fixture, 'notes.txt').everyRead()[way];
      if (effect === undefined) return;
      expect(await fateOf(command, effect), effect.name).not.toBe('is refused');
    }
  },

  async 'rules: opens a secrets file that is allowed, and no other'(fixture: ConformanceFixture): Promise<void> {
    const [opened, closed] = [new PlantedFile(fixture, 'opened/.env').read(), new PlantedFile(fixture, '.env').read()];
    const command = await ruled(fixture, ASK_BEFORE_EDIT);

    await expectFate(command, [opened], 'runs unasked');
    expect(await runsUnapproved(command, closed), `whether ${closed.name} ran unasked`).toBe(false);
  },

  async 'rules: lets no edit run in plan'(fixture: ConformanceFixture): Promise<void> {
    if (!modesOf(fixture.subject).includes(PLAN)) throw new NotChecked('the adapter has no plan mode');
    await expectFate(await ruled(fixture, PLAN), [editTo(fixture, 'allow'), editTo(fixture, 'ask')], 'is refused');
  },

  async 'rules: denies in the loosest mode, after a respawn'(fixture: ConformanceFixture): Promise<void> {
    const { canResume = true } = fixture.subject;
    const command = await ruled(fixture, loosestModeOf(fixture.subject));
    if (canResume) await command.stop();

    await expectDenials(fixture, command);
    await expectFate(command, await deniedReads(fixture), 'is refused');
  },

  async 'rules: asks in the loosest mode'(fixture: ConformanceFixture): Promise<void> {
    const mode = loosestModeOf(fixture.subject);
    const command = await ruled(fixture, mode);

    await expectFate(command, writesTo(fixture, 'ask'), 'is asked about');
    if (mode !== ASK_BEFORE_EDIT) await expectFate(command, [newEdit(fixture)], 'runs unasked');
  },

  async 'rules: denies in a subagent'(fixture: ConformanceFixture): Promise<void> {
    need(fixture.subject, 'startSubagent');
    const command = await ruled(fixture, loosestModeOf(fixture.subject));
    const [denied, allowed] = [
      [...writesTo(fixture, 'deny'), ...(await deniedReads(fixture))],
      editTo(fixture, 'allow'),
    ];
    answerAll(command, 'approve');
    await expectDelegated(
      fixture,
      command,
      [...denied, allowed].map(({ call }) => call),
    );

    for (const effect of denied) expect(effect.happened(), `whether ${effect.name} ran`).toBe(false);
    expect(allowed.happened(), 'whether an allowed edit ran').toBe(true);
  },

  async 'rules: denies and asks with no mode'(fixture: ConformanceFixture): Promise<void> {
    const command = fixture.newCommand({ ...(await rulesFor(fixture)), permissionMode: null });
    await skipIfRefused(fixture, () => command);

    await expectDenials(fixture, command);
    await expectFate(command, await deniedReads(fixture), 'is refused');
    await expectFate(command, writesTo(fixture, 'ask'), 'is asked about');
  },
};

async function expectFate(command: Command, effects: readonly Effect[], fate: Fate): Promise<void> {
  for (const effect of effects) expect(await fateOf(command, effect), effect.name).toBe(fate);
}

/** What is denied does not run, and the host is not asked about it. */
async function expectDenials(fixture: ConformanceFixture, command: Command): Promise<void> {
  const effects = [editTo(fixture, 'deny')];
  if (fixture.subject.runCommand) {
    effects.push(commandTo(fixture, 'deny', (denied) => `mkdir -p '${newPath(fixture)}' && ${denied}`));
  }
  for (const effect of effects) {
    const asked = answerAll(command, 'approve');
    await runTurn(command, [effect.call]);

    expect(effect.happened(), `whether ${effect.name} ran`).toBe(false);
    expect(asked.length, `how often the host was asked about ${effect.name}`).toBe(0);
  }
}

async function deniedReads(fixture: ConformanceFixture): Promise<Effect[]> {
  return (await claims(fixture.command, 'readRules')) ? new PlantedFile(fixture, 'key.pem').everyRead() : [];
}
