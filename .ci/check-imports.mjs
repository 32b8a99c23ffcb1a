// Packages import each other in one direction only, in source, tests and manifests alike.
import { join } from 'node:path';
import ts from 'typescript';
import { conclude, files, PACKAGES, read } from './workspace.mjs';

/** What each package may import directly. What those may import, it may too. */
const ARROWS = {
  events: [],
  session: ['events'],
  'adapter-claude': ['session'],
  'adapter-codex': ['session'],
  'widget-policy': ['session'],
  'adapter-acp': ['widget-policy'],
  testing: ['session'],
  interop: ['events'],
  remote: ['session'],
  temporal: ['remote'],
  cli: ['adapter-claude', 'adapter-codex', 'adapter-acp'],
};

const reachableFrom = (name) => [name, ...(ARROWS[name] ?? []).flatMap(reachableFrom)];

const problems = PACKAGES.flatMap(({ name, manifest }) => {
  const folder = `packages/${name}/`;
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies, ...manifest.peerDependencies });
  const imported = files(`${folder}*.ts`, `${folder}*.js`, `${folder}*.mjs`).flatMap((file) =>
    ts.preProcessFile(read(file)).importedFiles.map(({ fileName }) => [file, fileName]),
  );
  const isForbidden = ([file, specifier]) =>
    specifier.startsWith('.')
      ? !join(file, '..', specifier).startsWith(folder)
      : specifier.startsWith('@activecli/') && !reachableFrom(name).includes(specifier.split('/')[1]);
  return [...declared.map((dependency) => [`${folder}package.json`, dependency]), ...imported]
    .filter(isForbidden)
    .map(([file, specifier]) => `${file} may not import ${specifier}. See docs/architecture.md.`);
});

conclude(problems, `${PACKAGES.length} packages follow the arrows.`);
