// Follows the README's route from a git URL to a completed turn. It sees what is committed, not the working tree.
import { pathToFileURL } from 'node:url';
import { newFolder, newProject, pack, run, tryReadmeHost } from './outside.mjs';
import { ROOT } from './workspace.mjs';

const clone = newFolder('clone');
await run(clone, ['git', 'clone', '--quiet', pathToFileURL(ROOT).href, '.']);
const tarball = await pack(clone);
await tryReadmeHost(await newProject('user', ['events', 'session', 'adapter-claude'].map(tarball)));
console.log("Installed from a git URL, the README's host completes a turn.");
