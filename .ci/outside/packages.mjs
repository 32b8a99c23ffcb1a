// Has each package that no guide covers do its main job from its tarball.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startScriptedAnthropicApi, startScriptedResponsesApi } from '../../packages/testing/dist/index.js';
import { PACKAGES, ROOT } from '../workspace.mjs';
import { newProject, pinned, run, runWithModel, tarball } from './projects.mjs';

const ADAPTERS = ['adapter-claude', 'adapter-codex', 'adapter-acp'];

export async function lintTarballs() {
  for (const { name } of PACKAGES) {
    await run(join(ROOT, '.ci'), ['node_modules/.bin/publint', 'run', tarball(name), '--strict']);
    await run(join(ROOT, '.ci'), ['node_modules/.bin/attw', tarball(name), '--profile', 'esm-only']);
  }
  return `publint and attw pass on ${PACKAGES.length} tarballs.`;
}

export async function tryCommandLine() {
  const project = await newProject('cli', ['events', 'session', 'widget-policy', ...ADAPTERS, 'interop', 'cli']);
  const bin = join(project, 'node_modules/.bin/activecli');
  assert.match(await runWithModel(startScriptedAnthropicApi, project, [bin, 'run', 'Hello']), /^ok\n/);
  assert.match(await runWithModel(startScriptedResponsesApi, project, [bin, 'run', '--agent=codex', 'Hello']), /^ok\n/);
  return 'The command line completes a turn on Claude Code and on Codex.';
}

export async function tryRemote() {
  const project = await newProject('remote', ['events', 'session', 'adapter-claude', 'remote']);
  const program = `
    import { ClaudeAdapter } from '@activecli/adapter-claude';
    import { execSpawner, fileStore } from '@activecli/remote';
    import { Command } from '@activecli/session';
    const store = fileStore('store');
    const command = new Command(new ClaudeAdapter(), { store, spawner: execSpawner(['env']), workingDirectory: process.cwd() });
    await command.send('The word is heron.');
    await command.stop();
    console.log(JSON.stringify(await store.load(command.sessionId)));`;
  writeFileSync(join(project, 'host.js'), program);
  assert.match(await runWithModel(startScriptedAnthropicApi, project, ['node', 'host.js']), /The word is heron/);
  return 'remote stores a turn that ran through its spawner.';
}

export async function tryInterop() {
  const project = await newProject(
    'interop',
    ['events', 'interop'],
    [pinned('@opentelemetry/api', 'packages/interop')],
  );
  const program = `
    import { toAgUiEvents } from '@activecli/interop/ag-ui';
    import { toUIMessageStream } from '@activecli/interop/ai-sdk';
    import { traceUpdates } from '@activecli/interop/otel';
    const updates = [{ type: 'text', id: 'a', text: 'Hi' }, { type: 'turn_end', id: 'b', status: 'completed' }];
    for await (const { delta } of toUIMessageStream(updates)) if (delta) console.log(delta);
    for await (const { delta } of toAgUiEvents(updates, { threadId: 't', runId: 'r' })) if (delta) console.log(delta);
    const startSpan = (name) => ({ setAttributes() {}, end: () => console.log(name) });
    await traceUpdates(updates, { tracer: { startSpan } });`;
  writeFileSync(join(project, 'bridges.js'), program);
  assert.equal(await run(project, ['node', 'bridges.js']), 'Hi\nHi\ninvoke_agent\n');
  return 'interop gives updates to each of its three libraries.';
}

export async function tryPrices() {
  const peer = pinned('@pydantic/genai-prices', 'packages/interop');
  const project = await newProject('prices', ['events', 'interop'], [peer]);
  const program = `
    import { summarize } from '@activecli/events';
    import { readLogFile } from '@activecli/events/node';
    import { listPrice } from '@activecli/interop/prices';
    console.log((await summarize(readLogFile('log.jsonl'), { price: listPrice })).estimatedCostUsd);`;
  const usage = { input_tokens: 100_000, output_tokens: 0 };
  const message = { id: 'a', model: 'claude-sonnet-4-5', content: [], usage };
  writeFileSync(join(project, 'log.jsonl'), JSON.stringify({ type: 'assistant', message }));
  writeFileSync(join(project, 'prices.js'), program);
  assert.equal(await run(project, ['node', 'prices.js']), '0.3\n');
  return 'interop prices a log, with only the peer that this needs.';
}

export async function tryTemporal() {
  const peers = ['client', 'workflow', 'activity'].map((name) => pinned(`@temporalio/${name}`, 'packages/temporal'));
  const packages = ['events', 'session', 'adapter-claude', 'remote', 'temporal'];
  const project = await newProject('temporal', packages, [
    ...peers,
    ...['worker', 'testing'].map((name) => peers[0].replace('client', name)),
  ]);
  const program = `
    import { ClaudeAdapter } from '@activecli/adapter-claude';
    import { fileStore } from '@activecli/remote';
    import { Conversation } from '@activecli/temporal';
    import { createActivities, workflowsPath } from '@activecli/temporal/worker';
    import { TestWorkflowEnvironment } from '@temporalio/testing';
    import { Worker } from '@temporalio/worker';
    const executable = { type: 'existing-path', path: process.argv[2] };
    const server = await TestWorkflowEnvironment.createLocal({ server: { executable } });
    try {
      const [store, taskQueue] = [fileStore('store'), 'agents'];
      const activities = createActivities({ store, setUp: () => ({ adapter: new ClaudeAdapter() }) });
      const worker = await Worker.create({ connection: server.nativeConnection, taskQueue, workflowsPath, activities });
      const turn = await new Conversation('a', { client: server.client, store, taskQueue }).send('Hello');
      console.log('The reply:', (await worker.runUntil(turn.result())).text);
    } finally {
      await server.teardown();
    }`;
  writeFileSync(join(project, 'worker.js'), program);
  const temporal = (await run(project, ['sh', '-c', 'command -v temporal'])).trim();
  assert.match(
    await runWithModel(startScriptedAnthropicApi, project, ['node', 'worker.js', temporal]),
    /^The reply: ok$/m,
  );
  return 'temporal runs a turn as an activity.';
}
