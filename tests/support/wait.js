import { setTimeout as sleep } from 'node:timers/promises';

/** Retries `check` until it stops throwing. Rethrows its last error after `timeoutMs`. */
export async function waitUntil(check, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
