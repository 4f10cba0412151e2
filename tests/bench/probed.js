// A server whose loop is watched by turn_probe.c.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../support/server.js";
import { startNolpan } from "./servers.js";

export async function startProbed(settings = {}) {
  const record = join(tmpdir(), `nolpan-turn-${process.pid}`);
  process.on("exit", () => rmSync(record, { force: true }));
  writeFileSync(record, Buffer.alloc(8));
  const env = { LD_PRELOAD: join(ROOT, "build/opt/turn_probe.so"), TURN_PROBE_FILE: record };
  return {
    server: await startNolpan(settings, env),
    reset: () => writeFileSync(record, Buffer.alloc(8), { flag: "r+" }),
    longestTurnMs: () => Number(readFileSync(record).readBigInt64LE()) / 1e6,
  };
}
