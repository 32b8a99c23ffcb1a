import type { Options } from 'tsup';

/** esbuild keeps the comments of a class's members. The declarations have them too, and an install has a limit of size. */
export const withoutMemberComments: NonNullable<Options['plugins']>[number] = {
  name: 'without-member-comments',
  renderChunk: (code: string): { code: string } => ({ code: code.replace(/^ +\/\*\*.*?\*\/\n/gms, '') }),
};
