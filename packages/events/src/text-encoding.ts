// Bundled at build time: the one function is a few lines, and the package that holds it is 440 KB.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** The encoding of saved text, for a `TextDecoder`: the one that its byte order mark names, or else UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? 'utf-8';
}
