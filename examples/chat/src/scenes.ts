import type { Update } from '@activecli/events';
import { SAMPLE_HEADING } from '@activecli/example-shared/startup';
import { type ScriptStep, script } from '@activecli/testing';

const READ = { tool: 'Read', input: { file_path: 'README.md' } };
const HELPER = script([READ, { text: 'The README has a heading and **one** paragraph.' }]);
const options = [
  { label: 'MIT', description: 'Short and permissive' },
  { label: 'Apache-2.0', description: 'With a patent grant' },
];

/** The offline model's replies, by a word of the prompt. */
const SCENES: Readonly<Record<string, (text: string) => ScriptStep[]>> = {
  edit: (text) => [
    { text: 'I will read `README.md`, and then add your words to it.', ...READ },
    { tool: 'Edit', input: { ...READ.input, old_string: SAMPLE_HEADING, new_string: `${SAMPLE_HEADING}\n${text}` } },
  ],
  run: () => [{ tool: 'Bash', input: { command: 'wc -l README.md' } }],
  ask: () => [
    { tool: 'AskUserQuestion', input: { questions: [{ question: 'Which licence?', header: 'Licence', options }] } },
  ],
  subagent: () => [
    {
      tool: 'Agent',
      input: { description: 'Study the README', prompt: `Study it. ${HELPER}`, run_in_background: false },
    },
  ],
};

/** Appends the script of the offline model's replies to a prompt. */
export function withScene(text: string): string {
  const scene = Object.entries(SCENES).find(([word]) => text.toLowerCase().includes(word))?.[1];
  const words = Object.keys(SCENES).map((word) => `\n- \`${word}\``);
  const help = `You said: ${text}\n\nI am a **scripted** model, and act on these words:${words.join('')}`;
  return `${text}\n${script(scene ? [...scene(text), { text: 'That is all.' }] : [{ text: help }])}`;
}

/** Takes the script out of a prompt again. */
export function withoutScene(update: Update): Update {
  return update.type === 'prompt' ? { ...update, text: update.text.replace(/\s\[script:\w+\]$/, '') } : update;
}
