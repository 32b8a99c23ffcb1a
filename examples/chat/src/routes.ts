import type { JsonObject, PermissionRequestEvent, Question } from '@activecli/events';
import { HttpError } from '@activecli/example-shared/guard';
import type { Routes } from '@activecli/example-shared/server';
import type { Chat } from './chat.js';
import { MODES, type Mode } from './messages.js';

export function routesOf(chat: Chat): Routes {
  return {
    socket: (tell) => chat.watch(tell),
    actions: {
      'POST /api/send': ({ text }) => chat.send(toText(text)),
      'POST /api/preview': ({ id }) => chat.preview(String(id)),
      'POST /api/edit': ({ id, text, accepted }) => chat.edit(String(id), toText(text), [accepted].flat()),
      'POST /api/answer': (body) => {
        const wasWaiting = chat.requests.answer(String(body.id), (request) => answerTo(request, body));
        if (!wasWaiting) throw new HttpError(409, 'The agent is not waiting for that answer.');
      },
      'PUT /api/mode': ({ mode }) => chat.chooseMode(toMode(mode)),
      'POST /api/stop': () => chat.interrupt(),
    },
  };
}

/** `answers` has a list for each question, in their order. `mode` is where the work goes on after a plan. */
function answerTo(request: PermissionRequestEvent, { isAllowed, answers, mode }: JsonObject): JsonObject {
  const { detail } = request;
  if (isAllowed !== true) return request.deny();
  if (detail.type === 'plan') return request.approveInto(toMode(mode));
  if (detail.type !== 'question') return request.approve();
  const pairs = detail.questions.map((asked, index) => [asked.question, toAnswer(asked, Object(answers)[index])]);
  return request.answer(Object.fromEntries(pairs));
}

function toAnswer({ question, multiSelect }: Question, given: unknown): string[] {
  const answer = [given].flat().flatMap((part) => (typeof part === 'string' && part.trim()) || []);
  if (answer.length === 1 || (multiSelect && answer.length > 1)) return answer;
  throw new HttpError(400, `Give ${answer.length === 0 ? 'an' : 'one'} answer to “${question}”`);
}

function toText(text: unknown): string {
  if (typeof text !== 'string' || text.trim() === '') throw new HttpError(400, 'The message must be some text.');
  return text;
}

function toMode(mode: unknown): Mode {
  if (typeof mode === 'string' && Object.hasOwn(MODES, mode)) return mode as Mode;
  throw new HttpError(400, `The mode must be one of ${Object.keys(MODES).join(', ')}.`);
}
