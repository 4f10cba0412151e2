// `nolpan snake` on a pseudo-terminal, under a tmux of its own that reads the screen back.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { atEnd } from "../support/cleanup.js";
import { BINARY, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const SCRIPT = `
  trap : INT QUIT
  read -r go
  stty -g > before
  sh -c 'echo $$ > pid; exec "$@" 2> stderr' sh "$@"
  echo $? > status
  stty -g > after
  echo "The shell is back"
  exec cat`;

export function openTerminal(t, args, { columns = 80, rows = 24, env = {} } = {}) {
  const folder = temporaryFolder(t);
  const file = (name) => readFileSync(join(folder, name), "utf8");
  const runTmux = (execute, words) =>
    execute("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "tmux"), ...words], {
      encoding: "utf8",
      env: { PATH: process.env.PATH, LANG: "C.UTF-8" },
    });
  const tmux = (...words) => runTmux(execFileSync, words);
  // Polling must not block: this process also runs the proxies and players of the other tests.
  const peek = async () => (await runTmux(promisify(execFile), ["capture-pane", "-p"])).stdout;
  const variables = Object.entries({ TERM: "xterm-256color", ...env }).map((pair) =>
    pair.join("="),
  );
  const command = ["sh", "-c", SCRIPT, "sh", "env", ...variables, BINARY, "snake", ...args];
  tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", folder, ...command);
  atEnd(t, () => tmux("kill-session"));
  tmux("pipe-pane", `cat > '${join(folder, "output")}'`);
  tmux("send-keys", "Enter");

  const terminal = {
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", text),
    resize: (x, y) => tmux("resize-window", "-x", `${x}`, "-y", `${y}`),
    signal: (name) => process.kill(Number(file("pid")), name),
    screen: (...flags) => tmux("capture-pane", "-p", ...flags),
    /** Every byte that the program has written. */
    output: () => (existsSync(join(folder, "output")) ? file("output") : ""),
    async shows(pattern) {
      await until(async () => pattern.test(await peek())).catch(() => {
        assert.fail(`no ${pattern} on the screen:\n${terminal.screen()}${file("stderr")}`);
      });
    },
    /** Waits for the end, and checks that the terminal is as it was. */
    async ended() {
      await terminal.shows(/The shell is back/);
      assert.equal(file("after"), file("before"));
      const modes = tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag}");
      assert.equal(modes.trim(), "0 1 0");
      assert.doesNotMatch(file("stderr"), /Sanitizer|runtime error/);
      return { status: Number(file("status")), stderr: file("stderr") };
    },
    async quit() {
      terminal.press("q");
      assert.deepEqual(await terminal.ended(), { status: 0, stderr: "" });
    },
  };
  return terminal;
}
