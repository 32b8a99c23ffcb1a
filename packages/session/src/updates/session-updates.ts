import type { ModeUpdate, PromptUpdate, TurnEndUpdate, TurnError } from '@activecli/events';
import { ActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { Prompt } from '../turns/prompt.js';
import type { TurnEnding } from '../turns/turn-result.js';

export function promptUpdate({ id, text, images }: Prompt): PromptUpdate {
  return { type: 'prompt', id, text, time: Date.now(), ...(images.length > 0 && { imageCount: images.length }) };
}

export function modeUpdate(mode: PermissionMode | null): ModeUpdate {
  return { type: 'mode', mode: (mode?.name ?? null) as ModeUpdate['mode'], time: Date.now() };
}

/** @param promptId - Left out for a turn that no prompt began. */
export function turnEndUpdate(ending: TurnEnding, promptId?: string): TurnEndUpdate {
  const [usage, costUsd] =
    ending instanceof ActiveCliError
      ? [ending.result?.usage, ending.result?.turnCostUsd]
      : [ending.usage, ending.costUsd];
  return {
    type: 'turn_end',
    ...(promptId === undefined ? { id: crypto.randomUUID() } : { id: `${promptId}:end`, promptId }),
    time: Date.now(),
    ...(ending instanceof ActiveCliError
      ? { status: 'failed', error: toTurnError(ending) }
      : { status: ending.status }),
    ...(usage && { usage }),
    ...(typeof costUsd === 'number' && { costUsd }),
  };
}

function toTurnError({ code, message, result, apiFailure }: ActiveCliError): TurnError {
  const reason = result?.endReason;
  const isFailure = reason !== undefined && reason !== 'completed' && reason !== 'interrupted';
  return { code, message, ...(isFailure && { reason }), ...(apiFailure && { apiFailure }) };
}
