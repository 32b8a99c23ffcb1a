// Runs the example, and prints what it did before its folders are removed.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import '../dist/main.js';
import { models, origin, repository } from '../dist/scenes.js';

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
const tasks = ['add', 'subtract', 'multiply'].map((task) => {
  const folder = `${repository}-${task}`;
  const code = readFileSync(`${folder}/${task}.mjs`, 'utf8').trim();
  return { branch: git(folder, 'branch', '--show-current'), changes: git(folder, 'status', '--short'), code };
});
const sent = Object.fromEntries([...models].map(([name, model]) => [name, JSON.stringify(model.requests)]));
console.log(JSON.stringify({ tasks, pushed: git(origin, 'for-each-ref'), sent }));
