import type { JsonObject, PermissionRequestEvent, Update } from '@activecli/events';
import { HttpError } from '@activecli/example-shared/guard';
import type { Routes } from '@activecli/example-shared/server';
import type { Command } from '@activecli/session';
import type { Message, Status } from './messages.js';
import { withoutScene } from './scenes.js';

/** Serves one conversation to every page that is open. */
export function createChat(command: Command, promptFor: (text: string) => string): Routes {
  const pages = new Set<(message: Message) => void>();
  const updates: Update[] = [];
  const requests = new Map<unknown, [PermissionRequestEvent, respond: (answer: JsonObject) => void]>();
  let status: Status = { state: command.state, context: null, steered: {} };

  const record = (update: Update): void => {
    updates.push(update);
    for (const tell of pages) tell({ type: 'update', update });
  };
  const change = (fields: Partial<Status>): void => {
    status = { ...status, ...fields };
    for (const tell of pages) tell({ type: 'status', status });
  };
  const warn = (text: string): void => record({ type: 'notice', kind: 'warning', id: crypto.randomUUID(), text });
  // A measure that fails leaves the meter as it was.
  const measure = (): void => void command.contextUsage().then((context) => change({ context }), console.warn);

  command.onUpdate((update) => record(withoutScene(update)));
  command.onError(({ message }) => warn(message));
  command.onState((state) => {
    change({ state });
    if (state === 'idle') measure();
  });
  command.onPermission((request, { signal }) => {
    signal.addEventListener('abort', () => requests.delete(request.toolUseId));
    return new Promise((respond) => requests.set(request.toolUseId, [request, respond]));
  });

  /** `steer` adds to the running turn, or else starts one. With `replaces`, that prompt and all after it go first. */
  async function send({ text, replaces }: JsonObject): Promise<void> {
    if (typeof text !== 'string' || text.trim() === '') throw new HttpError(400, 'The message must be some text.');
    const rewound = replaces === undefined ? null : await command.rewind(String(replaces));
    for (const { description } of rewound?.notRestored ?? []) warn(`Not undone: ${description}`);
    const { promptId, turn } = await command.steer(promptFor(text));
    change({ steered: { ...status.steered, [promptId]: text } });
    // A turn's failure reaches the page in its `turn_end` update.
    void Promise.allSettled([turn]).then(() => {
      const { [promptId]: _, ...steered } = status.steered;
      change({ steered });
    });
  }

  function answer({ id, isAllowed, answers }: JsonObject): void {
    const [request, respond] = requests.get(id) ?? [];
    if (!request || !respond) throw new HttpError(409, 'The agent is not waiting for that answer.');
    if (isAllowed !== true) respond(request.deny());
    else respond(request.detail.type === 'question' ? request.answer(Object(answers)) : request.approve());
    requests.delete(id);
  }

  return {
    actions: { 'POST /api/send': send, 'POST /api/answer': answer, 'POST /api/stop': () => command.interrupt() },
    socket: (tell) => {
      tell({ type: 'reset' });
      for (const update of updates) tell({ type: 'update', update });
      tell({ type: 'status', status });
      pages.add(tell);
      return () => pages.delete(tell);
    },
  };
}
