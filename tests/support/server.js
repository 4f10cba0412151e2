// Runs the real binary: the sanitised build, unless TEST_BINARY names another.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { atEnd } from "./cleanup.js";
import { TIMEOUT_MS, until } from "./wait.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = resolve(ROOT, process.env.TEST_BINARY ?? "build/san/nolpan");

const SANITIZER_REPORT = /(ERROR|WARNING|FATAL): \w+Sanitizer|: runtime error: /;
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});
// A test file that is timed out must still take its servers with it.
process.on("SIGTERM", () => process.exit(1));

/** A new folder, removed when test `t` ends, or with no `t` when the process does. */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "nolpan-test-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  if (t) atEnd(t, remove);
  else process.on("exit", remove);
  return folder;
}

/**
 * For a program that, unlike ours, cannot pick a port by itself. It lies below those that the system
 * hands out, and a UDP port stays bound for it, so that no other test is given it while this file
 * runs. That one has another number, since Caddy binds UDP too.
 */
export async function freePort() {
  for (let port = 20_000; port < 30_000; port++) {
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind(port - 10_000, "127.0.0.1"), "listening");
      const listener = createServer().listen(port, "127.0.0.1");
      await once(listener, "listening");
      await once(listener.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
  throw new Error("no port is free");
}

/** `wrapper` is a command to run the binary under; the other options are those of `spawn`. */
function launch(args, { env, wrapper = [], binary = BINARY, ...options } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("NOLPAN_"));
  const [command, ...rest] = [...wrapper, binary, ...args];
  const child = spawn(command, rest, {
    env: { UBSAN_OPTIONS: "print_stacktrace=1", ...Object.fromEntries(inherited), ...env },
    ...options,
  });
  const run = { child, stdout: "", stderr: "", exit: null };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      run[stream] += text;
    });
  }
  running.add(child);
  child.on("error", (error) => {
    run.stderr += error.message;
  });
  child.on("close", (code, signal) => {
    running.delete(child);
    // What libfaketime leaves behind in a killed process.
    for (const name of env?.FAKETIME_TIMESTAMP_FILE ? ["faketime_shm", "sem.faketime_sem"] : [])
      rmSync(`/dev/shm/${name}_${child.pid}`, { force: true });
    run.exit = { code, signal };
  });
  return run;
}

function assertNoReport(log) {
  assert.ok(!SANITIZER_REPORT.test(log), `a sanitizer reported:\n${log}`);
}

/** Runs `nolpan ARGS` to its end, with `input` on stdin: `{code, signal, stdout, stderr}`. */
export async function runNolpan(args, { input = "", ...options } = {}) {
  const run = launch(args, { timeout: TIMEOUT_MS, killSignal: "SIGKILL", ...options });
  run.child.stdin.on("error", () => {}).end(input);
  await until(() => run.exit, `nolpan ${args.join(" ")} to end`, 2 * TIMEOUT_MS);
  assertNoReport(run.stderr);
  return { ...run.exit, stdout: run.stdout, stderr: run.stderr };
}

class Server {
  #runs = [];
  #options;
  #expectRunning = false;

  constructor(settings, options) {
    this.settings = settings;
    this.#options = options;
  }

  get #run() {
    return this.#runs.at(-1);
  }
  get pid() {
    return this.#run.child.pid;
  }
  get data() {
    return this.settings.data;
  }
  get stdout() {
    return this.#run.stdout;
  }
  /** Standard error of every run so far. */
  get log() {
    return this.#runs.map((run) => run.stderr).join("");
  }

  /** From its next start on. */
  useBinary(binary) {
    this.#options = { ...this.#options, binary };
  }

  /** Starts it, on the same port and data as before. `changes` alters settings from here on. */
  async start(changes = {}) {
    Object.assign(this.settings, changes);
    const flags = Object.entries(this.settings)
      .filter(([, value]) => value !== null)
      .flatMap(([key, value]) => [`--${key}`, String(value)]);
    const run = launch(["serve", ...flags], this.#options);
    this.#runs.push(run);
    const listening = () => run.stdout.match(/listening on http:\/\/\S+:(\d+)\D/);
    await until(() => listening() || run.exit, "the server to listen");
    assert.ok(!run.exit, `the server did not start:\n${run.stderr}`);
    this.#expectRunning = true;
    this.port = Number(listening()[1]);
    this.settings.port = this.port;
    this.origin = `http://127.0.0.1:${this.port}`;
    this.url = this.origin + `/${this.settings["base-path"] ?? ""}/`.replace(/\/+/g, "/");
    this.socketUrl = `${this.url.replace("http", "ws")}ws`;
    return this;
  }

  /** Sends a signal and waits for the end: `{code, signal}`. */
  async kill(signal = "SIGKILL") {
    const run = this.#run;
    const died = this.#expectRunning && run.exit;
    this.#expectRunning = false;
    run.child.kill(signal);
    run.child.kill("SIGCONT");
    try {
      await until(() => run.exit, `the server to end on ${signal}`);
    } finally {
      run.child.kill("SIGKILL");
    }
    assertNoReport(run.stderr);
    assert.ok(!died, `the server ended by itself (${JSON.stringify(died)}):\n${run.stderr}`);
    return run.exit;
  }

  /** A clean stop, which is also when leaks are found. */
  async stop() {
    const wasRunning = this.#expectRunning;
    const exit = await this.kill("SIGTERM");
    if (wasRunning) assert.deepEqual(exit, { code: 0, signal: null }, this.#run.stderr);
    return exit;
  }

  /** `kill -9`, then a start. */
  async restart(changes) {
    await this.kill();
    return this.start(changes);
  }

  waitForLog(pattern) {
    return until(() => this.log.match(pattern), `${pattern} in the log`);
  }
}

/**
 * Starts a server that is stopped and checked when test `t` ends. `settings` are flags without their
 * dashes, and null leaves a default one out. To share a server between the tests of a file, pass
 * null for `t` and call `stop()` in `after`.
 */
export async function startServer(t, settings = {}, options = {}) {
  const folder = temporaryFolder(t);
  const defaults = { host: "127.0.0.1", port: 0, data: join(folder, "data"), "rate-limits": "off" };
  const server = new Server({ ...defaults, ...settings }, options);
  atEnd(t, () => server.stop());
  return server.start();
}
