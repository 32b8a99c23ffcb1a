import { readFileSync } from 'node:fs';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { AGENTS } from './agents.js';
import { runHost } from './host.js';

/** What each cell of the docs' table means here: after a turn, with a model that the agent knows nothing of. */
const CELLS = { Yes: true, 'After a turn': true, No: false, 'Some models': false, 'If it asks': false };

it.each(AGENTS)('runs one host on $name, which can do what the docs say', { timeout: 300_000 }, async (agent) => {
  const world = await agent.createWorld();
  const say = (words: string, steps) => ({ send: `${words}\n${script(steps)}` });
  const { shown, asked, errors, capabilities } = await runHost(world.adapter(), world.options, [
    say('The word is heron.', [{ thinking: 'A bird.', text: 'Noted, 세계.' }]),
    say('Write.', [{ text: 'Writing.', ...world.write('notes') }, agent.run('cp notes copy'), { text: 'Copied.' }]),
    // After a denial some agents end the turn, and others call the model again.
    say('Leak.', [world.write('secret'), { text: 'Sorry.' }]),
    { mode: 'auto_edit' },
    say('Write again.', [world.write('unasked'), { text: 'Written.' }]),
    { ...say('Think.', [{ hold: 'for ever' }]), interruptOn: world.model.reached('for ever') },
    say('Fail.', [{ status: 400 }]),
    'reopen',
    say('Which word?', [{ text: 'Heron.' }]),
  ]);

  expect(shown.filter((line) => line !== 'Sorry.')).toEqual([
    ...['> The word is heron.', 'Noted, 세계.', '(completed)'],
    ...['> Write.', 'Writing.', 'edit notes: succeeded', 'run cp notes copy: succeeded', 'Copied.', '(completed)'],
    ...['> Leak.', 'edit secret: denied', '(completed)'],
    ...['> Write again.', 'edit unasked: succeeded', 'Written.', '(completed)'],
    ...['> Think.', '(interrupted)'],
    ...['> Fail.', '(failed)'],
    ...['> Which word?', 'Heron.', '(completed)'],
  ]);
  expect([asked, errors]).toEqual([['edit notes', 'run cp notes copy', 'edit secret'], []]);
  expect(['notes', 'copy', 'secret', 'unasked'].filter(world.exists)).toEqual(['notes', 'copy', 'unasked']);
  expect(world.lastRequest()).toContain('The word is heron.');
  expect(documentedCapabilities(agent.name)).toEqual(capabilities);
});

/** The agent's column of the table in docs/agents.md, for the rows that are named in code. */
function documentedCapabilities(agent: string) {
  const section = readFileSync(new URL('../../../../docs/agents.md', import.meta.url), 'utf8').split(
    '## What each can do',
  )[1];
  const [head, ...rows] = section.match(/^\|.*\|$/gm).map((row) => row.split('|').map((cell) => cell.trim()));
  const column = head.indexOf(agent);
  const namesIn = (text: string) => text.match(/(?<=`)\w+(?=`)/g);
  const named = rows.filter(([, names]) => /^`/.test(names));
  return Object.fromEntries([
    ...namesIn(/and the capabilities (.*)/.exec(section)[1]).map((name) => [name, true]),
    ...named.flatMap((row) => namesIn(row[1]).map((name) => [name, CELLS[row[column]]])),
  ]);
}
