import type { JsonObject } from '@activecli/events';
import type { ConnectionHost } from '@activecli/session';
import { installedVersion } from '../installation.js';
import { type LaunchPlan, planLaunch } from '../launch-plan.js';
import type { ClaudeAdapterOptions } from '../options.js';
import { outputSchemaFor } from '../output-schema.js';
import { ClaudeVersion } from '../versions.js';
import { type Findings, findingsOf } from '../workspace/inspect.js';
import { ControlChannel } from './control-channel.js';

/** What all the parts of a connection know of its process. */
export class RunningCli {
  readonly claude: ClaudeAdapterOptions;
  readonly host: ConnectionHost;
  readonly plan: LaunchPlan;
  readonly findings: Findings | undefined;
  readonly control: ControlChannel;
  /** The JSON Schema of every turn's structured output, which a running CLI can't change. */
  readonly outputSchema: JsonObject | undefined;
  /** The release that the CLI's files name, which is known before the handshake. */
  readonly installed: ClaudeVersion;
  /** The reply to `initialize`, once it has come. */
  handshakeReply: JsonObject = {};
  /** Known from the handshake on. */
  version: ClaudeVersion = new ClaudeVersion(null);

  constructor(claude: ClaudeAdapterOptions, host: ConnectionHost) {
    this.claude = claude;
    this.host = host;
    this.plan = planLaunch(claude, host.options, host.context);
    this.findings = findingsOf(host.context);
    this.outputSchema = outputSchemaFor(claude, host.context.prompt);
    this.installed = installedVersion(claude, host.options);
    this.control = new ControlChannel(host);
  }
}
