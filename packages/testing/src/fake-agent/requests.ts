import type { JsonObject } from '@activecli/events';
import type { ConnectionHost, DetailedCall } from '@activecli/session';
import { type CallOrigin, type EventBuilder, PermissionRequests } from '@activecli/session/adapter';

/** The host's answer to a request. */
type Answer = { readonly requestId: string } & (
  | { readonly isApproved: true; readonly input?: JsonObject }
  | { readonly isApproved: false; readonly reason: string }
);

/** The kit's requests, for calls that are judged already and must reach the host. */
export class Requests extends PermissionRequests {
  readonly #host: ConnectionHost;

  constructor(host: ConnectionHost, events: EventBuilder) {
    super({ ...host, judge: async () => ({ action: 'ask' }) }, events, []);
    this.#host = host;
  }

  ask(call: DetailedCall & { readonly toolUseId: string }, origin: CallOrigin): Promise<Answer> {
    const { toolUseId: requestId, toolName, input, detail } = call;
    return new Promise((resolve) =>
      this.decide({
        entry: { type: 'permission_request', requestId, toolName, input },
        requestId,
        call,
        detail,
        origin,
        approval: { requestId, isApproved: true },
        approvalWith: (changed) => ({ requestId, isApproved: true, input: changed }),
        denial: (reason) => ({ requestId, isApproved: false, reason }),
        onAnswer: (answer, modeAfterPlan) => {
          if (modeAfterPlan) this.#host.reportMode(modeAfterPlan);
          resolve(answer as Answer);
        },
      }),
    );
  }
}
