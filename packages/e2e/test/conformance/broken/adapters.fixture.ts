// The conformance suite on adapters with one fault each. It is meant to fail, so ../broken.test.ts runs it apart.
import { fileURLToPath } from 'node:url';
import { GenericEvent, ResultEvent } from '@activecli/events';
import {
  ActiveCliError,
  type Adapter,
  type Connection,
  type ConnectionHost,
  PermissionMode,
  SpawnOptions,
} from '@activecli/session';
import { describeConformance } from '@activecli/testing/conformance';
import { TinyAdapter } from '../../../../../examples/adapter/src/index.js';
import { startTinyModel } from '../../../../../examples/adapter/test/model.js';

const tiny = new TinyAdapter(
  fileURLToPath(new URL('../../../../../examples/adapter/test/tiny-cli.mjs', import.meta.url)),
);

interface Fault {
  canResume?: boolean;
  options?: (options: SpawnOptions) => object;
  host?: (host: ConnectionHost) => Partial<ConnectionHost>;
  connection?: (connection: Connection) => Partial<Connection>;
}

const FAULTS: Record<string, Fault> = {
  'is sound, but cannot resume': {
    canResume: false,
    options: ({ resume }) => {
      if (resume) throw new ActiveCliError('unsupported', "This one can't resume.");
      return {};
    },
  },
  'ignores a denial': {
    connection: (sound) => ({ respond: (answer, request) => sound.respond({ ...answer, allow: true }, request) }),
  },
  'drops the mode': {
    host: (host) => ({
      enforcedMode: PermissionMode.ASK_BEFORE_EDIT,
      judge: (call) => host.judge(call, { gateOnly: true }),
    }),
  },
  'skips the gate': {
    host: (host) => ({
      judge: async (call) => (host.options.gate === null ? host.judge(call) : { action: 'pass' }),
    }),
  },
  'runs auto as something else': {
    options: ({ permissionMode }) => (permissionMode === PermissionMode.AUTO ? { permissionMode: null } : {}),
  },
  'drops an edited input': {
    host: (host) => ({
      ask: (request) => {
        const approval = request.approve();
        host.ask(Object.assign(request, { approve: () => approval }));
      },
    }),
  },
  'drops images': {
    connection: (sound) => ({ prompt: (prompt) => sound.prompt({ ...prompt, images: [] }) }),
  },
  'tidies raw': {
    connection: (sound) => ({ receive: (message) => sound.receive({ ...message, type: message.event }) }),
  },
  'calls a failure a success': {
    connection: (sound) => ({
      prompt: (prompt) =>
        sound.prompt(prompt).then((result) => (result.endReason === 'error' ? new ResultEvent(result.raw) : result)),
    }),
  },
  'hides tool calls': {
    host: (host) => ({ emit: (event) => host.emit(event.raw.event === 'write' ? new GenericEvent(event.raw) : event) }),
  },
  'leaves a request open': { host: () => ({ withdraw: () => {} }) },
  'starts afresh in place of resuming': {
    options: ({ resume, fork }) => (resume && !fork ? { resume: false, sessionId: null } : {}),
  },
};

for (const [name, fault] of Object.entries(FAULTS)) {
  const adapter: Adapter = {
    name,
    protectedPaths: tiny.protectedPaths,
    launch: (options) => tiny.launch(new SpawnOptions({ ...options, ...fault.options?.(options) })),
    connect(host) {
      const changes = Object.getOwnPropertyDescriptors(fault.host?.(host) ?? {});
      const sound = tiny.connect(Object.create(host, changes));
      return {
        receive: (message) => sound.receive(message),
        handshake: () => sound.handshake(),
        prompt: (prompt) => sound.prompt(prompt),
        interrupt: () => sound.interrupt(),
        requestIdOf: (answer) => sound.requestIdOf(answer),
        respond: (answer, request) => sound.respond(answer, request),
        ...fault.connection?.(sound),
      };
    },
  };
  describeConformance({
    adapter,
    canResume: fault.canResume,
    startModel: startTinyModel,
    modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
    writeFile: (path, content) => ({ tool: 'write', input: { path, content } }),
  });
}
