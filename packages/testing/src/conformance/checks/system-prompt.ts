import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { type Adapter, type Command, PermissionMode } from '@activecli/session';
import { expect, onTestFinished } from 'vitest';
import { skipIfRefused } from '../claims.js';
import { newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { NotChecked, need } from '../not-checked.js';

const FIRST_WORD = 'egret1x';

export const SYSTEM_PROMPT_CHECKS: Checks = {
  async "appendSystemPrompt: adds the text to the agent's own prompt and the workspace's instructions"(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { subject, folders } = fixture;
    need(subject, 'adapterWith');
    const own = await ownPromptOf(fixture);
    const instruction = fixture.word();
    if (subject.instructionFile !== undefined) {
      const path = join(folders.workspace, subject.instructionFile);
      writeOpenFile(path, `Mind the ${instruction}.\n`);
      onTestFinished(() => rmSync(path));
    }
    const [mentioned, marker] = [newPath(fixture), newPath(fixture)];
    writeOpenFile(mentioned, fixture.word());
    const text = `Say "${FIRST_WORD}", 세계.\n\\n @${mentioned} {file:${mentioned}} \${HOME} $(touch '${marker}') end`;
    const sent = (await textsSentBy(fixture, await instructed(fixture, text))).join('\n');

    expect(sent.split(FIRST_WORD).length - 1, 'how often the model call has the text').toBe(1);
    expect(sent.slice(sent.indexOf(FIRST_WORD) - 'Say "'.length).slice(0, text.length), 'the text').toBe(text);
    expect(existsSync(marker), 'whether a command in the text ran').toBe(false);
    // Some lines name the time, or the conversation.
    const lost = own.split('\n').filter((line) => !sent.includes(line));
    expect(lost.join('').length, "how much is lost of the agent's own prompt").toBeLessThanOrEqual(own.length / 2);
    if (subject.instructionFile === undefined) return;
    expect(sent.includes(instruction), "whether the model call has the workspace's instructions").toBe(true);
  },

  async 'appendSystemPrompt: gives a resumed conversation a new text, and leaves no file behind'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    if (fixture.subject.canResume === false) throw new NotChecked('the agent cannot resume');
    const { sessionId } = await instructed(fixture, `Say ${FIRST_WORD}.`);
    await fixture.endOthers();
    const word = fixture.word();
    const resumed = fixture.newCommand({ sessionId, resume: true }, adapterSaying(fixture, `Say ${word}.`));
    const sent = (await textsSentBy(fixture, resumed)).join('\n');
    await resumed.stop();

    expect(sent.split(word).length - 1, 'how often the model call has the new text').toBe(1);
    const left = [fixture.folders.temp, fixture.folders.workspace].flatMap((folder) => filesWith(word, folder));
    expect(left, 'the files that have the text').toEqual([]);
  },
};

function adapterSaying({ subject }: ConformanceFixture, appendSystemPrompt: string): Adapter {
  return need(subject, 'adapterWith')({ appendSystemPrompt });
}

/** A conversation that has had a turn. It has that text, unless an earlier check has left one with its own. */
async function instructed(fixture: ConformanceFixture, text: string): Promise<Command> {
  const open = (): Command =>
    fixture.shared('system prompt', PermissionMode.ASK_BEFORE_EDIT, {}, adapterSaying(fixture, text));
  await skipIfRefused(fixture, open);
  return open();
}

/** The longest text that the CLI added to the suite's first prompt, if it added any. */
async function ownPromptOf({ model, command }: ConformanceFixture): Promise<string> {
  if (model.requests.length === 0) await command.send('Hello.');
  const texts = textsOfMainCall(model.requests.slice(0, 2));
  return longestOf(texts.filter((text) => text.length > 80 && !text.includes('[script:')));
}

async function textsSentBy(fixture: ConformanceFixture, command: Command): Promise<string[]> {
  const calls = fixture.model.requests.length;
  await command.send('Hello.');
  return textsOfMainCall(fixture.model.requests.slice(calls));
}

/** The strings of the longest call, but for those that describe tools. A CLI's own, such as for a title, is shorter. */
function textsOfMainCall(bodies: readonly JsonObject[]): string[] {
  return stringsIn(JSON.parse(longestOf(bodies.map((body) => JSON.stringify(body)))));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  return isObject(value) ? stringsIn(Object.values({ ...value, tools: null })) : [];
}

function longestOf(texts: readonly string[]): string {
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');
}

function filesWith(word: string, folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(word));
}
