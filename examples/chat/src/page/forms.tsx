import type { Question } from '@activecli/events';
import { call } from '@activecli/example-shared/client';
import { type KeyboardEvent, type ReactNode, type SubmitEvent, useRef, useState } from 'react';

export function Composer({ isBusy }: { isBusy: boolean }): ReactNode {
  return (
    <Form route="send" bodyOf={(data) => ({ text: data.get('text') })}>
      <textarea name="text" aria-label="Message" placeholder="Message" required onKeyDown={submitOnEnter} />
      <button type="button" disabled={!isBusy} onClick={() => call('POST', 'stop')}>
        Stop
      </button>
      <button type="submit" className="primary">
        {isBusy ? 'Steer' : 'Send'}
      </button>
    </Form>
  );
}

export function Editor({ id, text, onCancel }: { id: string; text: string; onCancel(): void }): ReactNode {
  return (
    <Form route="send" bodyOf={(data) => ({ text: data.get('text'), replaces: id })}>
      <textarea
        name="text"
        aria-label="Edited message"
        defaultValue={text}
        required
        onKeyDown={submitOnEnter}
        ref={focus}
      />
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      <button type="submit" className="primary">
        Undo to here and send
      </button>
    </Form>
  );
}

/** Approves or denies a tool call. If the call is a question, the approval carries the answers. */
export function Answer({ id, questions }: { id: string; questions: readonly Question[] }): ReactNode {
  const bodyOf = (data: FormData): object => {
    const answers = questions.map(({ question }) => [question, data.getAll(question).filter(Boolean)]);
    return { id, isAllowed: data.has('allow'), answers: Object.fromEntries(answers) };
  };
  return (
    <Form route="answer" bodyOf={bodyOf}>
      {questions.map(({ question, options, multiSelect }) => (
        <fieldset key={question}>
          <legend>{question}</legend>
          {options.map(({ label, description }) => (
            <label key={label}>
              <input type={multiSelect ? 'checkbox' : 'radio'} name={question} value={label} /> {label}{' '}
              <small>{description}</small>
            </label>
          ))}
          <input name={question} aria-label="Your own answer" placeholder="Your own answer" />
        </fieldset>
      ))}
      <button type="submit" name="allow" className="primary">
        {questions.length > 0 ? 'Answer' : 'Approve'}
      </button>
      <button type="submit">Deny</button>
    </Form>
  );
}

/** Posts its fields, one request at a time. After a failure it shows the reason, and keeps what was typed. */
function Form(props: { route: string; bodyOf(data: FormData): object; children: ReactNode }): ReactNode {
  const [problem, setProblem] = useState('');
  const isSending = useRef(false);
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    if (isSending.current) return;
    isSending.current = true;
    setProblem('');
    const body = props.bodyOf(new FormData(form, event.nativeEvent.submitter));
    await call('POST', props.route, body).then(
      () => form.reset(),
      (error: Error) => setProblem(error.message),
    );
    isSending.current = false;
  };
  // The second click of two must not land on the next request's button.
  return (
    <form onSubmit={submit} onClickCapture={(event) => event.detail > 1 && event.preventDefault()}>
      {props.children}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  // While an input method is composing, Enter picks a character.
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}
