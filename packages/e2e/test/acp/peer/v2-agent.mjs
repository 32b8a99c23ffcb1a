// An agent that speaks only version 2 of the protocol.
import { Readable, Writable } from 'node:stream';
import { agent, methods, ndJsonStream } from '@agentclientprotocol/sdk/experimental/v2';

agent({ name: 'peer' })
  .onRequest(methods.agent.initialize, () => ({ protocolVersion: 2, info: { name: 'peer', version: '1' } }))
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
