import { AbstractEvent } from './abstract-event.js';

/** Any entry that is not an assistant, system, result or control request entry. It arrives whole in `raw`. */
export class GenericEvent extends AbstractEvent {}
