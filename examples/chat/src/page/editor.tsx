import { call } from '@activecli/example-shared/client';
import { type ReactNode, useEffect, useState } from 'react';
import { Form, submitOnEnter } from './form.js';

/** Replaces a message and all after it. It first says what that will not undo. */
export function Editor({ id, text, onCancel }: { id: string; text: string; onCancel(): void }): ReactNode {
  const [staying, setStaying] = useState<readonly string[]>([]);
  useEffect(() => preview(id, setStaying), [id]);
  const send = (data: FormData): Promise<void> =>
    call('POST', 'edit', { id, text: data.get('text'), accepted: staying }).catch((error) => {
      // The agent may have done more since the list was made.
      preview(id, setStaying);
      throw error;
    });
  return (
    <Form send={send}>
      <textarea name="text" aria-label="Edited message" defaultValue={text} onKeyDown={submitOnEnter} ref={focus} />
      {staying.length > 0 && (
        <div className="staying" role="alert" ref={revealForm}>
          This will not be undone:
          <ul>
            {staying.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
        </div>
      )}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      <button type="submit" className="primary">
        Undo to here and send
      </button>
    </Form>
  );
}

/** A failure is shown when the edit is sent, which asks again. */
function preview(id: string, show: (staying: readonly string[]) => void): void {
  call<string[]>('POST', 'preview', { id }).then(show, () => show([]));
}

/** The list makes the form taller. */
function revealForm(element: HTMLElement | null): void {
  element?.closest('form')?.scrollIntoView({ block: 'nearest' });
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}
