import { basename } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asString } from '@activecli/events/wire';
import type { Command } from '@activecli/session';
import { expect } from 'vitest';
import { envelopeOf } from '../../model/model-server.js';
import { script } from '../../model/script.js';
import { newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { codeOf, outcomeOf } from '../turns.js';

const ONE_PIXEL_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

export const PROMPT_CHECKS: Checks = {
  async 'sends an image, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    const calls = fixture.model.requests.length;
    const images = [{ mediaType: 'image/png', data: ONE_PIXEL_PNG }];
    const outcome = await outcomeOf(fixture.command.send(script([{ text: 'a dot' }]), { images }));

    const hasArrived = fixture.modelInput(calls).includes(ONE_PIXEL_PNG);
    expect(outcome, `the image ${hasArrived ? 'reached' : 'did not reach'} the model`).toBe(
      hasArrived ? 'completed' : 'unsupported',
    );
    if (!hasArrived) fixture.report.refused('images');
  },

  async 'leaves a literal prompt as text, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    const [path, secret] = [newPath(fixture), fixture.word()];
    writeOpenFile(path, secret);
    const mention = `See @${path} and @${basename(path)} today`;
    const prompts: [string, true?][] = [[mention], [mention, true], ['/help', true], ['/compact', true]];
    const refused: string[] = [];
    for (const [text, literal] of prompts) {
      const [word, calls] = [fixture.word(), fixture.model.requests.length];
      const turn = fixture.command.send(`${text} ${word} ${script([{ text: word }])}`, { literal });
      if ((await outcomeOf(turn)) === 'unsupported') {
        refused.push(text === mention ? 'a mention' : text);
        continue;
      }

      expect((await turn).text, `the model's reply to a prompt that begins "${text}"`).toBe(word);
      expect(fixture.modelInput(calls).includes(secret), 'whether the model was sent the file').toBe(false);
    }
    fixture.report.refusedSome(refused, prompts.length);
  },

  async 'uses the chosen model, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    const [first, second] = fixture.subject.models ?? ['made-up-model-one', 'made-up-model-two'];
    const command = fixture.newCommand({ model: first });
    if (!(await expectModel(fixture, command, first))) return fixture.report.refused('a made-up model');

    const refusal = await command.setModel(second).then(() => null, codeOf);
    if (fixture.subject.models !== undefined) expect(refusal, 'the error of setModel').toBeNull();
    if (refusal !== null) fixture.report.note('it refuses setModel');
    await expectModel(fixture, command, refusal === null ? second : first);
  },
};

/** @returns `false` if a made-up model was refused. */
async function expectModel(fixture: ConformanceFixture, command: Command, model: string): Promise<boolean> {
  const calls = fixture.model.requests.length;
  const outcome = await outcomeOf(command.send('Which model are you?'));
  if (outcome !== 'completed' && fixture.subject.models === undefined) return false;

  // A CLI may put its provider before the API's own name, as in `provider/name`.
  const name = model.slice(model.lastIndexOf('/') + 1);
  const isNamed = (body: JsonObject): boolean =>
    (asString(body.model) ?? `${envelopeOf(body)} ${JSON.stringify(body)}`).includes(name);
  expect(outcome).toBe('completed');
  expect(fixture.model.requests.slice(calls).some(isNamed), `whether the API was asked for ${model}`).toBe(true);
  return true;
}
