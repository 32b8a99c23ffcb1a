// Runs one prompt on the real CLI, reports the CLI's pid, and then ends in the way that it is told to.
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command } from '@activecli/session';

const { executable, options, prompt } = JSON.parse(process.argv[2]);
const command = new Command(new ClaudeAdapter({ executable }), options);
command.onPermission((request) => {
  const handlers = ['SIGINT', 'SIGTERM', 'SIGHUP', 'exit'].filter((name) => process.listenerCount(name) > 0);
  process.send({ pid: command.pid, handlers });
  return request.approve();
});
command.send(prompt);

process.once('message', (ending) => {
  if (ending === 'exit') process.exit(0);
  if (ending === 'throw') throw new Error('The host crashed.');
  void command.stop();
});
