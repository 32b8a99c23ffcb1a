import type { Question, ToolDetail } from '@activecli/events';
import { call } from '@activecli/example-shared/client';
import type { FormEvent, ReactNode } from 'react';
import { MODES } from '../messages.js';
import { Form } from './form.js';

/** Approves or denies a tool call. The approval of a question carries the answers, and that of a plan the next mode. */
export function Answer({ id, detail }: { id: string; detail: ToolDetail }): ReactNode {
  const questions = detail.type === 'question' ? detail.questions : [];
  const send = (data: FormData): Promise<void> => {
    const answers = questions.map((_, index) => data.getAll(String(index)));
    return call('POST', 'answer', { id, isAllowed: data.has('allow'), answers, mode: data.get('mode') });
  };
  return (
    <Form send={send}>
      {questions.map((asked, index) => (
        <Choices key={asked.question} name={String(index)} {...asked} />
      ))}
      {detail.type === 'plan' && (
        <p>
          <label htmlFor={`${id}:mode`}>Mode after the plan</label>{' '}
          <select id={`${id}:mode`} name="mode">
            <option value="ask_before_edit">{MODES.ask_before_edit}</option>
            <option value="auto_edit">{MODES.auto_edit}</option>
          </select>
        </p>
      )}
      <button type="submit" name="allow" className="primary">
        {questions.length > 0 ? 'Answer' : 'Approve'}
      </button>
      <button type="submit">Deny</button>
    </Form>
  );
}

function Choices({ name, question, options, multiSelect }: Question & { name: string }): ReactNode {
  return (
    <fieldset onInput={multiSelect ? undefined : keepOnlyLatest}>
      <legend>{question}</legend>
      {options.map(({ label, description }) => (
        <label key={label}>
          <input type={multiSelect ? 'checkbox' : 'radio'} name={name} value={label} /> {label}{' '}
          <small>{description}</small>
        </label>
      ))}
      <input name={name} aria-label="Your own answer" placeholder="Your own answer" />
    </fieldset>
  );
}

/** A choice takes the place of the user's own words, and the other way round. */
function keepOnlyLatest({ currentTarget, target }: FormEvent<HTMLFieldSetElement>): void {
  for (const input of currentTarget.querySelectorAll('input')) {
    if (input === target) continue;
    if (input.type === 'radio') input.checked = false;
    else input.value = '';
  }
}
