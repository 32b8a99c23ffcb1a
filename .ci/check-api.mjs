// Compares each entry point's public types with its report in api/. With --update, writes the reports instead.
// A report is no promise: it is there so that a change of the types is seen and meant.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { conclude, entryPoints, PACKAGES, ROOT, read } from './workspace.mjs';

const isUpdate = process.argv.includes('--update');

const ADVICE =
  'If that is meant, run `npm run api`. A program that follows the user docs must keep working, unless users gain ' +
  'from the break and a changeset gives its upgrade step. What no doc shows may change freely.';

function check({ specifier, types }, folder) {
  const reportFileName = `${specifier.split('/').slice(1).join('.')}.api.md`;
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: join(ROOT, 'tsconfig.base.json'), files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName,
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: join(tmpdir(), 'activecli-api'),
        includeForgottenExports: true,
      },
    },
  });
  const messageCallback = (message) => {
    message.handled = true;
  };
  const { apiReportChanged } = Extractor.invoke(config, { localBuild: isUpdate, messageCallback });
  if (apiReportChanged && !isUpdate) {
    return [`The public types of ${specifier} changed. ${ADVICE}`];
  }
  const undocumented = read(`api/${reportFileName}`).matchAll(/^\/\/ @public.*\(undocumented\)\n(export .*)/gm);
  return [...undocumented].map(([, declaration]) => `${specifier} has no TSDoc comment for: ${declaration}`);
}

conclude(
  PACKAGES.flatMap((owner) => entryPoints(owner).flatMap((entry) => check(entry, join(ROOT, 'packages', owner.name)))),
  'The reports in api/ are current, and every export has a comment.',
);
