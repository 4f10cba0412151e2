import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, connectPlayer } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { startServer } from "../support/server.js";

test("the fullest log holds no secret, and no line that a client wrote", async (t) => {
  const server = await startServer(t, { "log-level": "debug" });
  const email = "mina@example.com";
  const { token, recovery_code } = await signup(server, "Mina", { email });
  const [typo, roomPassword] = ["a long walk under the stairs", "open sesame"];
  const cookie = `nolpan_token=${token}`;

  await post(server, "/api/login", { login: email, password: typo });
  await post(server, "/api/login", `{"login":"Mina","password":"${PASSWORD}`);
  await get(server, `/api/none%0Aforged?token=${token}`, { token, headers: { cookie } });
  await assert.rejects(connect(server, { origin: "http://other.example", headers: { cookie } }));
  const player = await connectPlayer(server, { token });
  const room = await player.create("auction", {}, { password: roomPassword, title: "a\nforged" });
  const stranger = await connectPlayer(server, "Stranger");
  await stranger.refused({ type: "join", room, password: typo }, "wrong_password");
  await stranger.refused({ type: "x\nforged" }, "unknown_type");
  await stranger.refused({ type: "hello", token });
  await post(server, "/api/recover", { login: "Mina", recovery_code, password: typo });
  await server.stop();

  assert.match(server.log, /other\.example/);
  for (const secret of [
    token,
    stranger.token,
    recovery_code,
    PASSWORD,
    typo,
    roomPassword,
    email,
  ]) {
    assert.ok(!server.log.includes(secret), `${secret} is in the log:\n${server.log}`);
  }
  for (const line of server.log.trimEnd().split("\n")) assert.match(line, /^\d{4}-\S+Z \w+ /);
});
