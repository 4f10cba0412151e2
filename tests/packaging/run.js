import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { ROOT } from "../support/server.js";

/** Whether a command succeeds. */
export const succeeds = (command, ...args) => spawnSync(command, args).status === 0;

/** Runs a command in the checkout, and gives its output. It must succeed. */
export function run(command, ...args) {
  const { MAKEFLAGS, ...env } = process.env;
  const result = spawnSync(command, args, { cwd: ROOT, env, encoding: "utf8", maxBuffer: 2 ** 26 });
  const output = result.error ?? (result.stdout + result.stderr).slice(-8000);
  assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${output}`);
  return result.stdout.trim();
}
