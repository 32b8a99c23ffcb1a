// Compiled by `typecheck`, and never run: our types must fit those of the protocol's own SDK.
import type * as acp from '@agentclientprotocol/sdk';
import { decidePermission, TOOL_CATEGORIES, type ToolKind } from '../src/index.js';

export const answer = (request: acp.RequestPermissionRequest): acp.RequestPermissionResponse => ({
  outcome: decidePermission(request, 'acceptEdits'),
});

export const hasEveryKind: Readonly<Record<acp.ToolKind, string>> = TOOL_CATEGORIES;

export const hasNoOtherKind = (kind: ToolKind): acp.ToolKind => kind;
