// Imports nothing, so that a contender pays for all that it loads.

/** In a contender's process: times `work`, and reports the figures and its JSON result. CPU counts every thread. */
export async function measure(work) {
  const cpuBefore = process.cpuUsage();
  const wallBefore = performance.now();
  const result = await work();
  const wallMs = performance.now() - wallBefore;
  const { user, system } = process.cpuUsage(cpuBefore);
  const rssMb = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ cpuMs: (user + system) / 1000, wallMs, rssMb, result }));
}
