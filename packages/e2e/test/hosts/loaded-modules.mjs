// Runs one turn with the options in its argument, and prints the address of each module that this loaded.
import { Session } from 'node:inspector';
import '@activecli/adapter-claude';
import { Command } from '@activecli/session';
import { fakeAgent } from '@activecli/testing';

const agent = fakeAgent([[{ command: 'npm test', output: '3 passed' }]]);
const command = new Command(agent, { permissionMode: 'ask-before-edit', ...JSON.parse(process.argv[2]) });
command.onPermission((request) => request.approve());
await command.send('Run the tests');
await command.stop();

const inspector = new Session();
inspector.connect();
inspector.on('Debugger.scriptParsed', ({ params }) => params.url.startsWith('file:') && console.log(params.url));
inspector.post('Debugger.enable');
