import { expect, it } from 'vitest';
import { withoutSecrets } from '../src/command/without-secrets.js';

it('hides each value that may be a secret, and keeps names and plain settings', () => {
  const plain = { model: 'opus', includeCoAuthoredBy: false, max_tokens: 9, base_url: 'https://example.com/' };
  const secret = {
    env: { OWN: 'egret' },
    servers: [{ headers: { 'X-Own': 'egret' }, args: ['egret'], url: 'https://me:egret@example.com/egret?egret' }],
    experimental_bearer_token: 'egret',
    permissions: { allow: ['Bash(curl -H "Authorization: Bearer egret")', 'Bash(API_KEY=egret make)'] },
  };
  const shown = withoutSecrets({ ...plain, ...secret });

  expect(shown).toMatchObject({
    ...plain,
    env: { OWN: '[hidden]' },
    servers: [{ url: 'https://example.com/[hidden]' }],
  });
  expect(JSON.stringify(shown)).not.toContain('egret');
});
