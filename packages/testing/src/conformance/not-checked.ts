import { lackOf } from './report.js';
import type { ConformanceSubject } from './subject.js';

/** Thrown by a check that can't be made on this subject. The test is reported as skipped, with the message. */
export class NotChecked extends Error {}

/** An optional field of the subject that a check can't do without. */
export function need<K extends keyof ConformanceSubject>(
  subject: ConformanceSubject,
  field: K,
): NonNullable<ConformanceSubject[K]> {
  const value = subject[field];
  if (value === undefined || value === null) throw new NotChecked(`the subject has ${lackOf(field)}`);
  return value;
}
