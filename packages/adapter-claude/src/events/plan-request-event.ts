import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, PermissionRequestEvent } from '@activecli/events/wire';
import type { PermissionMode } from '@activecli/session';
import { checkMode } from '@activecli/session/adapter';
import { flags } from '../permission-flag.js';

/** Claude Code's request whose `detail` is a `plan`. */
export class PlanRequestEvent extends PermissionRequestEvent {
  /** Whether an entry is of this class. */
  static override matches(raw: JsonObject): boolean {
    return PermissionRequestEvent.matches(raw) && asObject(raw.request).tool_name === 'ExitPlanMode';
  }

  /** The same as `detail.plan`. */
  get plan(): string {
    const { detail } = this;
    return detail.type === 'plan' ? detail.plan : '';
  }

  /** `BYPASS` needs a new process, so unless this one started in it, the rest of the turn runs in `ASK_BEFORE_EDIT`. */
  override approveInto(mode: string | { readonly name: string }): Record<string, unknown> {
    return withModes(this.approve(), [checkMode(mode)]);
  }
}

/** The same answer, made to set these modes in order, in place of any that it set. */
export function withModes(answer: JsonObject, modes: readonly PermissionMode[]): Record<string, unknown> {
  const decision = decisionOf(answer);
  const updatedPermissions = [
    ...asObjects(decision.updatedPermissions).filter(({ type }) => type !== 'setMode'),
    ...modes.map((mode) => ({ type: 'setMode', mode: flags.forMode(mode), destination: 'session' })),
  ];
  return { ...answer, response: { ...asObject(answer.response), response: { ...decision, updatedPermissions } } };
}

/** The mode that an answer sets, if any. */
export function modeOf(answer: JsonObject): PermissionMode | null {
  const update = asObjects(decisionOf(answer).updatedPermissions).findLast(({ type }) => type === 'setMode');
  return flags.toMode(asString(update?.mode));
}

export function decisionOf(answer: JsonObject): JsonObject {
  return asObject(asObject(answer.response).response);
}
