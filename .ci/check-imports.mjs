// Imports run one way: between packages, between the folders of events and session, and between the files of each src/.
import { basename, join } from 'node:path';
import { circlesIn, folderOrderIn, graphOf, orderProblemsIn, specifiersIn } from './import-rules.mjs';
import { conclude, entryPoints, files, PACKAGES, read } from './workspace.mjs';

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
  cli: ['adapter-claude', 'adapter-codex', 'adapter-acp', 'interop'],
};

/** The packages whose folders have an order, which docs/architecture.md gives. */
const ORDERED = ['events', 'session'];

const reachableFrom = (name) => [name, ...(ARROWS[name] ?? []).flatMap(reachableFrom)];

const isSharedBuildStep = (file, specifier) => file.endsWith('tsup.config.ts') && specifier === '../../tsup.plugins.js';

/** Source, tests and the manifest alike. */
function problemsBetweenPackages({ name, manifest }) {
  const folder = `packages/${name}/`;
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies, ...manifest.peerDependencies });
  const imported = files(`${folder}*.ts`, `${folder}*.js`, `${folder}*.mjs`).flatMap((file) =>
    specifiersIn(read(file)).map((specifier) => [file, specifier]),
  );
  const isForbidden = ([file, specifier]) =>
    specifier.startsWith('.')
      ? !join(file, '..', specifier).startsWith(folder) && !isSharedBuildStep(file, specifier)
      : specifier.startsWith('@activecli/') && !reachableFrom(name).includes(specifier.split('/')[1]);
  return [...declared.map((dependency) => [`${folder}package.json`, dependency]), ...imported]
    .filter(isForbidden)
    .map(([file, specifier]) => `${file} may not import ${specifier}. See docs/architecture.md.`);
}

function problemsInSource({ name, manifest }) {
  const source = `packages/${name}/src/`;
  const graph = graphOf(
    Object.fromEntries(files(`${source}*.ts`).map((file) => [file.slice(source.length), read(file)])),
  );
  const circles = circlesIn(graph).map((circle) => `${source} has a circle: ${circle}`);
  if (!ORDERED.includes(name)) return circles;
  const entries = entryPoints({ name, manifest }).map(({ types }) => basename(types).replace('.d.ts', '.ts'));
  const problems = orderProblemsIn(graph, folderOrderIn(read('docs/architecture.md'), name), entries);
  return [...circles, ...problems.map((problem) => `${source}${problem}. See docs/architecture.md.`)];
}

conclude(
  [...PACKAGES.flatMap(problemsBetweenPackages), ...PACKAGES.flatMap(problemsInSource)],
  `${PACKAGES.length} packages follow the arrows, with no circle of files. The folders of ${ORDERED.join(' and ')} keep their order.`,
);
