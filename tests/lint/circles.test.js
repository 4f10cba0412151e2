import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, temporaryFolder } from "../support/server.js";

/** Checks a server/ in which each file defines a function of its name, and calls those listed. */
function checkServer(t, calls) {
  const folder = temporaryFolder(t);
  const objects = Object.entries(calls).map(([path, callees]) => {
    const object = join(folder, "server", `${path}.o`);
    const body = callees.map((name) => `void ${name}(void); ${name}();`).join(" ");
    mkdirSync(dirname(object), { recursive: true });
    execFileSync("cc", ["-xc", "-c", "-o", object, "-"], {
      input: `void ${basename(path)}(void) { ${body} }`,
    });
    return object;
  });
  const { status, stdout, stderr } = spawnSync(join(ROOT, "scripts/circles.sh"), objects, {
    encoding: "utf8",
  });
  assert.equal(stderr, "");
  const circles = [...stdout.matchAll(/^These (\w+)/gm)].map(([, kind]) => kind);
  assert.equal(status, circles.length > 0 ? 1 : 0);
  return { circles, uses: [...new Set(stdout.match(/server.* uses .*/g))] };
}

test("files that only call down pass, and a circle inside cluster/ does not", (t) => {
  const calls = { "app/a": ["b", "d"], "cluster/b": ["c"], "cluster/c": ["d"], "base/d": [] };
  assert.deepEqual(checkServer(t, calls).circles, []);
  assert.deepEqual(checkServer(t, { ...calls, "cluster/c": ["b"] }).circles, ["files"]);
});

test("a circle of files fails, and only its own files are named", (t) => {
  const calls = {
    "net/a": ["b"],
    "net/b": ["c"],
    "net/c": ["a", "e"],
    "net/d": ["a"],
    "net/e": [],
  };
  assert.deepEqual(checkServer(t, calls), {
    circles: ["files"],
    uses: [
      "server/net/a.c uses b of server/net/b.c",
      "server/net/b.c uses c of server/net/c.c",
      "server/net/c.c uses a of server/net/a.c",
    ],
  });
});

test("a circle through cluster/ and another folder fails", (t) => {
  const calls = { "cluster/a": ["b"], "cluster/b": ["c"], "store/c": ["a"] };
  assert.deepEqual(checkServer(t, calls).circles, ["files", "folders"]);
});

test("a circle of folders fails though no files make one", (t) => {
  const calls = { "rooms/hub/a": ["b"], "rooms/play/b": ["c"], "rooms/hub/c": [] };
  assert.deepEqual(checkServer(t, calls), {
    circles: ["folders"],
    uses: [
      "server/rooms/hub/a.c uses b of server/rooms/play/b.c",
      "server/rooms/play/b.c uses c of server/rooms/hub/c.c",
    ],
  });
});

test("a circle of imports fails, static or dynamic", (t) => {
  const folder = temporaryFolder(t);
  copyFileSync(join(ROOT, "biome.json"), join(folder, "biome.json"));
  writeFileSync(join(folder, ".gitignore"), "build\n");
  writeFileSync(join(folder, "a.js"), 'import "./b.js";\n');
  const lint = (source) => {
    writeFileSync(join(folder, "b.js"), source);
    const biome = join(ROOT, "node_modules/.bin/biome");
    return spawnSync(biome, ["lint", "a.js"], { cwd: folder, encoding: "utf8" });
  };
  assert.equal(lint("export const b = 1;\n").status, 0);
  for (const source of ['import "./a.js";\n', 'export const load = () => import("./a.js");\n']) {
    const { status, stderr } = lint(source);
    assert.equal(status, 1);
    assert.match(stderr, /noImportCycles/);
  }
});
