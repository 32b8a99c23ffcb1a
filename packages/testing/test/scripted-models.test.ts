import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  script,
  startScriptedAnthropicApi,
  startScriptedChatCompletionsApi,
  startScriptedGeminiApi,
  startScriptedResponsesApi,
} from '../src/index.js';

const chat = (text) => ({ stream: true, tools: [{}], messages: [{ role: 'user', content: text }] });

const APIS = [
  {
    start: startScriptedAnthropicApi,
    path: '/v1/messages',
    bodyOf: chat,
    cutShort: '"stop_reason":"max_tokens"',
    counted: '"input_tokens":7,"output_tokens":3,"cache_read_input_tokens":5',
  },
  {
    start: startScriptedGeminiApi,
    path: '/v1beta/models/m:streamGenerateContent',
    bodyOf: (text) => ({ tools: [{ functionDeclarations: [{}] }], contents: [{ role: 'user', parts: [{ text }] }] }),
    cutShort: '"finishReason":"MAX_TOKENS"',
    counted: '"promptTokenCount":12,"cachedContentTokenCount":5,"candidatesTokenCount":3',
  },
  {
    start: startScriptedResponsesApi,
    path: '/v1/responses',
    bodyOf: (text) => ({ tools: [{}], input: [{ role: 'user', content: [{ text }] }] }),
    cutShort: '"reason":"max_output_tokens"',
    counted: '"input_tokens":12,"input_tokens_details":{"cached_tokens":5},"output_tokens":3',
  },
  {
    start: startScriptedChatCompletionsApi,
    path: '/v1/chat/completions',
    bodyOf: chat,
    cutShort: '"finish_reason":"length"',
    counted: '"prompt_tokens":12,"prompt_tokens_details":{"cached_tokens":5},"completion_tokens":3',
  },
];

async function started(start) {
  const model = await start();
  const home = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => model.close().then(() => rmSync(home, { recursive: true })));
  const post = (path, body) => fetch(model.url + path, { method: 'POST', body: JSON.stringify(body) });
  return { model, home, post };
}

describe.each(APIS)('the API at $path', ({ start, path, bodyOf, cutShort, counted }) => {
  it('counts and ends a reply as the step says', async () => {
    const { post } = await started(start);
    const step = { text: 'Heron', stopReason: 'max_tokens', usage: { input: 7, output: 3, cacheRead: 5 } } as const;
    const reply = await (await post(path, bodyOf(script([step])))).text();

    for (const part of ['Heron', cutShort, counted]) expect(reply).toContain(part);
  });

  it('fails as the step says', async () => {
    const { post } = await started(start);
    const step = { status: 429, error: { message: 'Slow down.' }, headers: { 'retry-after': '9' } };
    const response = await post(path, bodyOf(script([step])));

    expect([response.status, response.headers.get('retry-after')]).toEqual([429, '9']);
    expect((await response.json()).error.message).toBe('Slow down.');
  });

  it.each([
    [
      [500, 529, undefined],
      [500, 529, 200, 500],
    ],
    [
      [429, 500],
      [429, 500, 500, 500],
    ],
  ])('answers each retry with the next step of %j', async (statuses, expected) => {
    const { post } = await started(start);
    const body = bodyOf(script(statuses.map((status) => ({ status, text: 'Heron' }))));
    const answers = [];
    for (const _ of expected) answers.push((await post(path, body)).status);

    expect(answers).toEqual(expected);
  });

  it('names the temporary home to a process on any system', async () => {
    const { model, home } = await started(start);
    const { HOME, USERPROFILE, APPDATA, LOCALAPPDATA } = model.env(home);

    expect([HOME, USERPROFILE]).toEqual([home, home]);
    expect([dirname(APPDATA), dirname(LOCALAPPDATA)]).toEqual([join(home, 'AppData'), join(home, 'AppData')]);
  });
});

it("points a home at the latest Responses API, and keeps a test's own settings", async () => {
  const [{ model: earlier }, { model, home }] = [
    await started(startScriptedResponsesApi),
    await started(startScriptedResponsesApi),
  ];
  const path = join(home, '.codex', 'config.toml');
  mkdirSync(dirname(path));
  writeFileSync(path, 'model = "mine"\n[tools]\nview_image = false\n');
  earlier.env(home);
  model.env(home);

  const config = readFileSync(path, 'utf8');
  expect(config.match(/http:[^"]+|^model = .*/gm)).toEqual([`${model.url}/v1`, 'model = "mine"']);
  expect(config).toMatch(/\[tools\]\nview_image = false\n$/);
});

it.each([
  ['', 'deny'],
  ['reviewer: allow', 'allow'],
])("answers Codex's reviewer, after a prompt with %j, with %s", async (words, outcome) => {
  const { post } = await started(startScriptedResponsesApi);
  const input = [{ role: 'user', content: `${words} ${script([{ text: 'For the agent' }])}` }];
  const response = await post('/v1/responses', {
    tools: [{}],
    input,
    client_metadata: { 'x-openai-subagent': 'guardian' },
  });

  expect(await response.text()).toContain(JSON.stringify(JSON.stringify({ outcome })));
});
