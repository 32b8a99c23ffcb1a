import { expect, it } from 'vitest';
import { execSpawner, fileStore, postgresStore, sshSpawner } from '../src/index.js';

it.each([
  [() => sshSpawner('build-7'), 'must be an object'],
  [() => sshSpawner({}), 'needs a host'],
  [() => sshSpawner({ host: '-oProxyCommand=true' }), 'does not start with "-"'],
  [() => sshSpawner({ host: 'a', port: '22' }), 'port must be a whole number'],
  [() => sshSpawner({ host: 'a', hostname: 'b' }), 'no option "hostname"'],
  [() => execSpawner('podman exec -i box'), 'must be an array'],
  [() => execSpawner([]), 'must be an array'],
  [() => execSpawner(['podman', 'exec', '-i', undefined]), 'must be an array of strings'],
  [() => execSpawner(['podman'], { linkTimeoutMs: 0 }), 'linkTimeoutMs must be a number from 1000'],
  [() => execSpawner(['podman'], { timeoutMs: 5000 }), 'no option "timeoutMs"'],
  [() => execSpawner(['podman'], null), 'must be an object'],
  [() => fileStore({ folder: 'store' }), 'needs the path of a folder'],
  [() => postgresStore({ connectionString: 'postgres:///app' }), 'needs a pg Pool'],
])('%s is refused at once', (create, text) => {
  expect(create).toThrow(expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining(text) }));
});
