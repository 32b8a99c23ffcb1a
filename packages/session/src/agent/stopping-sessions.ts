/** Two processes on one conversation would fork its history, so a new one waits here for those on their way out. */
const stopping = new Map<string, Promise<unknown>>();

export function markStopping(sessionId: string, closed: Promise<unknown>): void {
  const allClosed = Promise.all([stopping.get(sessionId), closed]);
  stopping.set(sessionId, allClosed);
  void allClosed.then(() => stopping.get(sessionId) === allClosed && stopping.delete(sessionId));
}

export function whenStopped(sessionId: string | null): Promise<unknown> | undefined {
  return sessionId === null ? undefined : stopping.get(sessionId);
}
