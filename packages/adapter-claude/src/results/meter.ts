import type { JsonObject } from '@activecli/events';
import { asNumber, asObject, EventParser } from '@activecli/events/wire';
import type { HookServer } from '../hooks/hook-server.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { StreamWatch } from './stream-watch.js';

/** How a release that names no basis for its prices tells of a guess. */
const GUESS = /usage of unknown models/;

/**
 * Follows the CLI's running totals for a host's `price` or `budget`. Only they have the output of a reply that is not
 * streamed, and the calls of a compaction or a tool. Each new reading is emitted, for the decoder.
 */
export class Meter {
  readonly #cli: RunningCli;
  readonly #stream = new StreamWatch();
  /** As last read. They start again with `/clear`. */
  #totalUsd = 0;
  #spentUsd = 0;
  #readings = 0;
  /** The totals by model as the process began. */
  #atStart: JsonObject = {};
  #isGuessed = false;
  #namesBasis = true;
  #emitted = '';

  constructor(cli: RunningCli, hooks: HookServer) {
    this.#cli = cli;
    if (!cli.plan.isMetered) return;
    const read = (): Promise<JsonObject> => this.#readOrFail().then(() => ({}));
    hooks.register('SubagentStop', read);
    hooks.register('PostToolUse', read, 'WebFetch|WebSearch');
  }

  /** Learns what a resumed conversation had spent before. */
  async start(): Promise<void> {
    if (this.#cli.plan.isMetered) await this.#read();
  }

  /** What this process has spent; `null` if it ends before it tells, or once the CLI has guessed a price. */
  async cost(): Promise<number | null> {
    const { control } = this.#cli;
    const before = this.#readings;
    await Promise.race([this.#read(), control.closed]);
    if (this.#readings === before) return null;
    if (!this.#namesBasis && !this.#isGuessed) {
      const summary = await Promise.race([control.request('get_session_cost'), control.closed]);
      this.#isGuessed ||= GUESS.test(String(summary?.text));
    }
    return this.#isGuessed ? null : this.#spentUsd;
  }

  /** Has a model call charged before its tool call is judged. */
  async beforeHook({ hook_event_name, agent_id, tool_use_id }: JsonObject): Promise<void> {
    const { claude, plan } = this.#cli;
    if (!plan.isMetered || hook_event_name !== 'PreToolUse') return;
    const isStreamed = agent_id === undefined && claude.textDeltas !== false;
    await (isStreamed ? this.#stream.replyEnded(tool_use_id) : this.#readOrFail());
  }

  onLine(line: JsonObject): void {
    if (!this.#cli.plan.isMetered) return;
    if (!line.parent_tool_use_id) this.#stream.add(line);
    if (line.subtype === 'compact_boundary') void this.#readOrFail();
    if (line.type !== 'result') return;
    // A result may have been held back past a later reading. That of a `/clear` has no model call.
    const isStale = line.num_turns !== 0 && Number(line.total_cost_usd) < this.#totalUsd;
    if (!isStale) this.#note(line.total_cost_usd, asObject(line.modelUsage));
  }

  /** A process whose spending can't be followed must not go on. */
  #readOrFail(): Promise<unknown> {
    return this.#read().catch(this.#cli.host.fail);
  }

  #read(): Promise<JsonObject> {
    // Otherwise a subscriber's CLI reads all their recent transcripts for it.
    return this.#cli.control.request('get_usage', { skip_behaviors: true }, (body, line) => {
      const { total_cost_usd, model_usage } = asObject(body.session);
      const byModel = asObject(model_usage);
      if (this.#emitted === '') [this.#totalUsd, this.#atStart] = [asNumber(total_cost_usd) ?? 0, byModel];
      this.#note(total_cost_usd, byModel);
      if (this.#emitted === JSON.stringify(byModel)) return;
      this.#emitted = JSON.stringify(byModel);
      this.#cli.host.emit(new EventParser().classify(line));
    });
  }

  #note(total: unknown, byModel: JsonObject): void {
    const totalUsd = asNumber(total) ?? this.#totalUsd;
    this.#readings++;
    this.#spentUsd += totalUsd < this.#totalUsd ? totalUsd : totalUsd - this.#totalUsd;
    this.#totalUsd = totalUsd;
    for (const [model, usage] of Object.entries(byModel)) {
      const { costBasis, costUSD } = asObject(usage);
      if (costUSD === asObject(this.#atStart[model]).costUSD) continue;
      this.#namesBasis = costBasis !== undefined;
      this.#isGuessed ||= costBasis === 'unknown';
    }
  }
}
