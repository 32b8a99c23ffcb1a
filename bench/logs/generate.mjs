import { open } from 'node:fs/promises';

const WORDS = 'the test reads a file and then returns its result when const value = items[index]; if (error) {}'.split(
  ' ',
);
const SESSION = '00000000-0000-4000-8000-000000000000';

/**
 * Writes a stream-json log of about `megabytes`, the same on every run. A turn is 50 lines and ends in one result,
 * so results are 2% of the lines. Tool output has escapes, and now and then a character outside ASCII.
 */
export async function writeLog(path, megabytes) {
  const random = seededRandom();
  const turns = Array.from({ length: 100 }, (_, index) => Buffer.from(turnLines(index, random)));
  const file = await open(path, 'w');
  try {
    for (let bytes = 0, index = 0; bytes < megabytes * 1e6; index++) {
      const turn = turns[index % turns.length];
      await file.appendFile(turn);
      bytes += turn.length;
    }
  } finally {
    await file.close();
  }
}

function turnLines(turn, random) {
  const usage = {
    input_tokens: 12,
    cache_creation_input_tokens: 800,
    cache_read_input_tokens: 27000,
    output_tokens: 90,
  };
  const entries = [{ type: 'system', subtype: 'init', cwd: '/project', tools: WORDS, permissionMode: 'default' }];
  for (let step = 0; step < 16; step++) {
    const id = `${turn}_${step}`;
    const reply = (block) => ({
      type: 'assistant',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'model', content: [block], usage },
    });
    const output = prose(Math.floor(100 + 12000 * random() ** 4), random);
    entries.push(
      reply({ type: 'text', text: prose(Math.floor(40 + 800 * random() ** 2), random) }),
      reply({ type: 'tool_use', id: `toolu_${id}`, name: 'Bash', input: { command: prose(80, random) } }),
      {
        type: 'user',
        message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: `toolu_${id}`, content: output }] },
        tool_use_result: { stdout: output, stderr: '', interrupted: false },
      },
    );
  }
  entries.push({ subtype: 'success', is_error: false, result: prose(300, random), usage, type: 'result' });
  const line = (entry, index) => JSON.stringify({ ...entry, session_id: SESSION, uuid: `${SESSION}-${turn}-${index}` });
  return `${entries.map(line).join('\n')}\n`;
}

/** Text like code or its output, with escapes, and now and then a character outside ASCII. */
export function prose(length, random) {
  let text = '';
  while (text.length < length) {
    const roll = random();
    const word = WORDS[Math.floor(random() * WORDS.length)];
    if (roll < 0.001) text += '→ ';
    else if (roll < 0.03) text += `"${word}" `;
    else text += word + (roll < 0.13 ? '\n' : ' ');
  }
  return text;
}

/** The same numbers from 0 to 1 on every run. */
export function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
