// Type-checks each TypeScript block in the docs, today's and the released ones, as a module of its own. Follows each link.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { BREAKS } from './released/breaks.mjs';
import { conclude, examplesIn, files, ROOT, read } from './workspace.mjs';

const RELEASED = '.ci/released/examples.md';
const RELEASED_SHA256 = '8a4e5aa54df6f80ff3fe43d6d87d69d254e968f73a27f527b43f43e4447b7e0b';

const pages = files('*.md', ':!api', ':!.changeset', `:!${RELEASED}`);
const releasedLines = read(RELEASED).split('\n');

// The e2e package depends on every other, so imports resolve there as they would for a user.
const examples = new Map(
  [...pages, RELEASED]
    .flatMap((page) => examplesIn(page).map((example) => ({ page, ...example })))
    .map((example, index) => [join(ROOT, `packages/e2e/example-${index}.mts`), example]),
);

/** Each error, with the heading of its example if that is a released one. */
function typeErrors() {
  const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(read('tsconfig.base.json')).compilerOptions, ROOT);
  Object.assign(options, { noUnusedLocals: false, noUnusedParameters: false });
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => examples.get(path)?.code ?? ts.sys.readFile(path);
  return ts.getPreEmitDiagnostics(ts.createProgram([...examples.keys()], options, host)).map((diagnostic) => {
    const { file, start, messageText } = diagnostic;
    const example = examples.get(file?.fileName);
    const place = example && `${example.page}:${example.line + file.getLineAndCharacterOfPosition(start).line + 1}`;
    const heading = example?.page === RELEASED ? releasedLines[example.line - 3].replace('## ', '') : null;
    return { place: place ?? file?.fileName, heading, message: ts.flattenDiagnosticMessageText(messageText, '\n') };
  });
}

function typeProblems() {
  const errors = typeErrors();
  const excuses = ({ example, causes }, { heading, message }) => example === heading && causes.test(message);
  const unexcused = errors.filter((error) => !BREAKS.some((each) => excuses(each, error)));
  const needless = BREAKS.filter((each) => !errors.some((error) => excuses(each, error)));
  return [
    ...unexcused.map(
      ({ place, heading, message }) => `${place}: ${heading ? `(released as ${heading}) ` : ''}${message}`,
    ),
    ...needless.map(({ example, change }) => `${example} needs no excuse for "${change}". Take it out of breaks.mjs.`),
  ];
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  const prose = read(page).replace(/^```.*?^```$/gms, '');
  return [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function brokenLinks(page) {
  return [...read(page).matchAll(/\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)/g)]
    .filter(([, file, anchor]) => {
      const target = file === '' ? page : join(page, '..', file);
      return !existsSync(join(ROOT, target)) || (anchor !== '' && !anchorsOf(target).includes(anchor));
    })
    .map(([link]) => `${page} links to ${link.slice(2, -1)}, which does not exist.`);
}

const isRewritten = createHash('sha256').update(read(RELEASED)).digest('hex') !== RELEASED_SHA256;

conclude(
  [
    ...(isRewritten ? [`${RELEASED} was changed. Restore it, and keep its examples working.`] : []),
    ...typeProblems(),
    ...pages.flatMap(brokenLinks),
  ],
  `${examples.size} examples in ${pages.length} pages and the released docs compile. Excused by a break: ${BREAKS.length}.`,
);
