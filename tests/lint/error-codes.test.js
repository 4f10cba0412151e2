import assert from "node:assert/strict";
import { test } from "node:test";
import { codesOfPage, disagreements, documentedCodes } from "../../scripts/error-codes.js";

test("codes are read from their tables and from sentences, and from nothing else", () => {
  const page = [
    "| codes | cause |\n|---|---|\n| `a`, `b_c` | a bad `field` |",
    "| status | codes |\n|---|---|\n| 429 | `d`; see `limit` |",
    "| code | cause |\n|---|---|\n| 1002, 1003 | a `frame` |",
    "| field | meaning |\n|---|---|\n| `turn` | past it, 413 `e` or close `1008` |",
  ].join("\n\n");
  assert.deepEqual(codesOfPage(page), [
    ...["error a", "error b_c", "429 d"],
    ...["close 1002", "close 1003", "413 e", "close 1008"],
  ]);
});

test("every page that lists codes is understood", () => {
  const documented = documentedCodes();
  const samples = ["error no_bots", "error no_chips", "error wrong_step", "error bad_layout"];
  for (const code of [...samples, "close 4001", "403 sealed", "408 slow_request"]) {
    assert.ok(documented.has(code), code);
  }
});

test("an unlisted code fails any run, and an untested one a full run", () => {
  const documented = new Map([
    ["error a", "docs/x.md"],
    ["404 b", "docs/y.md"],
  ]);
  assert.deepEqual(disagreements(documented, new Set(["error a", "404 b"]), true), []);
  assert.deepEqual(disagreements(documented, new Set(["error a"]), false), []);
  const [unlisted, untested] = disagreements(documented, new Set(["error a", "400 b"]), true);
  assert.match(unlisted, /received "400 b"/);
  assert.match(untested, /docs\/y.md lists "404 b"/);
});
