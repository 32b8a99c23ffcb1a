import { expect, it } from 'vitest';
import { lowestOf, PACKAGES } from './workspace.mjs';

// The check of the packages runs the conformance suite on the lowest vitest.
const peers = PACKAGES.flatMap(({ manifest }) =>
  Object.entries(manifest.peerDependencies ?? {}).flatMap(([peer, range]) =>
    peer === 'vitest' ? [] : { manifest, peer, lowest: lowestOf(range) },
  ),
);

it.each(peers)('tests the lowest $peer that its peer range admits', ({ manifest, peer, lowest }) => {
  const { [peer]: tested, [`${peer}-lowest`]: alias } = manifest.devDependencies;

  expect(alias?.replace(`npm:${peer}@`, '') ?? tested).toBe(lowest);
});
