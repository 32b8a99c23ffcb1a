import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { seededRandom } from './generate.mjs';

const MODELS = ['claude-opus-4-7', 'claude-sonnet-4-6', 'claude-haiku-4-5-20251001'];
const TOOLS = ['Read', 'Bash', 'Edit', 'Grep', 'Glob', 'Write'];
const WORDS = 'the test reads a file and then returns its result when const value = items[index]; if (error) {}'.split(
  ' ',
);
const START = Date.UTC(2026, 4, 1);
const DAYS = 90;

/**
 * Writes Claude Code transcripts of about `megabytes` below `<directory>/projects`, the same on every run, and gives
 * their paths. They have the proportions that public transcripts do: 240 KB to a file, with every fourth a subagent's;
 * 2 KB and some 35 values to a line; six lines to a model call; two fifths of the bytes in replies; half of them in
 * lines that are not ASCII; and an escape in every 75.
 */
export async function writeTranscripts(directory, megabytes, fileCount = Math.round(megabytes / 0.24)) {
  const random = seededRandom();
  const samples = samplesOf(random);
  const paths = [];
  let parent;
  for (let file = 0; file < fileCount; file++) {
    const agentId = file % 4 === 3 ? `a${file.toString(16).padStart(16, '0')}` : undefined;
    const time = START + (file / fileCount) * DAYS * 86_400_000;
    const transcript = new Transcript({ number: file, time, samples, random, agentId, parent: agentId && parent });
    const bytes = ((megabytes * 1e6) / fileCount) * (0.2 + 1.6 * random()) - 6000;
    do transcript.addCall();
    while (transcript.bytes < bytes);
    const base = join(directory, 'projects', transcript.cwd.replaceAll('/', '-'), transcript.sessionId);
    paths.push(agentId ? join(base, 'subagents', `agent-${agentId}.jsonl`) : `${base}.jsonl`);
    await mkdir(dirname(paths.at(-1)), { recursive: true });
    await writeFile(paths.at(-1), transcript.lines.join(''));
    parent = transcript;
  }
  return paths;
}

/** The lines of one more model call, to append to a file. */
export function anotherCall(number) {
  const random = seededRandom();
  const transcript = new Transcript({ number: 100_000 + number, time: START, samples: samplesOf(random), random });
  transcript.addCall();
  return transcript.lines.join('');
}

/** Most texts are short, and a few are long. A long output has the arrows with which a file's lines are numbered. */
function samplesOf(random) {
  function textOf(length, mark) {
    let text = mark;
    while (text.length < length)
      text += WORDS[Math.floor(random() * WORDS.length)] + (random() < 0.15 ? `\n${mark}` : ' ');
    return text;
  }
  const texts = (lengthOf, markOf) => Array.from({ length: 400 }, random).map((x) => textOf(lengthOf(x), markOf(x)));
  return {
    output: texts(
      (x) => 60 + 7600 * x ** 5,
      (x) => (x > 0.7 ? '→' : ''),
    ),
    reply: texts(
      (x) => 40 + 1700 * x ** 4,
      (x) => (x > 0.75 ? '—' : ''),
    ),
  };
}

class Transcript {
  lines = [];
  bytes = 0;
  #calls = 0;
  #tools = 0;

  constructor({ parent, ...fields }) {
    Object.assign(this, fields);
    this.sessionId = parent?.sessionId ?? this.#uuid(0xffffff);
    this.cwd = parent?.cwd ?? `/home/someone/project-${this.number % 13}`;
  }

  /** One model call, with its tool calls and their results. Every sixth follows a prompt. */
  addCall() {
    const call = this.#calls++;
    const id = `01${this.#uuid(call).slice(2, 8)}${String(call).padStart(16, 'A')}`;
    const usage = this.#usage();
    const reply = (block) => {
      const message = { model: MODELS[this.number % 3], id: `msg_${id}`, type: 'message', role: 'assistant' };
      const ending = { stop_reason: 'tool_use', stop_sequence: null, stop_details: null, usage };
      this.#add({ message: { ...message, content: [block], ...ending }, requestId: `req_${id}`, type: 'assistant' });
    };
    if (call % 6 === 0) this.#addPrompt();
    if (this.random() < 0.64)
      reply({
        type: 'thinking',
        thinking: this.#pick('reply'),
        signature: 'Eu8BCkYICRgC'.repeat(20 + this.#count(110)),
      });
    if (this.random() < 0.42) reply({ type: 'text', text: this.#pick('reply') });
    for (let count = this.random() < 0.77 ? 2 : 1; count > 0; count--) {
      const [toolId, name] = [
        `toolu_${id.slice(0, -8)}${String(this.#tools++).padStart(8, 'B')}`,
        TOOLS[this.#count(TOOLS.length)],
      ];
      reply({
        type: 'tool_use',
        id: toolId,
        name,
        input: { description: 'Look at it', command: this.#pick('reply') },
        caller: { type: 'direct' },
      });
      this.#addResult(toolId);
    }
    const hook = {
      type: 'hook_success',
      hookName: 'PostToolUse',
      content: '',
      stdout: this.#pick('reply'),
      stderr: '',
      exitCode: 0,
      durationMs: 12,
    };
    if (this.random() < 0.63) this.#add({ attachment: hook, type: 'attachment' });
  }

  #addPrompt() {
    const { sessionId } = this;
    const lastPrompt = this.#pick('reply');
    this.#add({ type: 'user', message: { role: 'user', content: lastPrompt }, permissionMode: 'default' });
    this.#add({ type: 'system', subtype: 'turn_duration', durationMs: 4321, isMeta: false });
    this.#push({ type: 'permission-mode', permissionMode: 'default', sessionId });
    this.#push({ type: 'last-prompt', lastPrompt: lastPrompt.slice(0, 150), sessionId });
  }

  /** Every twentieth fails. */
  #addResult(toolId) {
    const output = this.#pick('output');
    const content = [{ tool_use_id: toolId, type: 'tool_result', content: output, is_error: this.#tools % 20 === 0 }];
    const toolUseResult = {
      stdout: output,
      stderr: '',
      interrupted: false,
      isImage: false,
      filenames: WORDS.slice(this.#count(WORDS.length)),
    };
    this.#add({
      type: 'user',
      message: { role: 'user', content },
      toolUseResult,
      sourceToolAssistantUUID: this.#uuid(0),
    });
  }

  #usage() {
    const written = this.#count(4000);
    const counts = {
      input_tokens: 1 + this.#count(10),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: this.#count(120_000),
      output_tokens: 1 + this.#count(900),
      cache_creation: { ephemeral_1h_input_tokens: written, ephemeral_5m_input_tokens: 0 },
    };
    const server_tool_use = { web_search_requests: 0, web_fetch_requests: 0 };
    const newer = this.number % 2 === 0 && {
      server_tool_use,
      iterations: [{ ...counts, type: 'message' }],
      speed: 'standard',
    };
    return { ...counts, service_tier: 'standard', ...newer };
  }

  #add(fields) {
    const index = this.lines.length;
    this.#push({
      parentUuid: index === 0 ? null : this.#uuid(index - 1),
      isSidechain: this.agentId !== undefined,
      agentId: this.agentId,
      ...fields,
      uuid: this.#uuid(index),
      timestamp: new Date(this.time + index * 4321).toISOString(),
      userType: 'external',
      entrypoint: 'cli',
      cwd: this.cwd,
      sessionId: this.sessionId,
      version: '2.1.114',
      gitBranch: 'main',
    });
  }

  #push(entry) {
    this.lines.push(`${JSON.stringify(entry)}\n`);
    this.bytes += Buffer.byteLength(this.lines.at(-1));
  }

  #pick(kind) {
    return this.samples[kind][this.#count(this.samples[kind].length)];
  }

  #count(most) {
    return Math.floor(this.random() * most);
  }

  #uuid(index) {
    return `${this.number.toString(16).padStart(8, '0')}-0000-4000-8000-${index.toString(16).padStart(12, '0')}`;
  }
}
