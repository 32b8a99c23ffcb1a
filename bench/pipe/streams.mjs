import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

const ENGLISH = 'The test fails because the parser drops a last line that has no newline. ';
const KOREAN = '줄바꿈이 없는 마지막 줄을 파서가 버리기 때문에 테스트가 실패합니다. ';
const CODE = '    const line = buffer.toString("utf8", start, end);\n';
const session_id = randomUUID();

const line = (entry) => `${JSON.stringify({ ...entry, session_id, parent_tool_use_id: null, uuid: randomUUID() })}\n`;

function delta(sentence, index) {
  const words = sentence.split(/(?<= )/);
  const event = {
    type: 'content_block_delta',
    index: 0,
    delta: { type: 'text_delta', text: words[index % words.length] },
  };
  return line({ type: 'stream_event', event });
}

/** One word in each line, as with `--include-partial-messages`. */
export function* deltas() {
  for (let index = 0; index < 300_000; index++) yield delta(ENGLISH, index);
}

/** Rounds of 40 deltas, a reply, a tool call and a result of 2 to 100 KB. Every other round is in Korean. */
export function* mixed() {
  for (let round = 0; round < 2500; round++) {
    const sentence = round % 2 === 0 ? ENGLISH : KOREAN;
    const id = `toolu_${round}`;
    const call = { type: 'tool_use', id, name: 'Read', input: { file_path: `/work/file-${round}.ts` } };
    const content = `${CODE.repeat(8)}// ${sentence}\n`.repeat(4 + ((round * 37) % 190));
    for (let index = 0; index < 40; index++) yield delta(sentence, index);
    for (const block of [{ type: 'text', text: sentence.repeat(4) }, call]) {
      yield line({ type: 'assistant', message: { id: `msg_${round}`, role: 'assistant', content: [block] } });
    }
    yield line({
      type: 'user',
      message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
    });
  }
}

/** A single entry of that size. */
export function* oneLine(megabytes) {
  yield '{"type":"assistant","message":{"content":"';
  for (let done = 0; done < megabytes * 100; done++) yield 'x'.repeat(10_000);
  yield '"}}\n';
}

export function writeStream(path, lines) {
  return pipeline(lines, createWriteStream(path));
}
