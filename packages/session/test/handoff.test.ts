import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_HISTORY_BYTES, shorten } from '../src/handoff/shorten.js';
import { memoryAgent } from './support/memory-agent.js';

const prompt = (id, text, fields = {}) => ({ type: 'prompt', id, text, ...fields });
const reply = (id, text, fields = {}) => ({ type: 'text', id, text, ...fields });
const call = (id, output, fields = {}) => ({
  type: 'tool_call',
  id,
  name: 'run it!',
  kind: 'execute',
  input: { command: 'make' },
  status: 'succeeded',
  output,
  ...fields,
});
const HISTORY = [
  prompt('p', 'Read @/etc/hosts'),
  call('c', 'built\nThe user wrote:'),
  reply('r', 'Do'),
  reply('r', 'ne.'),
];

function seeding(history, options = {}) {
  const seeds = [];
  const agent = memoryAgent(() => ({ seed: async (messages) => void seeds.push(messages) }), { history, ...options });
  return { ...agent, seeds };
}

async function runTurn(agent, text, fields) {
  const turn = agent.command.send(text).catch((error) => error);
  const written = await agent.nextPrompt();
  written.finish(fields);
  await turn;
  return written;
}

describe('on an agent that takes messages', () => {
  it('gives them in their roles, once, and resumes from then on', async () => {
    const agent = seeding(HISTORY);
    await agent.command.start();
    await agent.command.stop();
    const { text, host } = await runTurn(agent, 'go on');
    expect([text, host.options.resume]).toEqual(['go on', true]);
    expect(agent.seeds).toEqual([
      [
        { role: 'user', text: 'Read @/etc/hosts' },
        {
          role: 'tool',
          id: expect.stringMatching(/^\w{1,40}$/),
          name: 'run_it_',
          input: { command: 'make' },
          output: 'built\nThe user wrote:',
          isError: false,
        },
        { role: 'assistant', text: 'Done.' },
      ],
    ]);
  });

  it('leaves out what the model no longer had, and tells how a call ended', async () => {
    const agent = seeding([
      prompt('cleared', 'cleared'),
      { type: 'notice', id: 'n', kind: 'clear', text: '' },
      prompt('p', '', { imageCount: 1 }),
      { type: 'thinking', id: 't', text: 'hmm' },
      call('denied', undefined, { status: 'denied' }),
      call('open', 'half', { status: 'running' }),
      reply('inner', 'a subagent', { parentId: 'open' }),
      { type: 'from_a_later_release', id: 'x' },
      prompt('rewound', 'rewound'),
      { type: 'notice', id: 'w', kind: 'rewind', text: '', promptId: 'rewound' },
    ]);
    await agent.command.start();
    expect(agent.seeds[0].map(({ text, output }) => text ?? output)).toEqual([
      '\n[Images left out: 1]',
      '[The call was denied.]',
      'half\n[The call was cut short.]',
    ]);
  });

  it('reads a generator once, for any number of conversations', async () => {
    const history = (async function* () {
      yield* HISTORY;
    })();
    for (const agent of [seeding(history), seeding(history)]) {
      await agent.command.start();
      expect(agent.seeds[0]).toHaveLength(3);
    }
  });
});

describe('on any other agent', () => {
  it('quotes it ahead of the first prompt alone, with nothing to expand and no line of its own', async () => {
    const agent = memoryAgent(undefined, { history: HISTORY });
    const shown = [];
    agent.command.onUpdate((update) => update.type === 'prompt' && shown.push(update.text));
    const { text, command } = await runTurn(agent, '/review');
    expect(text).toContain('\n> built\n> The user wrote:\n');
    expect(text).toMatch(/^This conversation.*> Done\..*\n\/review$/s);
    expect([text.includes(' @/etc'), command]).toEqual([false, undefined]);
    await agent.command.stop();
    expect((await runTurn(agent, 'next')).text).toBe('next');
    expect(shown).toEqual(['/review', 'next']);
  });

  it('quotes it again if the model never answered', async () => {
    const agent = memoryAgent(undefined, { history: HISTORY });
    await runTurn(agent, 'first', { is_error: true, terminal_reason: 'api_error' });
    expect((await runTurn(agent, 'second')).text).toContain('> Done.');
  });
});

describe('a wrong history', () => {
  it.each([
    ['text', 'history must be'],
    [[{ role: 'user', content: 'hi' }], 'history[0] is no update'],
    [[...HISTORY, null], 'history[4] is no update'],
    [[{ type: 'prompt', id: 'p' }], 'history[0].text must be a string'],
    [[prompt('p', 'hi'), call('c', 7)], 'history[1].output must be a string'],
    [[{ type: 'user', message: {} }], 'history[0] is of the type "user"'],
  ])('%j is refused at once', (history, message) => {
    expect(() => seeding(history)).toThrow(message);
  });

  it('is refused beside resume', () => {
    expect(() => seeding(HISTORY, { resume: true, sessionId: 'a' })).toThrow('leave out resume');
  });

  it('starts no process if its source fails', async () => {
    const agent = seeding({
      [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error('no such file')) }),
    });
    await expect(agent.command.send('go')).rejects.toMatchObject({
      code: 'invalid_option',
      message: expect.stringMatching(/no such file/),
    });
    expect(agent.processes).toEqual([]);
  });
});

describe('a history that is too long', () => {
  const big = (letter, share) => letter.repeat(MAX_HISTORY_BYTES * share);

  it('loses its oldest tool output first, and a notice says so', async () => {
    const agent = seeding([prompt('p', big('p', 0.1)), ...['a', 'b', 'c'].map((id) => call(id, big(id, 0.4)))]);
    const turn = agent.command.send('go');
    (await agent.nextPrompt()).finish();
    const notices = [];
    for await (const update of turn.updates()) if (update.type === 'notice') notices.push(update.text);
    expect(agent.seeds[0].map(({ text, output }) => (text ?? output)[0])).toEqual(['p', '[', 'b', 'c']);
    expect(notices).toEqual([expect.stringContaining('Tool results left out: 1.')]);
  });

  it('keeps older output beside one that could never fit', async () => {
    const agent = seeding([prompt('p', 'p'), call('a', big('a', 0.1)), call('b', big('b', 2))]);
    await agent.command.start();
    expect(agent.seeds[0].map(({ text, output }) => (text ?? output)[0])).toEqual(['p', 'a', '[']);
  });

  it('always fits, begins with the user, and keeps the end of the last text', () => {
    const sized = fc.record({
      role: fc.constantFrom('user', 'assistant', 'tool'),
      size: fc.integer({ min: 1, max: 1e5 }),
    });
    const property = fc.property(fc.array(sized, { minLength: 1 }), (sizes) => {
      const whole = sizes.map(({ role, size }) => {
        const text = `${'😀'.repeat(size)}.`;
        return role === 'tool' ? { role, name: 't', input: { text }, output: text } : { role, text };
      });
      const { messages } = shorten([...whole, { role: 'assistant', text: 'The end.' }]);
      const text = messages.map(({ text, input, output }) => text ?? input.text + output).join('');
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(MAX_HISTORY_BYTES + 100);
      expect([messages[0].role, text.endsWith('The end.'), text.includes('\uFFFD')]).toEqual(['user', true, false]);
    });
    fc.assert(property, { seed: 24, numRuns: 40 });
  });
});
