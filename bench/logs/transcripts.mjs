import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { prose, seededRandom } from './generate.mjs';

const MODELS = ['claude-opus-4-7', 'claude-sonnet-4-6', 'claude-haiku-4-5-20251001'];
const START = Date.UTC(2026, 4, 1);
const DAYS = 90;

/**
 * Writes Claude Code transcripts of about `megabytes` below `<directory>/projects`, the same on every run, and gives
 * their paths. As in real ones, a line is about 2 KB, a reply takes two or three lines, and each repeats its usage.
 */
export async function writeTranscripts(directory, megabytes, fileCount) {
  const random = seededRandom();
  const texts = (length) => Array.from({ length: 400 }, () => prose(Math.floor(length(random())), random));
  const samples = { output: texts((x) => 100 + 9000 * x ** 3), reply: texts((x) => 40 + 1500 * x ** 3) };
  const paths = [];
  for (let file = 0; file < fileCount; file++) {
    const folder = join(directory, 'projects', `-project-${file % 12}`);
    const transcript = new Transcript(file, START + (file / fileCount) * DAYS * 86_400_000, samples, random);
    while (transcript.bytes < (megabytes * 1e6) / fileCount) transcript.addStep();
    await mkdir(folder, { recursive: true });
    paths.push(join(folder, `${transcript.sessionId}.jsonl`));
    await writeFile(paths.at(-1), transcript.lines.join(''));
  }
  return paths;
}

/** The lines of one more model call in a conversation, to append to a file. */
export function anotherStep(number) {
  const transcript = new Transcript(10_000 + number, START, { output: ['ok'], reply: ['More.'] }, seededRandom());
  transcript.addStep();
  return transcript.lines.join('');
}

class Transcript {
  lines = [];
  bytes = 0;
  #steps = 0;

  constructor(number, time, samples, random) {
    Object.assign(this, { number, time, samples, random });
    this.sessionId = this.#uuid(0xffffff);
  }

  /** One model call, with its tool call and the result. Every tenth follows a prompt, and every fortieth fails. */
  addStep() {
    const step = this.#steps++;
    const id = `01${this.#uuid(step).replaceAll('-', '').slice(2, 8)}${String(step).padStart(16, 'A')}`;
    const pick = (texts) => texts[Math.floor(this.random() * texts.length)];
    const count = (most) => Math.floor(this.random() * most);
    const written = count(4000);
    const usage = {
      input_tokens: 1 + count(10),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: count(120_000),
      output_tokens: 1 + count(900),
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: 'standard',
      cache_creation: { ephemeral_1h_input_tokens: written, ephemeral_5m_input_tokens: 0 },
    };
    const reply = (block) => {
      const message = { model: MODELS[this.number % 3], id: `msg_${id}`, type: 'message', role: 'assistant' };
      const ending = { stop_reason: 'tool_use', stop_sequence: null, usage };
      this.#add({ message: { ...message, content: [block], ...ending }, requestId: `req_${id}`, type: 'assistant' });
    };
    const user = (content, more) => this.#add({ type: 'user', message: { role: 'user', content }, ...more });
    const [toolId, output] = [`toolu_${id}`, pick(this.samples.output)];
    if (step % 10 === 0) user(pick(this.samples.reply), { permissionMode: 'default' });
    if (step % 2 === 0) reply({ type: 'thinking', thinking: '', signature: 'Eu8BCkYICRgC'.repeat(20 + count(150)) });
    reply({ type: 'text', text: pick(this.samples.reply) });
    reply({ type: 'tool_use', id: toolId, name: 'Bash', input: { command: pick(this.samples.reply) } });
    user([{ tool_use_id: toolId, type: 'tool_result', content: output, is_error: step % 40 === 39 }], {
      toolUseResult: { stdout: output, stderr: '', interrupted: false, isImage: false },
    });
    if (step % 2 === 1) this.#add({ attachment: { type: 'hook_success', stdout: 'ok\n' }, type: 'attachment' });
  }

  #add(fields) {
    const index = this.lines.length;
    const line = JSON.stringify({
      parentUuid: index === 0 ? null : this.#uuid(index - 1),
      isSidechain: false,
      ...fields,
      uuid: this.#uuid(index),
      timestamp: new Date(this.time + index * 4321).toISOString(),
      userType: 'external',
      cwd: `/project/${this.number % 12}`,
      sessionId: this.sessionId,
      version: '2.1.114',
      gitBranch: 'main',
    });
    this.lines.push(`${line}\n`);
    this.bytes += line.length + 1;
  }

  #uuid(index) {
    return `${this.number.toString(16).padStart(8, '0')}-0000-4000-8000-${index.toString(16).padStart(12, '0')}`;
  }
}
