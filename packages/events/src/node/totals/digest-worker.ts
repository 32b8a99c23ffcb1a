// The program of a thread that helps with totals. It is an entry point of the build, and no part of the API.
import { parentPort, workerData } from 'node:worker_threads';
import { FileDigester } from './digest-file.js';
import { type SharedWork, takeFile, type WorkerResult } from './shared-work.js';

const work = workerData as SharedWork;
const digester = new FileDigester();
for (let index = takeFile(work); index !== null; index = takeFile(work)) {
  parentPort?.postMessage([index, await digester.digest(work.names[index] as string)] satisfies WorkerResult);
}
