// Moves a server's calendar, with libfaketime. Its timers and game clocks stay on real time.
import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, temporaryFolder } from "./server.js";

// Loaded after libfaketime, it would not see a timed wait let go of its mutex.
const threadSanitizer = () =>
  execFileSync("ldd", [BINARY], { encoding: "utf8" }).match(/libtsan\S+/)?.[0] ?? "";

/**
 * A calendar that runs on from `start`, an ISO time. Pass its `options` to `startServer`, and to
 * any command that should share it.
 */
export function calendarAt(t, start) {
  const file = join(temporaryFolder(t), "offset");
  const moveTo = (time) => {
    const seconds = Math.ceil((Date.parse(time) - Date.now()) / 1000);
    writeFileSync(`${file}.new`, seconds < 0 ? `${seconds}` : `+${seconds}`);
    renameSync(`${file}.new`, file);
  };
  moveTo(start);
  const env = {
    // The loader fills in $LIB.
    LD_PRELOAD: `${threadSanitizer()} /usr/$LIB/faketime/libfaketimeMT.so.1`,
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
    // Else a timed wait ends at once, and a stop does not wait for its last commit.
    FAKETIME_FORCE_MONOTONIC_FIX: "0",
    NO_FAKE_STAT: "1",
    ASAN_OPTIONS: "verify_asan_link_order=0",
  };
  return { moveTo, options: { env } };
}

/** Options for the server of a test that midnight would upset. Nodes of a cluster share them. */
export const atNoon = (t) =>
  calendarAt(t, `${new Date().toISOString().slice(0, 10)}T12:00:00Z`).options;
