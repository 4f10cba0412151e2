import { setTimeout as sleep } from "node:timers/promises";

/** Generous, since it only ever runs out in a test that fails. */
export const TIMEOUT_MS = Number(process.env.TEST_TIMEOUT_MS ?? 30_000);

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check), timeoutMs = TIMEOUT_MS) {
  const deadline = Date.now() + timeoutMs;
  // A long wait polls less often, or it would take the CPU from what it waits for.
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs + 5, 60)) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(pauseMs);
  }
}
