import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/client.js";
import { get, guest, PASSWORD, post, request, signup } from "../support/http.js";
import { startServer } from "../support/server.js";

/** A browser's cookies for one host: it does not tell ports apart. */
class Jar extends Map {
  get header() {
    return [...this].map((pair) => pair.join("=")).join("; ");
  }

  async send(server, method, path, body) {
    const headers = { cookie: this.header, ...(method === "POST" && { origin: server.origin }) };
    const response = await request(server, method, path, { body, headers });
    for (const line of response.headers["set-cookie"] ?? []) {
      const [name, value] = line.split(";")[0].split("=");
      if (/Max-Age=0/.test(line)) this.delete(name);
      else this.set(name, value);
    }
    return response;
  }

  becomeGuest(server, name) {
    return this.send(server, "POST", "/api/guest", { name });
  }

  /** As the page does: it asks who it is, and then opens a socket. */
  async nameAt(server) {
    const { player } = (await this.send(server, "GET", "/api/config")).json;
    if (!player) return null;
    const client = await connect(server, { headers: { cookie: this.header } });
    assert.equal((await client.hello({})).player.id, player.id);
    return player.name;
  }
}

const startTwo = (t) => Promise.all([startServer(t), startServer(t)]);

test("guests of two servers on one host both last, through a log-out and new ports", async (t) => {
  const [one, two] = await startTwo(t);
  const jar = new Jar();
  const names = async () => [await jar.nameAt(one), await jar.nameAt(two)];
  await jar.becomeGuest(one, "Mina");
  await jar.becomeGuest(two, "Joon");
  assert.deepEqual(await names(), ["Mina", "Joon"]);

  const ports = [one.port, two.port];
  await Promise.all([one.kill(), two.kill()]);
  await Promise.all([one.start({ port: ports[1] }), two.start({ port: ports[0] })]);
  assert.deepEqual(await names(), ["Mina", "Joon"]);
  await two.restart({ port: 0 });
  assert.deepEqual(await names(), ["Mina", "Joon"]);

  await jar.send(one, "POST", "/api/logout");
  assert.deepEqual(await names(), [null, "Joon"]);
  assert.deepEqual([...jar.keys()], [`nolpan_token_${two.port}`]);
});

test("a lone nolpan_token outlasts another server's guest, but not its own log-out", async (t) => {
  const [one, two] = await startTwo(t);
  const jar = new Jar([["nolpan_token", (await guest(one, "Mina")).token]]);
  await jar.becomeGuest(two, "Joon");
  await jar.send(two, "POST", "/api/logout");
  assert.equal(await jar.nameAt(one), "Mina");

  await signup(one, "Ari");
  await jar.send(one, "POST", "/api/login", { login: "Ari", password: PASSWORD });
  assert.equal(await jar.nameAt(one), "Ari");
  await jar.send(one, "POST", "/api/logout");
  assert.equal(jar.size, 0);
});

test("a program finds its token in nolpan_token, whatever it sent", async (t) => {
  const server = await startServer(t);
  const headers = { cookie: `nolpan_token=${"0".repeat(64)}` };
  const response = await post(server, "/api/guest", { name: "Mina" }, { headers });
  assert.ok(response.headers["set-cookie"][0].startsWith(`nolpan_token=${response.json.token};`));
});

test("a proxy's bearer token gives way to the cookie, and lets no foreign page write", async (t) => {
  const server = await startServer(t);
  const [mina, joon] = [await guest(server, "Mina"), await guest(server, "Joon")];
  const headers = { cookie: `nolpan_token=${mina.token}` };
  const foreign = { ...headers, origin: "https://elsewhere.example" };
  const nameWith = async (token) =>
    (await get(server, "/api/me", { token, headers })).json.player?.name;
  for (const token of ["short", "a".repeat(64), `eyJ.${"x".repeat(3000)}.y`]) {
    assert.equal(await nameWith(token), "Mina");
    const write = (path, headers) => post(server, path, { name: "Mina" }, { token, headers });
    assert.equal((await write("/api/me/name", headers)).status, 200);
    for (const path of ["/api/me/name", "/api/logout", "/api/guest", "/api/signup"]) {
      const { status } = await write(path, foreign);
      assert.ok(status === 401 || status === 403, `${path} with ${token}: ${status}`);
    }
  }
  assert.equal(await nameWith(joon.token), "Joon");
  const ours = { token: joon.token, headers: foreign };
  assert.equal((await post(server, "/api/guest", { name: "Ari" }, ours)).status, 201);
});
