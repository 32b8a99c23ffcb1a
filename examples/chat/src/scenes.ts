import { join } from 'node:path';
import type { Update } from '@activecli/events';
import { type Agent, adapterFor } from '@activecli/example-shared/agents';
import { CLIS, type CliName, type Tools } from '@activecli/example-shared/clis';
import { installedCli, offlineOptions } from '@activecli/example-shared/offline';
import { SAMPLE_HEADING } from '@activecli/example-shared/startup';
import { type ScriptStep, script } from '@activecli/testing';
import type { Mode } from './messages.js';

/** An agent whose offline scenes may need a mode. */
export interface ChatAgent extends Agent {
  modeFor?(text: string): Mode | undefined;
}

/** The offline model's replies. One is left out where the CLI has no tool for it. */
type Scene = (tools: Tools, readme: string, text: string) => (ScriptStep | undefined)[];

const QUESTION = {
  header: 'Licence',
  question: 'Which licence?',
  options: [
    { label: 'MIT', description: 'Short and permissive' },
    { label: 'Apache-2.0', description: 'With a patent grant' },
  ],
};
const CLOSING = 'That is all.';
const TABLE = `| Package | Downloads | Maintainer | Dependencies | Description |
| --- | --- | --- | --- | --- |
| sample-project | 1234567 | unassigned | none | A placeholder for demonstrations |`;

const addWords: Scene = (tools, readme, text) => [tools.read?.(readme), tools.addLine(readme, SAMPLE_HEADING, text)];

/** By a word of the prompt. The first that it has counts. */
const SCENES: Readonly<Record<string, Scene>> = {
  plan: (tools, readme) => [
    ...tools.propose('1. Read `README.md`.\n2. Add a line below its heading.'),
    ...addWords(tools, readme, 'As planned.'),
  ],
  edit: (tools, readme, text) => addWords(tools, readme, text.replace(/\s+/g, ' ')),
  run: (tools) => [tools.shell('wc -l README.md && node --version')],
  ask: (tools) => [tools.ask?.(QUESTION)],
  subagent: ({ delegate, read }, readme) => {
    const helper = script([read?.(readme) ?? {}, { text: 'The README has a heading and **one** paragraph.' }]);
    return [delegate?.('Study the README', `Study it. ${helper}`)];
  },
  table: () => [{ text: `${TABLE}\n\n${CLOSING}` }],
};

/** The real CLI from the dev dependencies, with a temporary home and a scripted model on loopback. */
export async function demoAgent(name: CliName, workspace: string): Promise<ChatAgent> {
  const { packageName, startModel, tools } = CLIS[name];
  const stepsOf = (word: string | undefined, text: string): ScriptStep[] =>
    SCENES[word ?? '']?.(tools, join(workspace, 'README.md'), text).filter((step) => step !== undefined) ?? [];
  const words = Object.keys(SCENES).filter((word) => stepsOf(word, '').length > 0);
  const wordIn = (text: string): string | undefined => words.find((word) => new RegExp(`\\b${word}`, 'i').test(text));
  // Codex asks questions only while it plans.
  const inPlanMode: unknown[] = name === 'codex' ? ['plan', 'ask'] : ['plan'];
  return {
    adapter: adapterFor(name, { executable: installedCli(packageName, name) }),
    isLive: false,
    options: offlineOptions(await startModel()),
    modeFor: (text) => (inPlanMode.includes(wordIn(text)) ? 'plan' : undefined),
    promptFor: (text) => {
      const steps = stepsOf(wordIn(text), text);
      const list = words.map((word) => `\n- \`${word}\``).join('');
      const help = `You said: ${text}\n\nI am a **scripted** model, and act on these words:${list}`;
      return `${text}\n${script([...steps, { text: steps.length > 0 ? CLOSING : help }])}`;
    },
  };
}

/** Takes the script out of a prompt again. */
export function withoutScene(update: Update): Update {
  return update.type === 'prompt' ? { ...update, text: update.text.replace(/\s\[script:\w+\]$/, '') } : update;
}
