import { toUIMessageStream, toUIMessages } from '@activecli/interop/ai-sdk';
import { type Command, OpenRequests, type Turn } from '@activecli/session';
import { createUIMessageStreamResponse, isTextUIPart, type UIMessage } from 'ai';

export function chatRoutes(command: Command): Record<string, (request: Request) => Promise<Response>> {
  const requests = new OpenRequests();
  command.onPermission(requests.hold);
  let turn: Turn | undefined;
  const empty = (status = 204): Response => new Response(null, { status });
  const stream = async (): Promise<Response> =>
    turn ? createUIMessageStreamResponse({ stream: toUIMessageStream(turn.updates()) }) : empty();
  return {
    'GET /api/chat': async () => Response.json(await toUIMessages(command.history())),
    'GET /api/chat/main/stream': stream,
    'POST /api/chat': async (request) => {
      const { messages } = (await request.json()) as { messages: UIMessage[] };
      const parts = messages.at(-1)?.parts.filter(isTextUIPart) ?? [];
      turn = command.send(parts.map(({ text }) => text).join('\n'), { literal: true });
      return stream();
    },
    'POST /api/chat/approve': async (request) => {
      const { id, approved } = (await request.json()) as { id: string; approved: unknown };
      return empty(requests.answer(id, (asked) => (approved === true ? asked.approve() : asked.deny())) ? 204 : 409);
    },
    'POST /api/chat/stop': () => command.interrupt().then(() => empty()),
  };
}
