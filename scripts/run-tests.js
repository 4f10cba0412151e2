// Runs cmocka programs and node:test files side by side, and adds up their results.
// A file's output is shown if it fails, or as it comes if it is the only one.
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { disagreements, documentedCodes } from "./error-codes.js";

const FILE_TIMEOUT_MS = 20 * 60_000;
const files = process.argv.slice(2);
const total = { passed: 0, failed: 0, skipped: 0 };
/** @type {string[]} */
const failedFiles = [];
const scratch = mkdtempSync(join(tmpdir(), "nolpan-codes-"));
const codesFile = join(scratch, "received");

/**
 * @param {string} file
 * @returns {Promise<{output: string, end: string | number | null}>}
 */
function execute(file) {
  const [command, ...args] = file.endsWith(".js")
    ? [process.execPath, "--test-reporter=spec", file]
    : [file];
  const child = spawn(command, args, {
    stdio: ["ignore", "pipe", "pipe"],
    env: { UBSAN_OPTIONS: "print_stacktrace=1", ...process.env, RECEIVED_CODES_FILE: codesFile },
  });
  setTimeout(() => child.kill(), FILE_TIMEOUT_MS).unref();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      if (files.length === 1) process.stdout.write(text);
    });
  }
  child.on("error", (error) => console.error(error.message));
  return new Promise((resolve) => {
    child.on("close", (code, signal) => resolve({ output, end: signal ?? code }));
  });
}

/**
 * The sums of node:test's closing lines, or of cmocka's.
 * @param {string} output
 */
function countResults(output) {
  /** @param {RegExp} pattern */
  const sum = (pattern) =>
    [...output.matchAll(pattern)].reduce((count, match) => count + Number(match[1]), 0);
  return {
    passed: sum(/(?:ℹ pass|\[ {2}PASSED {2}\]) (\d+)/g),
    failed: sum(/(?:ℹ fail|ℹ cancelled) (\d+)/g) + sum(/\[ {2}FAILED {2}\] (\d+) test/g),
    skipped: sum(/(?:ℹ skipped|ℹ todo) (\d+)/g) + sum(/\[ {2}SKIPPED \] (\d+) test/g),
  };
}

/** @param {string} file */
async function runFile(file) {
  const startMs = Date.now();
  const { output, end } = await execute(file);
  const { passed, failed, skipped } = countResults(output);
  // A crash, a leak found at exit and a file that ran nothing are failures too.
  const ok = end === 0 && failed === 0 && passed + skipped > 0;
  total.passed += passed;
  total.skipped += skipped;
  if (!ok) {
    total.failed += Math.max(failed, 1);
    failedFiles.push(file);
    if (files.length > 1) console.log(output);
  }
  const seconds = ((Date.now() - startMs) / 1000).toFixed(1);
  const ending = ok ? "" : `, ended with ${end}`;
  console.log(`${ok ? "ok  " : "FAIL"} ${file} (${passed} in ${seconds} s${ending})`);
}

/** @param {string[][]} queues */
async function drain(...queues) {
  for (const queue of queues) {
    for (let file = queue.shift(); file; file = queue.shift()) await runFile(file);
  }
}

/** Only a run of all tests can tell that a code has none, and only if none of them ended early. */
function checkErrorCodes() {
  const received = readFileSync(codesFile, { encoding: "utf8", flag: "a+" }).match(/.+/g);
  rmSync(scratch, { recursive: true });
  const ranAllOf = (/** @type {string} */ folder) =>
    readdirSync(folder)
      .filter((name) => /[._]test\.(js|c)$/.test(name))
      .every((name) =>
        files.some((file) => file.endsWith(`${folder}/${name.replace(/\.c$/, "")}`)),
      );
  const ranAll = total.failed === 0 && ["tests/unit", "tests/api", "tests/cluster"].every(ranAllOf);
  for (const problem of disagreements(documentedCodes(), new Set(received), ranAll)) {
    console.log(`failed: ${problem}`);
    total.failed++;
  }
}

// Browser tests are the slowest, so they start at once, and the other lanes join them at the end.
// Most tests wait on clocks for part of their time, so there is one lane more than there are cores.
const inBrowser = files.filter((file) => file.includes("browser/"));
const others = files.filter((file) => !inBrowser.includes(file));
const lanes = Number(process.env.TEST_JOBS ?? Math.min(cpus().length + 1, 8));
const otherLanes = Array.from({ length: lanes - 1 }, () => drain(others, inBrowser));
await Promise.all([drain(inBrowser, others), ...otherLanes]);

for (const file of failedFiles) console.log(`failed: ${file}`);
checkErrorCodes();
const skips = total.skipped > 0 ? `, ${total.skipped} skipped` : "";
console.log(`${total.passed} passed, ${total.failed} failed${skips}`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
