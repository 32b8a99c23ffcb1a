// Fails on a public member with no comment, or a broken link in one. With --write, also writes the reference.
import { join } from 'node:path';
import { Application, LogLevel } from 'typedoc';
import { conclude, entryPoints, PACKAGES, ROOT } from './workspace.mjs';

const names = new Map(PACKAGES.flatMap(entryPoints).map(({ specifier, types }) => [types, specifier]));
const app = await Application.bootstrapWithPlugins({
  name: 'ActiveCli',
  entryPoints: [...names.keys()],
  tsconfig: join(ROOT, '.ci/tsconfig.reference.json'),
  readme: 'none',
  disableSources: true,
  excludeExternals: true,
  externalPattern: ['**/node_modules/**'],
  logLevel: LogLevel.Warn,
  packagesRequiringDocumentation: PACKAGES.map(({ manifest }) => manifest.name),
  validation: { notDocumented: true, invalidLink: true, notExported: false },
});
const project = await app.convert();
if (project === undefined) process.exit(1);
for (const module of project.children) module.name = names.get(project.getSymbolIdFromReflection(module).fileName);
app.validate(project);
if (process.argv.includes('--write')) await app.generateDocs(project, join(ROOT, 'reference'));

const problems = app.logger.hasWarnings() || app.logger.hasErrors() ? ['TypeDoc has the complaints above.'] : [];
conclude(problems, `Every public member of ${names.size} entry points has a comment.`);
