import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, ask, exercised, openapi, RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { PASSWORD as password } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

async function runEvent(server, who, member) {
  const rounds = [{ game: "auction" }, { game: "snake", options: {}, limit_s: 60 }];
  const create = () => ask(server, "POST events", { who, body: { title: "Friday", rounds } });
  const { code } = await create();
  const act = (action, body = {}, actor = who) =>
    ask(server, `POST events/${code}/${action}`, { who: actor, body });
  const player = member.player.id;
  await act("leave", { brief: true }, member);
  await act("join", {}, member);
  for (const action of ["remove", "restore"]) await act(action, { player });
  await act("edit", { title: "Saturday", starts_at: null, pause_s: 600 });
  await act("add-round", rounds[0]);
  await act("drop-round", { round: 3 });
  const { tables } = await act("next", { round: 1 });
  await act("end-table", { room: tables[0].room });
  await act("hand-over", { player });
  await act("finish", {}, member);
  for (const route of ["", "?format=csv", "/round?number=1"])
    await ask(server, `GET events/${code}${route}`);
  for (const action of ["end", "delete"])
    await ask(server, `POST admin/events/${(await create()).code}/${action}`, { who });
  await create();
  for (const route of ["me/events", "admin/events?limit=1"])
    assert.equal((await ask(server, `GET ${route}`, { who })).events.length, 1);
}

test("every operation of the OpenAPI document answers as it is described", async (t) => {
  const server = await startServer(t, { "rate-limits": "on", "review-pace": 1 });
  let who = await ask(server, "POST guest", { body: { name: "Mina" } });
  const call = (route, body) => ask(server, route, { who, body });
  const listOf = async (route, key) => assert.ok((await call(route))[key].length > 0, route);

  await call("POST me/name", { name: "Min" });
  await call("POST signup", { name: "Mina", password, email: "mina@example.org" });
  await admin(server, "promote", "Mina");
  const player = await connectPlayer(server, who);
  let over = await winGame(player);
  while (!over.held) over = await winGame(player);
  await listOf("GET admin/held", "held");
  await call(`POST admin/matches/${over.match}/approve`);
  await startGame(player, { mode: "coop" });
  await listOf("GET rooms?game=minesweeper&limit=5", "rooms");
  await startGame(player, { daily: true });

  await listOf("GET games", "games");
  await listOf("GET games/snake", "boards");
  await listOf("GET leaderboards", "boards");
  await listOf(`GET leaderboards/${RECORD_BOARD}?around=Mina`, "rows");
  await call(`GET leaderboards/${RECORD_BOARD}/winners?period=month`);
  await listOf("GET players/Mina", "bests");
  await listOf("GET players/Mina/matches", "matches");
  await listOf(`GET players/Mina/times?board=${RECORD_BOARD}`, "times");
  await call("GET players/Mina/losses");
  await listOf("GET matches?game=minesweeper&limit=5&after=0", "matches");
  await listOf(`GET matches/${over.match}`, "results");
  await listOf(`GET matches/${over.match}/replay`, "frames");
  await listOf("GET me/export", "daily_attempts");
  const kept = await (await connectPlayer(server, who)).create("auction", {}, { keep: true });
  await listOf("GET me/rooms", "rooms");
  await listOf("GET me/export", "kept_rooms");
  await listOf("GET admin/kept-rooms?limit=5", "rooms");
  await call(`POST me/rooms/${kept}/close`);
  for (const route of ["config", "me", "daily", `matches/${over.match}/review?step=1`]) {
    await call(`GET ${route}`);
  }
  assert.deepEqual(await call("GET openapi.json"), openapi);

  await call(`POST admin/matches/${over.match}/strike`, { seat: 0 });
  await call(`POST admin/rooms/${player.room.code}/close`);
  const pest = await ask(server, "POST guest", { body: { name: "Pest" } });
  await call(`POST admin/players/${pest.player.id}/ban`);
  await listOf("GET admin/players?search=pes&show=banned", "players");
  await call(`POST admin/players/${pest.player.id}/unban`);
  await call("POST check-invite", { invite: await admin(server, "invite") });
  const { invite } = await call("POST admin/invites", { uses: 2, days: 7, note: "Friday" });
  await listOf("GET admin/invites/open", "invites");
  await call(`POST admin/invites/${invite}/revoke`);
  const member = await ask(server, "POST signup", { body: { name: "Joon", password } });
  await call(`POST admin/players/${member.player.id}/rename`, { name: "Jun" });
  await call(`POST admin/players/${member.player.id}/link`, { user: "joon" });
  for (const act of ["unlink", "promote", "demote", "reset-password"])
    await call(`POST admin/players/${member.player.id}/${act}`);
  const joiner = await ask(server, "POST guest", { body: { name: "Hana" } });
  await runEvent(server, who, joiner);
  await listOf(`GET players/${joiner.player.id}`, "events");
  await listOf("GET me/export", "events");
  await listOf("GET admin/log?limit=5", "acts");
  await call("POST me/password", { password, new_password: password });
  const { recovery_code } = await call("POST me/recovery-code", { password });
  who = await call("POST recover", { login: "Mina", recovery_code, password });
  await call("POST logout");
  who = await call("POST login", { login: "Mina", password });
  await call("POST me/delete", { password });

  const described = Object.values(openapi.paths).flatMap(Object.values);
  assert.deepEqual([...exercised].sort(), described.map(({ operationId }) => operationId).sort());
});
