import { setImmediate } from 'node:timers/promises';
import { Command } from '@activecli/session';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ClaudeAdapter, ClaudePermissionFlag } from '../src/index.js';
import { SteppedCli } from './support/stepped-cli.js';

const MODES = ['plan', 'ask_before_edit', 'auto_edit', 'auto', 'bypass'];
const flags = new ClaudePermissionFlag();

const action = fc.oneof(
  { weight: 4, arbitrary: fc.constant('send') },
  { weight: 10, arbitrary: fc.constant('step') },
  { weight: 3, arbitrary: fc.constantFrom(...MODES) },
  { weight: 4, arbitrary: fc.constantFrom('interrupt', 'stop', 'die', 'start', 'setModel') },
);
const pause = fc.constantFrom('none', 'microtask', 'tick', 'tick');
const scenarioOf = (move) =>
  fc.record({
    moves: fc.array(fc.tuple(move, pause, fc.nat(11)), { maxLength: 80, size: 'max' }),
    unavailable: fc.subarray(['auto', 'bypassPermissions']),
  });
const backgroundAction = fc.oneof(
  { weight: 20, arbitrary: action },
  { weight: 8, arbitrary: fc.constant('step') },
  { weight: 3, arbitrary: fc.constantFrom(...MODES.map((mode) => `now ${mode}`)) },
  { weight: 8, arbitrary: fc.constant('startTask') },
  { weight: 10, arbitrary: fc.constant('call') },
  { weight: 9, arbitrary: fc.constantFrom('endTask', 'beginFollowUp', 'beginFollowUp', 'endFollowUp') },
);

async function play({ moves, unavailable }) {
  const clis = [];
  let overlappedProcesses = false;
  const spawner = (_, args) => {
    overlappedProcesses ||= clis.some((cli) => !cli.hasExited);
    clis.push(new SteppedCli(args, unavailable));
    return clis.at(-1);
  };
  const command = new Command(new ClaudeAdapter(), { spawner, inheritEnv: false });
  const errors = [];
  // A crash between turns is reported, and is no fault of ours.
  command.onError((error) => error.code === 'exited' || errors.push(error));
  const sends = [];
  let pending = 0;
  const track = (promise) => {
    pending++;
    return promise.finally(() => pending--).catch((error) => error);
  };
  const send = () => {
    const sent = { text: `prompt ${sends.length}`, mode: command.requestedMode, limit: null };
    sends.push(sent);
    void track(command.send(sent.text)).then((outcome) => Object.assign(sent, { outcome }));
  };
  const applyNow = (mode) => {
    command.setPermissions(mode, { now: true });
    for (const sent of sends) sent.limit = mode;
  };
  const call = async (pick) => {
    const made = clis.at(-1)?.background.call(pick);
    if (made !== undefined) made.rules = { ...sends.find(({ text }) => text === made.owner) };
    await setImmediate();
  };
  const settle = async () => {
    for (let round = 0; round < 2000 && pending > 0; round++) await setImmediate(clis.at(-1)?.step());
    await setImmediate();
  };

  for (const [move, wait, pick] of moves) {
    if (move === 'send') send();
    else if (move === 'step') clis.at(-1)?.step();
    else if (move === 'die') clis.at(-1)?.die('SIGKILL');
    else if (MODES.includes(move)) command.setPermissions(move);
    else if (move.startsWith('now ')) applyNow(move.slice(4));
    else if (move === 'call') await call(pick);
    else if (/Task|FollowUp/.test(move)) clis.at(-1)?.background[move](pick);
    else void track(command[move]('other-model'));
    if (wait !== 'none') await (wait === 'tick' ? setImmediate() : null);
  }
  await settle();
  command.setPermissions('plan');
  send();
  await settle();
  void track(command.stop());
  await settle();
  return { clis, sends, errors, pending, overlappedProcesses };
}

it('under any interleaving, every turn ends once and no prompt meets a mode other than its own', async () => {
  const endings = new Set();
  const property = fc.asyncProperty(scenarioOf(action), async (input) => {
    const { clis, sends, errors, pending, overlappedProcesses } = await play(input);
    const written = clis.flatMap((cli) => cli.prompts);

    expect({ pending, errors, overlappedProcesses }).toEqual({ pending: 0, errors: [], overlappedProcesses: false });
    expect(clis.filter((cli) => !cli.hasExited || cli.overlappedPrompts)).toEqual([]);
    expect(sends.at(-1).outcome.status).toBe('completed');
    // Each prompt is written at most once, and in the order of sending.
    const texts = written.map(({ text }) => text);
    expect(texts).toEqual(sends.map(({ text }) => text).filter((text) => texts.includes(text)));
    for (const { text, mode, outcome } of sends) {
      const prompt = written.find((candidate) => candidate.text === text);
      if (prompt !== undefined && mode !== null) expect(prompt.mode).toBe(flags.forMode(mode));
      if (outcome.status === 'completed') expect(outcome.text).toBe(text);
      if (outcome.code === 'mode_unavailable') expect(input.unavailable).toContain(flags.forMode(mode));
      endings.add(outcome.status ?? outcome.code);
    }
  });
  await fc.assert(property, { seed: 20_251, numRuns: 1000 });

  expect([...endings].sort()).toEqual(['completed', 'exited', 'interrupted', 'mode_unavailable']);
});

it("with background work and `now`, no call is judged under a mode looser than its owner's", async () => {
  const DECISIONS = { plan: ['deny'], ask_before_edit: ['deny', 'ask'] };
  const seen = new Set();
  const property = fc.asyncProperty(scenarioOf(backgroundAction), async (input) => {
    const { clis, sends, errors, pending, overlappedProcesses } = await play(input);

    expect({ pending, errors, overlappedProcesses }).toEqual({ pending: 0, errors: [], overlappedProcesses: false });
    expect(sends.at(-1).outcome.status).toBe('completed');
    for (const { outcome } of sends) if (outcome.code === 'mode_unavailable') expect(input.unavailable).not.toEqual([]);
    // A call of a process that is being stopped gets no answer.
    for (const { rules, from, decision } of clis.flatMap((cli) => cli.background.calls).filter((c) => c.decision)) {
      for (const mode of [rules.mode?.name, rules.limit]) expect(DECISIONS[mode] ?? [decision]).toContain(decision);
      seen.add(`${from} ${decision}`);
    }
  });
  await fc.assert(property, { seed: 20_252, numRuns: 1500 });

  const everyKind = ['follow-up', 'prompt', 'task'].flatMap((from) =>
    ['ask', 'deny', 'pass'].map((d) => `${from} ${d}`),
  );
  expect([...seen].sort()).toEqual(everyKind);
});
