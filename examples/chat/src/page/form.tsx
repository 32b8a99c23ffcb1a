import { type KeyboardEvent, type ReactNode, type SubmitEvent, useRef, useState } from 'react';

/** A form in the conversation. It sends one request at a time. After a failure it shows the reason, and keeps what was typed. */
export function Form(props: { send(data: FormData): Promise<unknown>; children: ReactNode }): ReactNode {
  const [problem, setProblem] = useState('');
  const isSending = useRef(false);
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    setProblem('');
    const data = new FormData(event.currentTarget, event.nativeEvent.submitter);
    await props.send(data).catch((error: Error) => setProblem(error.message));
    isSending.current = false;
  };
  // The second click of two must not land on the next request's button.
  return (
    <form ref={attend} onSubmit={submit} onClickCapture={(event) => event.detail > 1 && event.preventDefault()}>
      {props.children}
      <Problem text={problem} />
    </form>
  );
}

export function Problem({ text }: { text: string }): ReactNode {
  return (
    text && (
      <p className="problem" role="alert" ref={reveal}>
        {text}
      </p>
    )
  );
}

export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  // While an input method is composing, Enter picks a character.
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Brings a new form into view. As it goes, the focus moves to the message box, unless that would raise a phone's keyboard. */
function attend(form: HTMLFormElement): () => void {
  reveal(form);
  return (): void => {
    const selector = matchMedia('(pointer: coarse)').matches ? ':focus-visible' : ':focus';
    if (form.querySelector(selector) !== null) document.getElementById('message')?.focus();
  };
}
