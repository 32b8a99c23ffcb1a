import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { describeConformance } from '@activecli/testing/conformance';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch.js';

const VITEST = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');

it('fails each broken adapter on the checks that concern its fault, and on no other', {
  timeout: 600_000,
}, async () => {
  const report = join(scratchFolder(), 'report.json');
  const cwd = fileURLToPath(new URL('broken', import.meta.url));
  await new Promise((resolve) =>
    execFile(process.execPath, [VITEST, 'run', '--reporter=json', `--outputFile=${report}`], { cwd }, resolve),
  );

  const failures = {};
  for (const { ancestorTitles, title, status } of JSON.parse(readFileSync(report, 'utf8')).testResults[0]
    .assertionResults) {
    failures[ancestorTitles[0]] ??= [];
    if (status !== 'passed') failures[ancestorTitles[0]].push(title);
  }
  expect(failures).toEqual({
    'is sound, but cannot resume': [],
    'ignores a denial': [
      'does not make an edit that is denied',
      'does not make an edit that is cancelled',
      'uses an edited input, or refuses it',
    ],
    'drops the mode': ['keeps to plan', 'keeps to auto_edit', 'keeps to bypass', 'starts in the chosen mode'],
    'skips the gate': ['lets a gate refuse an edit'],
    'runs auto as something else': ['refuses auto'],
    'drops an edited input': ['uses an edited input, or refuses it'],
    'drops images': ['sends an image, or refuses it'],
    'tidies raw': ['leaves raw as the CLI printed it'],
    'calls a failure a success': ['rejects a turn whose model call fails, and goes on'],
    'hides tool calls': ['shows a tool call, its request and its result under one id'],
    'leaves a request open': ['withdraws an open request when interrupted'],
    'starts afresh in place of resuming': [
      'resumes a conversation by its id, and does not show its history as new',
      'does not start afresh when it cannot resume',
    ],
  });
});

it.each([[['plan']], [['ask_before_edit', 'yolo']], [undefined]])('refuses %j as the modes', (modes) => {
  const subject = { adapter: new ClaudeAdapter(), startModel: startScriptedAnthropicApi, modes, writeFile: null };
  expect(() => describeConformance(subject)).toThrow('modes must list ask_before_edit');
});
