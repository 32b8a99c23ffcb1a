import { ConversationView } from '@activecli/events';
import { watch } from '@activecli/example-shared/client';
import { type ReactNode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import type { Message, Status } from '../messages.js';
import { Composer } from './forms.js';
import { Items } from './items.js';

const root = createRoot(document.querySelector('main') as HTMLElement);
let view = new ConversationView();

watch(receive, () => root.render(<App view={view} status={null} />));

function receive(message: Message): void {
  if (message.type === 'reset') view = new ConversationView();
  else if (message.type === 'update') view.apply(message.update);
  else root.render(<App view={view} status={message.status} />);
}

/** `status` is `null` while there is no connection. */
function App({ view, status }: { view: ConversationView; status: Status | null }): ReactNode {
  const items = useSyncExternalStore(view.subscribe, () => view.items);
  const { state = 'stopped', context, steered = {} } = status ?? {};
  const queued = Object.entries(steered).filter(([id]) => view.get(id) === undefined);
  return (
    <>
      <header>
        <h1>Claude Code</h1>
        <small role="status">{status?.state}</small>
        {context && (
          <label className="note">
            Context <meter value={context.usedTokens} max={context.maxTokens} /> {context.usedTokens.toLocaleString()}{' '}
            of {context.maxTokens.toLocaleString()}
          </label>
        )}
      </header>
      {!status && (
        <p className="banner" role="alert">
          Not connected. Open the address that the server printed.
        </p>
      )}
      <div role="log" aria-label="Conversation">
        <div className="items">
          <Items items={items} parents={new Set(items.map(({ parentId }) => parentId))} parentId={null} />
          {queued.map(([id, text]) => (
            <div key={id} className="prompt queued">
              <p>{text}</p>
            </div>
          ))}
        </div>
      </div>
      <Composer isBusy={state !== 'idle' && state !== 'stopped'} />
    </>
  );
}
