// Type-checks each TypeScript block in the docs as a module of its own, and follows each link to a file.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { conclude, examplesIn, files, ROOT, read } from './workspace.mjs';

const pages = files('*.md', ':!api', ':!.changeset');

// The e2e package depends on every other, so imports resolve there as they would for a user.
const examples = new Map(
  pages
    .flatMap((page) => examplesIn(page).map((example) => ({ page, ...example })))
    .map((example, index) => [join(ROOT, `packages/e2e/example-${index}.mts`), example]),
);

function typeProblems() {
  const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(read('tsconfig.base.json')).compilerOptions, ROOT);
  Object.assign(options, { noUnusedLocals: false, noUnusedParameters: false });
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => examples.get(path)?.code ?? ts.sys.readFile(path);
  return ts.getPreEmitDiagnostics(ts.createProgram([...examples.keys()], options, host)).map((diagnostic) => {
    const { file, start, messageText } = diagnostic;
    const example = examples.get(file?.fileName);
    const place = example && `${example.page}:${example.line + file.getLineAndCharacterOfPosition(start).line + 1}`;
    return `${place ?? file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
}

function brokenLinks(page) {
  return [...read(page).matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)]
    .filter(([, target]) => !existsSync(join(ROOT, page, '..', target)))
    .map(([, target]) => `${page} links to ${target}, which does not exist.`);
}

conclude(
  [...typeProblems(), ...pages.flatMap(brokenLinks)],
  `${examples.size} examples in ${pages.length} pages compile.`,
);
