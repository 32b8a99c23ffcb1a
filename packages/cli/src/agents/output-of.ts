import { ActiveCliError, type Adapter, Command, type SpawnOptionsInit } from '@activecli/session';

const MOST_LINES = 1000;

/**
 * What a program prints before it exits with 0. It runs as an agent that never gets past its handshake, so that it has a
 * deadline, and all that it starts is ended with it.
 */
export async function outputOf(
  executable: string,
  args: readonly string[],
  options: Pick<SpawnOptionsInit, 'workingDirectory' | 'requestTimeoutMs'>,
): Promise<string> {
  const never = (): Promise<never> => new Promise(() => {});
  const adapter: Adapter = {
    name: executable,
    protectedPaths: [],
    launch: () => ({ executable, args }),
    connect: () => ({
      handshake: never,
      prompt: never,
      requestIdOf: () => null,
      receive() {},
      respond() {},
    }),
  };
  const lines: string[] = [];
  const command = new Command(adapter, {
    ...options,
    maxLineBytes: 64 * 1024,
    tap: (direction, line) => void (direction === 'received' && lines.length < MOST_LINES && lines.push(line)),
  });
  try {
    await command.start();
  } catch (error) {
    if (!(error instanceof ActiveCliError) || error.exitCode !== 0) throw error;
  } finally {
    await command.stop();
  }
  return lines.join('\n');
}
