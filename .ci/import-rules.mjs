// The rules for imports inside one package. A graph maps each file, by its path from src/, to the files that it imports.
import { posix } from 'node:path';
import ts from 'typescript';

/** What a module imports or exports from, type-only and dynamic imports included. */
export function specifiersIn(code) {
  const specifiers = [];
  const visit = (node) => {
    const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const source = isDynamic
      ? node.arguments[0]
      : ts.isImportTypeNode(node)
        ? node.argument.literal
        : node.moduleSpecifier;
    if (source !== undefined && ts.isStringLiteralLike(source)) specifiers.push(source.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('module.ts', code, ts.ScriptTarget.Latest));
  return specifiers;
}

/** @param sources - The code of each file, by its path from src/. */
export function graphOf(sources) {
  const importsOf = (file) =>
    specifiersIn(sources[file])
      .filter((specifier) => specifier.startsWith('.'))
      .map((specifier) => posix.join(file, '..', specifier).replace(/\.js$/, '.ts'))
      .filter((target) => target in sources);
  return new Map(Object.keys(sources).map((file) => [file, [...new Set(importsOf(file))]]));
}

/** At least one circle from each tangle of files. */
export function circlesIn(graph) {
  const circles = [];
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!finished.has(file)) {
      for (const target of graph.get(file)) visit(target, [...path, file]);
      finished.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

/** The folders that a page lists as `name/src: a ← b`, lowest first. The list may go on in lines that start with an arrow. */
export function folderOrderIn(page, name) {
  const list = new RegExp(`^${name}/src:(.*(?:\\n +←.*)*)`, 'm').exec(page)?.[1];
  return list?.split('←').map((folder) => folder.trim()) ?? [];
}

/** A folder imports itself, the folders before it, and leaves: files directly in src/ that are no entry points. */
export function orderProblemsIn(graph, order, entryPoints) {
  const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : null);
  const folders = new Set([...graph.keys()].map(folderOf).filter(Boolean));
  const objectionTo = (file, target) => {
    const [from, to] = [folderOf(file), folderOf(target)];
    if (entryPoints.includes(target)) return 'nothing imports an entry point';
    if (to === null || entryPoints.includes(file)) return null;
    if (from === null) return 'a file directly in src/ imports no folder, unless it is an entry point';
    return order.includes(from) && order.indexOf(to) > order.indexOf(from) ? `${to}/ comes after ${from}/` : null;
  };
  return [
    ...[...folders].filter((folder) => !order.includes(folder)).map((folder) => `${folder}/ is not in the order`),
    ...order.filter((folder) => !folders.has(folder)).map((folder) => `${folder}/ is in the order, but does not exist`),
    ...[...graph].flatMap(([file, targets]) =>
      targets.flatMap((target) => {
        const objection = objectionTo(file, target);
        return objection === null ? [] : [`${file} may not import ${target}: ${objection}`];
      }),
    ),
  ];
}
