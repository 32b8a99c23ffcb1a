import { ConversationView, type Item } from '@activecli/events';
import { watch } from '@activecli/example-shared/client';
import { type ReactNode, useRef, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import type { Message, Status } from '../messages.js';
import { Composer } from './composer.js';
import { Items, isDivider } from './items.js';

const root = createRoot(document.querySelector('main') as HTMLElement);
let view = new ConversationView();
let status: Status | null = null;

watch(receive, () => root.render(<App view={view} status={status} isConnected={false} />));

function receive(message: Message): void {
  if (message.type === 'reset') view = new ConversationView();
  else if (message.type === 'update') view.apply(message.update);
  else {
    status = message.status;
    root.render(<App view={view} status={status} isConnected />);
  }
}

function App(props: { view: ConversationView; status: Status | null; isConnected: boolean }): ReactNode {
  const { view, status, isConnected } = props;
  const context = status?.context;
  return (
    <>
      <header>
        <h1>{status?.agent ?? 'ActiveCli chat'}</h1>
        <small role="status">{isConnected && status?.state}</small>
        {context && (
          <label className="note">
            Context <meter value={context.usedTokens} max={context.maxTokens} /> {context.usedTokens.toLocaleString()}{' '}
            of {context.maxTokens.toLocaleString()}
          </label>
        )}
      </header>
      {!isConnected && (
        <p className="banner" role="alert">
          Not connected. Open the address that the server printed.
        </p>
      )}
      {status && <Conversation view={view} status={isConnected ? status : { ...status, state: 'stopped' }} />}
    </>
  );
}

function Conversation({ view, status }: { view: ConversationView; status: Status }): ReactNode {
  const items = useSyncExternalStore(view.subscribe, () => view.items);
  const log = useRef<HTMLDivElement>(null);
  const queued = Object.entries(status.unfinished).filter(([id]) => view.get(id) === undefined);
  const parents = new Set(items.map(({ parentId }) => parentId));
  const editable = editableIn(items, status);
  return (
    <>
      <div role="log" aria-label="Conversation" ref={log}>
        <div className="items">
          <Items items={items} parents={parents} parentId={null} editable={editable} workspace={status.workspace} />
          {queued.map(([id, text]) => (
            <div key={id} className="prompt queued">
              <p>{text}</p>
            </div>
          ))}
        </div>
      </div>
      <Composer status={status} onSend={() => log.current?.scrollTo({ top: 0 })} />
    </>
  );
}

/** Not every agent can go back to steered text, and the server finds that out once its turn is over. */
function editableIn(items: readonly Item[], { canRewind, locked, unfinished }: Status): Set<string> {
  const isEditable = (item: Item): boolean =>
    item.type === 'prompt' && canRewind && !locked.includes(item.id) && !(item.isSteered && item.id in unfinished);
  const remembered = items.slice(items.findLastIndex(isDivider) + 1);
  return new Set(remembered.filter(isEditable).map(({ id }) => id));
}
