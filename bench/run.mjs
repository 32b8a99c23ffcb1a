// Runs the benchmarks that are named, or all of them.
const SUITES = ['pipe', 'cleanup', 'logs', 'store', 'fleet', 'fake', 'memory'];

const named = process.argv.slice(2);
const unknown = named.find((name) => !SUITES.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${SUITES.join(', ')}.`);
  process.exit(2);
}
for (const suite of named.length > 0 ? named : SUITES) await import(`./${suite}.mjs`);
