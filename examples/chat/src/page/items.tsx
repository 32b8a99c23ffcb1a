import type { Item, PromptItem, ToolCallItem } from '@activecli/events';
import { diffHtml, markdownHtml } from '@activecli/example-shared/html';
import { Fragment, memo, type ReactNode, useState } from 'react';
import { Answer, Editor } from './forms.js';

type ItemsProps = { items: readonly Item[]; parents: ReadonlySet<string | null>; parentId: string | null };

/** The items of the conversation or of one subagent. A subagent's are under the call that launched it. */
export function Items({ items, parents, parentId }: ItemsProps): ReactNode {
  const own = items.filter((item) => item.parentId === parentId);
  return own.map((item) => (
    <Fragment key={item.id}>
      <Row item={item} />
      {parents.has(item.id) && (
        <div className="items subagent">
          <Items items={items} parents={parents} parentId={item.id} />
        </div>
      )}
    </Fragment>
  ));
}

// An item that did not change is the same object, so a streamed word renders one row.
const Row = memo(({ item }: { item: Item }): ReactNode => {
  switch (item.type) {
    case 'prompt':
      return item.parentId === null && <Prompt {...item} />;
    case 'text':
    case 'thinking':
      return <Html className={`markdown ${item.type}`} html={markdownHtml(item.text)} />;
    case 'tool_call':
      return <ToolCall {...item} />;
    case 'plan':
      return <pre>{item.entries.map(({ status, text }) => `${status === 'completed' ? '☑' : '☐'} ${text}\n`)}</pre>;
    case 'task':
      return <small>{`${item.description}: ${item.status}`}</small>;
    case 'notice':
      return item.kind !== 'context' && <small className={item.kind}>{item.text}</small>;
    case 'turn_end':
      return (
        item.status !== 'completed' && (
          <p className={item.error ? 'problem' : 'note'}>{item.error?.message ?? 'Stopped.'}</p>
        )
      );
  }
});

function Prompt({ id, text }: PromptItem): ReactNode {
  const [isEditing, setEditing] = useState(false);
  if (isEditing) return <Editor id={id} text={text} onCancel={() => setEditing(false)} />;
  return (
    <div className="prompt">
      <p>{text}</p>
      <button type="button" onClick={() => setEditing(true)}>
        Edit
      </button>
    </div>
  );
}

function ToolCall({ id, name, status, detail, output }: ToolCallItem): ReactNode {
  const questions = detail.type === 'question' ? detail.questions : [];
  return (
    <div className={`tool ${status}`}>
      <small className="status">{status}</small> <b>{name}</b> <code>{detail.subject}</code>
      {detail.type === 'edit' && <Html html={detail.files.map(({ diff }) => diffHtml(diff)).join('')} />}
      {detail.type === 'edit' && detail.files[0]?.change === 'write' && (
        <small>This is the file's whole content.</small>
      )}
      {detail.type === 'plan' && <Html className="markdown" html={markdownHtml(detail.plan)} />}
      {questions.map(({ question, answer }) => answer && <p key={question}>{answer}</p>)}
      {output && (status === 'failed' || (detail.type === 'command' && status === 'succeeded')) && <pre>{output}</pre>}
      {status === 'asking' && detail.otherInput && <pre>{JSON.stringify(detail.otherInput, null, 2)}</pre>}
      {status === 'asking' && <Answer id={id} questions={questions} />}
    </div>
  );
}

function Html({ className, html }: { className?: string; html: string }): ReactNode {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: markdownHtml and diffHtml escape what the model wrote.
  return <div className={className} dangerouslySetInnerHTML={{ __html: html }} />;
}
