import type {
  ModeUpdate,
  NoticeItem,
  PlanItem,
  PromptItem,
  TaskItem,
  TextItem,
  ToolCallItem,
  ToolCallUpdate,
  TurnEndItem,
  UsageUpdate,
} from '@activecli/events';

/**
 * Updates in the strict order that other protocols demand. A text block goes from `text_start` to `text_end`. A call
 * goes from `call_start` through `call_input` to `call_end`. Each of those comes once, unless `erased` comes in place
 * of the end. A text block can also be erased after its end.
 */
export type Step =
  | { readonly type: 'text_start' | 'text_end'; readonly item: TextItem }
  | { readonly type: 'text_delta'; readonly item: TextItem; readonly delta: string }
  | { readonly type: 'call_start' | 'call_input' | 'call_asking' | 'call_answered'; readonly item: ToolCallItem }
  | { readonly type: 'call_delta'; readonly item: ToolCallItem; readonly delta: string }
  | { readonly type: 'call_end'; readonly item: ToolCallItem; readonly permission: Permission }
  | { readonly type: 'erased'; readonly item: TextItem | ToolCallItem; readonly wasOpen: boolean }
  | { readonly type: 'item'; readonly item: PromptItem | PlanItem | TaskItem | NoticeItem | TurnEndItem }
  | UsageUpdate
  | ModeUpdate;

/** How a call's permission was settled, if the updates say. */
export type Permission = ToolCallUpdate['permission'];

/** What to say of a call that gave no output. */
export function outputOf({ output, status }: ToolCallItem): string {
  if (output || status === 'succeeded') return output ?? '';
  if (status === 'denied') return 'The call was denied.';
  return status === 'failed' ? 'The call failed.' : 'The call had not finished when its turn ended.';
}
