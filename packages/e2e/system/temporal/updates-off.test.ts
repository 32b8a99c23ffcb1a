import { expect, test, vi } from 'vitest';
import { useTemporal } from './cluster.js';

const setUp = useTemporal(['--dynamic-config-value', 'frontend.enableUpdateWorkflowExecution=false']);

test('with updates turned off, a turn fails before anything is prepared, and says why', async () => {
  const { conversation, startWorker } = setUp();
  const prepare = vi.fn();
  await startWorker(prepare);

  const failure = { code: 'request_failed', message: expect.stringContaining('disabled') };
  await expect((await conversation.send('hello')).result()).rejects.toMatchObject(failure);
  expect(prepare).not.toHaveBeenCalled();
});
