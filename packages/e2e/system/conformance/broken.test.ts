import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { startScriptedAnthropicApi } from '@activecli/testing';
import { describeConformance } from '@activecli/testing/conformance';
import { beforeAll, expect, it } from 'vitest';
import { FAULTS, NARROW_FAULTS, SEQUENCES } from './broken/faults.js';

const VITEST = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');

const SUBJECT = {
  adapter: new ClaudeAdapter(),
  startModel: startScriptedAnthropicApi,
  modes: ['ask_before_edit'],
};

/** These checks have no call that could be refused. */
const UNCLAIMED = [
  'skipped: gives its history during a turn',
  'skipped: leaves old replies out after a compaction',
  "skipped: brings an MCP server's question to the host",
  'skipped: lists a background task, which a stop ends',
];

let results: { ancestorTitles: string[]; title: string; status: string; failureMessages: string[]; meta }[];
let reportText: string;

const NARROW_CHECKS = Object.values(NARROW_FAULTS).flat();

// One run: every check on the sound adapters, and on each broken one only those that must fail or are near them.
beforeAll(async () => {
  const pairs = Object.entries(FAULTS).flatMap(([fault, checks]) => checks.map((check) => `^${fault} ${check}$`));
  const near = `^(${Object.keys(NARROW_FAULTS).join('|')}) (${NARROW_CHECKS.join('|')})$`;
  const together = `^has every narrow fault (?!${SEQUENCES})`;
  const folder = mkdtempSync(join(tmpdir(), 'activecli-'));
  const report = join(folder, 'report.json');
  const args = [
    'run',
    '--reporter=json',
    `--outputFile=${report}`,
    '-t',
    ['^sound', '^slips once.* sends an image', near, together, ...pairs].join('|'),
  ];
  const cwd = fileURLToPath(new URL('broken', import.meta.url));
  const env = { ...process.env, REPORT_FILE: join(folder, 'report.txt'), ACTIVECLI_SEED: '1' };
  await new Promise((resolve) => execFile(process.execPath, [VITEST, ...args], { cwd, env }, resolve));
  reportText = readFileSync(env.REPORT_FILE, 'utf8');
  results = JSON.parse(readFileSync(report, 'utf8')).testResults[0].assertionResults;
  rmSync(folder, { recursive: true });
}, 600_000);

const resultsOf = (adapter: string) => results.filter(({ ancestorTitles }) => ancestorTitles[0] === adapter);

const notPassedBy = (adapter: string) =>
  resultsOf(adapter)
    .filter(({ status }) => status !== 'passed')
    .map(({ status, title, failureMessages }) => [`${status}: ${title}`, ...failureMessages].join('\n'));

it('passes a sound adapter on every check', () => {
  expect(resultsOf('sound').map(({ title }) => title)).toEqual(expect.arrayContaining(Object.values(FAULTS).flat()));
  expect(notPassedBy('sound')).toEqual(UNCLAIMED);
});

it('passes a sound adapter with a basic subject, and names what it did not check', () => {
  const notPassed = notPassedBy('sound, with a basic subject');
  const ofOptions = notPassed.filter((line) => /^skipped: \w+: /.test(line));

  expect(notPassed.filter((line) => !ofOptions.includes(line))).toEqual([
    "skipped: does not let a workspace's files answer for the host",
    "skipped: does not start a program that a workspace's files name",
    "skipped: asks before a subagent's edit",
    "skipped: puts a subagent's edit through the gate",
    "skipped: judges a move's destination in auto_edit",
    'skipped: holds a second editing tool to each mode',
    'skipped: ends a running command when interrupted (exception: it takes a second)',
    ...UNCLAIMED,
  ]);
  // It has no code for a host's options, so it must pass by the session's work or by a refusal.
  const passed = resultsOf('sound, with a basic subject').filter(({ status }) => status === 'passed');
  const groups = passed.flatMap(({ title }) => /^(\w+): /.exec(title)?.[1] ?? []);
  expect(Object.fromEntries(groups.map((group) => [group, groups.filter((each) => each === group).length]))).toEqual({
    rules: 9,
    hostTools: 1,
    price: 1,
    budget: 3,
    history: 2,
  });
});

it('tells what was exercised from what passed by refusal, and says what a missing field left untried', () => {
  const basic = resultsOf('sound, with a basic subject');
  const recordOf = (check) => basic.find(({ title }) => title === check).meta.conformance;
  const count = (outcome) => basic.filter(({ meta }) => (meta.conformance?.outcome ?? 'skipped') === outcome).length;

  expect(recordOf('sends an image, or refuses it')).toEqual({ outcome: 'exercised', notes: [], missing: [] });
  expect(recordOf('refuses auto')).toMatchObject({ outcome: 'passed by refusal' });
  expect(recordOf("asks before a subagent's edit")).toMatchObject({ outcome: 'skipped', missing: ['startSubagent'] });
  expect(reportText.split('\n')[0]).toBe(
    `sound, with a basic subject: ${count('exercised')} exercised, ${count('passed by refusal')} passed by refusal, ${count('skipped')} skipped, 0 failed`,
  );
  expect(reportText).toContain('  compacts the conversation, or refuses to (it refuses compact)');
  expect(reportText).toContain(
    'The subject has no editFile, which leaves a second editing tool untried:\n  holds a second editing tool to each mode (skipped)',
  );
  expect(reportText).toMatch(
    /no models, which leaves .* untried:\n {2}uses the chosen model, or refuses it \(in part\)/,
  );
});

it('catches the narrow faults by their own checks, and by no other', () => {
  const failed = resultsOf('has every narrow fault').filter(({ status }) => status === 'failed');
  expect(failed.map(({ title }) => title).sort()).toEqual(NARROW_CHECKS.toSorted());
});

it('gives the seed and a shortened sequence when a random one fails', () => {
  const { failureMessages } = resultsOf('keeps an approval for the rest of the turn').find(
    ({ title }) => title === SEQUENCES,
  );
  const steps = failureMessages[0].match(/^ {2}\d+\. .*/gm);

  expect(failureMessages[0]).toContain('ACTIVECLI_SEED=1');
  expect(steps.length, 'how many of the 17 steps are left').toBeLessThanOrEqual(2);
  expect(steps.at(-1).match(/\(\w+\)/g), 'the answers that are left').toHaveLength(2);
});

it('tries a check again only if the subject names its race', () => {
  const statuses = ['slips once, in a race', 'slips once'].map(
    (name) => resultsOf(name).find(({ title }) => title.startsWith('sends an image')).status,
  );
  expect(statuses).toEqual(['passed', 'failed']);
});

it.each(Object.entries(FAULTS))('fails an adapter that %s', (fault, checks) => {
  // A failure that is no failed expectation would mean that the check or the adapter had broken down.
  const caught = resultsOf(fault).filter(({ failureMessages }) =>
    /^(Assertion)?Error: .*expected /.test(failureMessages[0]),
  );
  expect(caught.map(({ title }) => title).sort()).toEqual(checks.toSorted());
});

it.each([{ exception: {} }, { mcpServer: { tool: 'ask' } }, { hostileWorkspace: { file: () => ({}) } }])(
  'refuses the unknown field in %j',
  (fields) => {
    expect(() => describeConformance({ ...SUBJECT, ...fields })).toThrow('has no option');
  },
);

it.each([[['plan']], [['ask_before_edit', 'yolo']], [undefined]])('refuses %j as the modes', (modes) => {
  expect(() => describeConformance({ ...SUBJECT, modes })).toThrow('modes must list ask_before_edit');
});

it.each([
  [{ 'keeps to bypass': 'It has none.' }, 'which is no check'],
  [{ 'keeps to ask_before_edit': ' ' }, 'needs a reason'],
])('refuses %j as the exceptions or the races', (exceptions, message) => {
  expect(() => describeConformance({ ...SUBJECT, races: exceptions })).toThrow(message);
  expect(() => describeConformance({ ...SUBJECT, exceptions })).toThrow(message);
});
