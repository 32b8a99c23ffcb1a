import { call } from '@activecli/example-shared/client';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { MODES, type Status } from '../messages.js';
import { Problem, submitOnEnter } from './form.js';

/** The message box, the mode, and the Stop and Send buttons. */
export function Composer({ status, onSend }: { status: Status; onSend(): void }): ReactNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  const isBusy = status.state !== 'idle' && status.state !== 'stopped';
  const attempt = (request: Promise<void>, onFailure?: () => void): void => {
    setProblem('');
    request.catch((error: Error) => {
      setProblem(error.message);
      onFailure?.();
    });
    // Stop is about to be disabled, and would drop the focus.
    if (document.activeElement?.matches('button:focus-visible')) document.getElementById('message')?.focus();
  };
  // The box is emptied at once, so that the next message can be typed. One that is not taken comes back.
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (text.trim() === '') return;
    setText('');
    onSend();
    attempt(call('POST', 'send', { text }), () => setText((since) => [text, since].filter(Boolean).join('\n')));
  };
  return (
    <form onSubmit={submit}>
      <Problem text={problem} />
      <textarea
        id="message"
        aria-label="Message"
        placeholder="Message"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={submitOnEnter}
      />
      <select
        aria-label="Mode"
        value={status.mode}
        onChange={({ target }) => attempt(call('PUT', 'mode', { mode: target.value }))}
      >
        {Object.entries(MODES).map(([mode, label]) => (
          <option key={mode} value={mode}>
            {label}
          </option>
        ))}
      </select>
      <button type="button" disabled={!isBusy} onClick={() => attempt(call('POST', 'stop'))}>
        Stop
      </button>
      <button type="submit" className="primary">
        {isBusy && status.canSteer ? 'Steer' : 'Send'}
      </button>
    </form>
  );
}
