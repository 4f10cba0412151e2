import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { beginGame, finishGame } from "./play.js";
import { run } from "./run.js";

/** Plays with an installed binary and its settings file, from a folder that holds nothing else. */
async function playWith(t, binary, config) {
  assert.match(readFileSync(config, "utf8"), /^data = \/var\/lib\/nolpan$/m);
  const server = await startServer(t, { config }, { binary, cwd: temporaryFolder(t) });
  const code = await beginGame(server);
  await server.restart();
  await finishGame(server, code);
}

test("make install gives a server that stands alone, and keeps a host's settings", async (t) => {
  const root = temporaryFolder(t);
  const where = [`DESTDIR=${root}`, "PREFIX=/opt/games"];
  const [binary, config] = ["bin/nolpan", "etc/nolpan.ini"].map((path) =>
    join(root, "opt/games", path),
  );
  run("make", "install", ...where);
  assert.match(
    readFileSync(join(root, "opt/games/lib/systemd/system/nolpan.service"), "utf8"),
    /^ExecStart=\/opt\/games\/bin\/nolpan serve --config \/opt\/games\/etc\/nolpan.ini$/m,
  );
  await playWith(t, binary, config);

  appendFileSync(config, "seat-hold = 90\n");
  run("make", "install", ...where);
  run("make", "uninstall", ...where);
  assert.ok(!existsSync(binary));
  assert.match(readFileSync(config, "utf8"), /^seat-hold = 90$/m);
  assert.equal(run("find", root, "-type", "f"), config);
});

test("make deb gives a package with a service, a manual and its dependencies", async (t) => {
  const [deb] = run("make", "deb").match(/build\/nolpan_\d\S*\.deb/);
  const depends = run("dpkg-deb", "--field", deb, "Depends");
  for (const library of ["libwebsockets", "libuv", "libsqlite3", "libsodium", "libjansson"]) {
    assert.ok(depends.includes(library), `${library} is not in ${depends}`);
  }
  const root = temporaryFolder(t);
  run("dpkg-deb", "--extract", deb, root);
  for (const path of ["usr/lib/systemd/system/nolpan.service", "usr/share/man/man1/nolpan.1.gz"]) {
    assert.ok(existsSync(join(root, path)), path);
  }
  await playWith(t, join(root, "usr/bin/nolpan"), join(root, "etc/nolpan.ini"));
});

test("the manual page has every command that --help lists", () => {
  const manual = readFileSync(join(ROOT, "docs/nolpan.1"), "utf8").replaceAll("\\-", "-");
  const [, listed] = run("build/nolpan", "--help").match(/Commands:\n(.*?)\n\n/s);
  for (const line of listed.split("\n")) {
    const [, command] = line.match(/^ {2}([a-z-]+(?: [a-z-]+)?)/);
    assert.match(manual, new RegExp(`^\\.B[IR]? .*${command}`, "m"));
  }
});
