export { AcpDecoder, type AcpDecoderOptions } from './formats/acp/decoder.js';
export { updateOf } from './formats/acp/message.js';
export type { DescribedCall as DescribedAcpCall } from './formats/acp/tracked-call.js';
export { geminiToolNameIn } from './formats/gemini/call-id.js';
export { GEMINI_INSTRUCTIONS_TAG } from './formats/gemini/instructions.js';
