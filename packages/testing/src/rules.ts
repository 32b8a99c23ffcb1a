import type { OptionRule } from '@activecli/session/adapter';

/** A test may give any text, an empty one or one with a NUL too. */
export const STRING: OptionRule = ['a string', (value) => typeof value === 'string'];

export const NUMBER: OptionRule = ['a number', (value) => typeof value === 'number'];

export const ARRAY: OptionRule = ['an array', Array.isArray];
