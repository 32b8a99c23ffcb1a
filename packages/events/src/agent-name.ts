/** What a `ModelCall` calls the agent of an adapter with this name. */
export function agentNameOf(adapterName: string): string {
  return adapterName.toLowerCase().replace(/ .*/s, '');
}
