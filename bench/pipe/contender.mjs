import { measure } from '../measure.mjs';
import { DRIVERS } from './drivers.mjs';

const [driver, task, target] = process.argv.slice(2);

if (task === 'import') {
  await measure(async () => typeof (await DRIVERS[driver]()));
} else {
  const open = await DRIVERS[driver]();
  let events = 0;
  let conversation;
  const firstTurn = () => {
    conversation = open(JSON.parse(target), () => events++);
    return conversation.turn('Hello');
  };
  if (task === 'stream') await measure(async () => [await firstTurn(), events]);
  if (task === 'first-result') await measure(firstTurn);
  if (task === 'mode-change') {
    await firstTurn();
    await measure(async () => {
      await conversation.plan();
      return conversation.turn('Again');
    });
  }
  await conversation.close();
}
