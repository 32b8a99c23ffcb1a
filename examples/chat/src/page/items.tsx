import { type FileChange, type Item, plainError, plainOutput, type ToolCallItem } from '@activecli/events';
import { diffHtml, markdownHtml } from '@activecli/example-shared/html';
import { nameOf, shorten, textOf } from '@activecli/example-shared/words';
import { Fragment, memo, type ReactNode, useState } from 'react';
import { Answer } from './answer.js';
import { Editor } from './editor.js';

interface ItemsProps {
  readonly items: readonly Item[];
  readonly parents: ReadonlySet<string | null>;
  readonly parentId: string | null;
  /** The ids of the prompts that can be edited. */
  readonly editable: ReadonlySet<string>;
  readonly workspace: string;
}

const CHANGE_NOTES: Readonly<Partial<Record<FileChange['change'], string>>> = {
  write: ': its whole content. Any file of that name is replaced.',
  move: ': any file of the new name is replaced.',
  delete: ' is deleted.',
};

/** The items of the conversation or of one subagent. A subagent's are under the call that launched it. */
export function Items(props: ItemsProps): ReactNode {
  const { items, parents, parentId, editable, workspace } = props;
  const own = items.filter((item) => item.parentId === parentId);
  return own.map((item) => (
    <Fragment key={item.id}>
      <Row item={item} isEditable={editable.has(item.id)} workspace={workspace} />
      {parents.has(item.id) && (
        <div className="items subagent">
          <Items {...props} parentId={item.id} />
        </div>
      )}
    </Fragment>
  ));
}

/** Whether the model has lost the messages before this item, so that none of them can be gone back to. */
export function isDivider(item: Item): boolean {
  return item.type === 'notice' && item.parentId === null && (item.kind === 'clear' || item.kind === 'compaction');
}

// An item that did not change is the same object, so a streamed word renders one row.
const Row = memo(({ item, isEditable, workspace }: { item: Item; isEditable: boolean; workspace: string }) => {
  switch (item.type) {
    case 'prompt':
      return item.parentId === null && <Prompt id={item.id} text={item.text} isEditable={isEditable} />;
    case 'text':
    case 'thinking':
      return <Html className={`markdown ${item.type}`} html={markdownHtml(item.text)} />;
    case 'tool_call':
      return <ToolCall call={item} workspace={workspace} />;
    case 'plan':
      return <pre>{item.entries.map(({ status, text }) => `${status === 'completed' ? '☑' : '☐'} ${text}\n`)}</pre>;
    case 'task':
      return <small>{`${item.description}: ${item.status}`}</small>;
    case 'notice':
      return (
        item.kind !== 'context' && <small className={isDivider(item) ? 'divider' : item.kind}>{textOf(item)}</small>
      );
    case 'turn_end':
      if (item.error) return <p className="problem">{plainError(item.error)}</p>;
      return item.status === 'interrupted' && <p className="note">Stopped.</p>;
  }
});

function Prompt({ id, text, isEditable }: { id: string; text: string; isEditable: boolean }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  if (isEditing && isEditable) return <Editor id={id} text={text} onCancel={() => setEditing(false)} />;
  return (
    <div className="prompt">
      <p>{text}</p>
      {isEditable && (
        <button type="button" onClick={() => setEditing(true)}>
          Edit
        </button>
      )}
    </div>
  );
}

function ToolCall({ call, workspace }: { call: ToolCallItem; workspace: string }): ReactNode {
  const { id, name, status, detail } = call;
  const hasOutput = status === 'failed' || (detail.type === 'command' && status === 'succeeded');
  const output = hasOutput ? plainOutput(call) : '';
  return (
    <div className={`tool ${status}`}>
      <small className="status">{status}</small> <b>{name}</b> <code>{shorten(detail.subject, workspace)}</code>
      {detail.type === 'edit' &&
        detail.files.map((file, _, all) => (
          <div key={file.path}>
            {(all.length > 1 || file.change in CHANGE_NOTES) && (
              <small>{nameOf(file, workspace) + (CHANGE_NOTES[file.change] ?? '')}</small>
            )}
            <Html html={diffHtml(file.diff)} />
          </div>
        ))}
      {detail.type === 'plan' && <Html className="markdown" html={markdownHtml(detail.plan)} />}
      {detail.type === 'question' &&
        detail.questions.map(({ question, answer }) => answer && <p key={question}>{answer}</p>)}
      {output && <pre>{output}</pre>}
      {status === 'asking' && detail.otherInput && <pre>{JSON.stringify(detail.otherInput, null, 2)}</pre>}
      {status === 'asking' && <Answer id={id} detail={detail} />}
    </div>
  );
}

function Html({ className, html }: { className?: string; html: string }): ReactNode {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: markdownHtml and diffHtml escape what the model wrote.
  return <div className={className} dangerouslySetInnerHTML={{ __html: html }} />;
}
