import type { ClaudeAdapterOptions } from '@activecli/adapter-claude';
import { script } from '@activecli/testing';
import { createWidgetRuntime, type ToolDecision, type WidgetRuntimeOptions } from '@activecli/widget-policy/node';
import { onTestFinished } from 'vitest';
import { claudeWorld } from '../support/claude.js';

/** The real CLI under a policy, with the audit log that it leaves. */
export async function policyWorld(setup?: Parameters<typeof claudeWorld>[0]) {
  const world = await claudeWorld(setup);
  const decisions: ToolDecision[] = [];
  return {
    ...world,
    decisions,
    /** Empties the audit log, and returns it as lines such as `Bash cancel`. */
    takeLog: () => decisions.splice(0).map(({ toolName, action }) => `${toolName} ${action}`),
    runtime(more: WidgetRuntimeOptions = {}, claude: ClaudeAdapterOptions = {}) {
      const runtime = createWidgetRuntime(world.adapter(claude), {
        ...world.options,
        onDecision: (decision) => decisions.push(decision),
        ...more,
        env: { ...world.options.env, ...more.env },
      });
      onTestFinished(() => runtime.stop());
      const play = (steps, permissionMode?, permissionPolicy?) =>
        runtime.run({ prompt: script(steps), permissionMode, permissionPolicy });
      return Object.assign(runtime, { play });
    },
  };
}
