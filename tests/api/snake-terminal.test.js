import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { WebSocketServer } from "ws";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { openTerminal } from "../snake/terminal.js";
import { atEnd } from "../support/cleanup.js";
import { connectPlayer } from "../support/client.js";
import { signup } from "../support/http.js";
import { makeCertificate, startProxy } from "../support/proxy.js";
import { runNolpan, startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const ESC = "\x1b";
const SLOW = { width: 20, height: 20, tick_ms: 400 };

describe("Snake in a terminal", { concurrency: 4 }, () => {
  test("waits for a restored arena, and as host among strangers only votes", async (t) => {
    const server = await startServer(t);
    const people = [await connectPlayer(server, "Tty"), await connectPlayer(server, "Mina")];
    for (const one of people) await one.ok({ type: "quick_play", game: "snake", options: SLOW });
    const { code } = people[0].room;
    const env = { NOLPAN_TOKEN: people[0].token };
    const terminal = openTerminal(t, [`${server.url}?room=${code}`], { env });
    await terminal.shows(/Arrows: steer/);
    await server.restart();
    await terminal.shows(/Waiting for the others to come back/);
    const mina = await connectPlayer(server, people[1]);
    await mina.join(code);
    await terminal.shows(/Starting in/);
    await terminal.shows(/Space: rematch/);
    const { match } = mina.room;
    terminal.press("Space");
    await mina.until(({ room }) => room.players[0].ready);
    await mina.ok({ type: "rematch" });
    await mina.until(({ room }) => room.match !== match);
    await terminal.quit();
  });

  test("plays at once in 80×24, in colour, and redraws only what moved", async (t) => {
    const terminal = openTerminal(t, []);
    await terminal.shows(/Starting in/);
    await terminal.shows(/Game Over/);
    // The food may lie under the countdown, or be the background of a cell that it shares.
    for (const colour of ["31|41", "92|102"]) {
      assert.match(terminal.output(), new RegExp(`${ESC}\\[(${colour})m`));
    }
    assert.equal(terminal.output().split(`${ESC}[2J`).length - 1, 1);
    terminal.press("Space");
    await terminal.shows(/Starting in/);
    await terminal.quit();
  });

  test("arrows and letters steer, in plain ASCII too", async (t) => {
    const options = { columns: 40, rows: 16, env: { LC_ALL: "C" } };
    const terminal = openTerminal(t, ["--width", "4", "--height=4"], options);
    await terminal.shows(/Starting in/);
    terminal.press("Left", "S");
    await terminal.shows(/Game Over/);
    assert.match(terminal.screen(), /## {2}xx.*##\n *#{12}\n|##\(\)xx.*##\n *#{12}\n/);
    await terminal.quit();
  });

  test("says when the window is too small, and waits for a larger one", async (t) => {
    const terminal = openTerminal(t, ["--bots", "3"], { columns: 30, rows: 8 });
    await terminal.shows(/Window too small\s+Need 27x16/);
    terminal.resize(100, 32);
    await terminal.shows(/Starting in[\s\S]*Bot 3/);
    await terminal.quit();
  });

  for (const [signal, number] of Object.entries({ INT: 2, TERM: 15, HUP: 1, QUIT: 3, ABRT: 6 })) {
    test(`restores the terminal on SIG${signal}`, async (t) => {
      const terminal = openTerminal(t, []);
      await terminal.shows(/Score/);
      terminal.signal(`SIG${signal}`);
      assert.equal((await terminal.ended()).status, 128 + number);
    });
  }

  test("names what is wrong with its arguments", async () => {
    const rows = [
      [["--width", "3"], /width.*4.*100/],
      [["--bots", "many"], /--bots needs a whole number/],
      [["--speed"], /"--speed" is not an option/],
      [["--name", "Mina"], /--name is for play with an invite link/],
      [["ftp://127.0.0.1/?room=A"], /neither http nor https/],
      [["http://127.0.0.1/"], /names no room/],
      [[], /needs a terminal/],
    ];
    for (const [args, message] of rows) {
      const { code, stderr } = await runNolpan(["snake", ...args]);
      assert.notEqual(code, 0);
      assert.match(stderr, message);
    }
  });

  test("asks for a free name and the password, then hosts, starts and rematches", async (t) => {
    const server = await startServer(t, { "base-path": "/games" });
    await signup(server, "Taken");
    const friend = await connectPlayer(server, "Mina", FOLLOWS_SNAKE);
    const code = await friend.create("snake", { width: 8, height: 8 }, { password: "열려라 q" });
    const link = ` ${server.url}?from=chat&room=${code.toLowerCase()}#top `;
    const terminal = openTerminal(t, [link], { env: { USER: "Taken" } });
    await terminal.shows(/Name: _/);
    terminal.type("준호x");
    terminal.press("BSpace", "Enter");
    await terminal.shows(/Password: _/);
    terminal.type("열려라 q");
    terminal.press("Enter");
    await terminal.shows(/Waiting for the host[\s\S]*Mina[\s\S]*> 준호/);

    await friend.ok({ type: "leave" });
    await terminal.shows(/You are the host/);
    await friend.join(code, { password: "열려라 q", spectate: true });
    terminal.press("b", "Space");
    await friend.until(() => friend.state?.snakes.length === 2);
    const first = friend.room.match;
    await terminal.shows(/Space: play again/);
    terminal.press("Space");
    await friend.until(() => friend.room.match !== first && friend.room.phase === "playing");
    await terminal.quit();
  });

  test("pauses and resumes a solo game online", async (t) => {
    const server = await startServer(t);
    const friend = await connectPlayer(server, "Mina", FOLLOWS_SNAKE);
    const code = await friend.create("snake", SLOW);
    await friend.ok({ type: "stand" });
    const terminal = openTerminal(t, [`${server.url}?room=${code}`, "--name", "Tty"]);
    await terminal.shows(/> Tty/);
    await friend.start();
    await terminal.shows(/P: pause/);
    terminal.press("p");
    await terminal.shows(/Paused \(unranked\)/);
    terminal.press("p");
    await friend.until(() => friend.state.paused === false);
    await terminal.quit();
  });

  test("joins over https only with a trusted certificate, and comes back after a crash", async (t) => {
    const server = await startServer(t);
    const certificate = makeCertificate(t);
    const port = await startProxy(t, server, { certificate });
    const host = await connectPlayer(server, "Mina", FOLLOWS_SNAKE);
    const code = await host.create("snake", SLOW);
    const link = `https://localhost:${port}/?room=${code}`;
    const env = { SSL_CERT_FILE: certificate.file };
    for (const refused of [
      openTerminal(t, [link]),
      openTerminal(t, [link.replace("localhost", "127.0.0.1")], { env }),
    ]) {
      assert.match((await refused.ended()).stderr, /cannot connect to .*certificate/);
    }

    const terminal = openTerminal(t, [link, "--name", "Tty"], { env });
    await terminal.shows(/> Tty/);
    await host.start();
    await server.kill();
    await terminal.shows(/Reconnecting/);
    await server.start();
    const back = await connectPlayer(server, host, FOLLOWS_SNAKE);
    await back.join(code);
    await terminal.shows(/Arrows: steer/);
    terminal.press("Left");
    await back.until(() => back.state.snakes[1].dir === "left");
    await terminal.quit();
    assert.equal((await back.waitFor("over")).results[0].won, true);
  });

  test("says so when there is no such room", async (t) => {
    const server = await startServer(t);
    const { status, stderr } = await openTerminal(t, [`${server.url}?room=ZZZZZZ`]).ended();
    assert.equal(status, 1);
    assert.match(stderr, /room/i);
  });

  // Our server would never send these, but the link may lead to another.
  test("shows escape sequences in names, titles and errors as text", async (t) => {
    const evil = `${ESC}]2;own\x07${ESC}[5n\u009b2J\u202e`;
    const mock = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    atEnd(t, () => mock.close());
    await once(mock, "listening");
    const terminal = openTerminal(t, [`127.0.0.1:${mock.address().port}/?room=A`]);
    const socket = await until(() => [...mock.clients][0], "the terminal to connect");
    const send = (message) => socket.send(JSON.stringify(message));
    const room = { game: "snake", title: evil, phase: "over", players: [{ seat: 0, name: evil }] };
    const snakes = [{ body: [[1, 1], [1e9, -5], "x"], alive: true }, null];
    send({ type: "room", room, seat: 1, state: { width: 9, height: 9, snakes } });
    send({ type: "diff", steps: "u?udlr", ate: [0, 99, "x"], died: [{ seat: -1 }, 7] });
    await terminal.shows(/Game Over: \?\]2;own\?\?\[5n\?2J\? wins/);
    send({ type: "chat", player: { name: evil }, text: `${evil}hello` });
    await terminal.shows(/hello/);
    send({ type: "error", id: 2, code: "odd", message: evil });
    const { stderr } = await terminal.ended();
    assert.match(stderr, /\?\]2;own/);
    for (const sequence of [`${ESC}]2`, `${ESC}[5n`, "\x07", "\u009b", "\u202e"]) {
      assert.ok(!(terminal.output() + stderr).includes(sequence), JSON.stringify(sequence));
    }
  });
});
