import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { describe, test } from "node:test";
import { ask, RECORD_BOARD } from "../support/api.js";
import { calendarAt } from "../support/calendar.js";
import { connectPlayer } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { makeCertificate } from "../support/proxy.js";
import { SECRET_PATH, setRecord, startReceiver } from "../support/receiver.js";
import { freePort, runNolpan, startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const HOME = "https://club.example/games/";
const KEY = Buffer.from("twenty-four bytes of key!");
const UNRULY = "@here<!c>*_&`:x:";
const matchesOf = (requests) => requests.map(({ json }) => json.data.match);

async function startWith(t, answer, settings = {}, options = {}) {
  const receiver = await startReceiver(t, { answer });
  const server = await startServer(t, { "webhook-url": receiver.url, ...settings }, options);
  return { receiver, server };
}

const testWebhook = (url, flags = [], options = {}) =>
  runNolpan(["admin", "test-webhook", "--webhook-url", url, ...flags], options);

// Most of their time is spent waiting for the next try.
describe("the webhook", { concurrency: true }, () => {
  test("a record arrives as signed JSON, after a failure with the same id", async (t) => {
    const statuses = [500, 200];
    const { receiver, server } = await startWith(t, () => [statuses.shift(), {}, "ok"], {
      "webhook-secret": `whsec_${KEY.toString("base64")}`,
      "public-url": HOME,
    });
    const mina = await connectPlayer(server, "미나");
    const { match, results } = await setRecord(mina);
    const [{ method, url, headers, body, json }] = await receiver.untilTaken(1);
    assert.deepEqual([method, url], ["POST", SECRET_PATH]);
    assert.equal(headers["content-type"], "application/json");
    assert.deepEqual(json, {
      id: headers["webhook-id"],
      type: "record.set",
      at: (await ask(server, `GET matches/${match}`)).ended_at,
      data: {
        board: RECORD_BOARD,
        match,
        score: results[0].score,
        previous_score: null,
        player: mina.player,
        url: `${HOME}?page=replay&match=${match}`,
      },
    });
    const signed = `${json.id}.${headers["webhook-timestamp"]}.${body}`;
    const digest = createHmac("sha256", KEY).update(signed).digest("base64");
    assert.equal(headers["webhook-signature"], `v1,${digest}`);
    const [failed] = receiver.requests;
    assert.equal(failed.body, body);
    assert.ok(headers["webhook-timestamp"] > failed.headers["webhook-timestamp"]);
    await server.waitForLog(/answered 500 \(next try in 1\.0 s\).*delivering again/s);
    const { text } = await get(server, "/metrics");
    assert.match(text, /webhook_deliveries_total 1\n.*webhook_failures_total 1\n/s);
  });

  test("in Discord a name is no ping and no markup, and retry_after is waited out", async (t) => {
    const replies = [
      [429, {}, '{"retry_after":1.5,"global":false}'],
      [200, {}, "{}"],
    ];
    const { receiver, server } = await startWith(t, () => replies.shift(), {
      "webhook-format": "discord",
      "public-url": HOME,
    });
    const { match, results } = await setRecord(await connectPlayer(server, UNRULY));
    const [{ url, json, at }] = await receiver.untilTaken(1);
    assert.equal(url, `${SECRET_PATH}?wait=true`);
    assert.deepEqual(json, {
      content:
        "🏆 \\@here\\<\\!c\\>\\*\\_\\&\\`\\:x\\: set a new record in Minesweeper: Beginner, no " +
        `guessing: ${(results[0].score / 1000).toFixed(3)} s.\n${HOME}?page=replay&match=${match}`,
      allowed_mentions: { parse: [] },
    });
    assert.ok(at - receiver.requests[0].at >= 1500);
  });

  test("Slack gets plain text in Korean, one message a second, and its Retry-After", async (t) => {
    const replies = [[429, { "retry-after": "2" }]];
    const { receiver, server } = await startWith(t, () => replies.shift() ?? [200, {}, "ok"], {
      "webhook-format": "slack",
      "webhook-language": "ko",
      "public-url": HOME,
    });
    const player = await connectPlayer(server, UNRULY);
    const { match, results } = await setRecord(player);
    await setRecord(player, "intermediate");
    const [first, second] = await receiver.untilTaken(2);
    const text =
      "🏆 @here&lt;!c&gt;*_&amp;`:x: 님이 지뢰찾기 초급(찍기 없음) 신기록을 세웠어요: " +
      `${(results[0].score / 1000).toFixed(3)}초`;
    const link = `<${HOME}?page=replay&amp;match=${match}>`;
    assert.deepEqual(first.json, {
      text,
      mrkdwn: false,
      blocks: [
        { type: "section", text: { type: "plain_text", text, emoji: false } },
        { type: "section", text: { type: "mrkdwn", text: link } },
      ],
    });
    assert.ok(first.at - receiver.requests[0].at >= 2000);
    assert.ok(second.at - first.at >= 990);
  });

  test("play goes on while a receiver hangs, and news outlives a stop and kill -9", async (t) => {
    const { receiver, server } = await startWith(t, () => "hang");
    const mina = await connectPlayer(server, "Mina");
    const matches = [(await setRecord(mina)).match];
    await until(() => receiver.requests.length === 1);
    matches.push((await setRecord(mina, "intermediate")).match);
    await server.stop();
    const before = receiver.requests.length;
    await server.start();
    await until(() => receiver.requests.length > before);
    await server.kill();
    assert.deepEqual([...new Set(matchesOf(receiver.requests))], [matches[0]]);
    receiver.answer = () => [204];
    await server.start();
    assert.deepEqual(matchesOf(await receiver.untilTaken(2)), matches);

    await until(async () => /deliveries_total 2/.test((await get(server, "/metrics")).text));
    await server.stop();
    await server.start();
    matches.push((await setRecord(await connectPlayer(server, mina), "classic")).match);
    assert.deepEqual(matchesOf(await receiver.untilTaken(3)), matches);
  });

  test("no redirect is followed, 410 ends the tries, and the log never has the address", async (t) => {
    const elsewhere = await startReceiver(t);
    const replies = [[307, { location: elsewhere.url }, `Moved from ${SECRET_PATH}`], [410]];
    const { receiver, server } = await startWith(t, () => replies.shift(), {
      "log-level": "debug",
    });
    const { match } = await setRecord(await connectPlayer(server, "Mina"));
    await server.waitForLog(/answered 307, a redirect.*answered 410, so it is gone/s);
    await server.restart({ "webhook-url": `http://localhost:${await freePort()}${SECRET_PATH}` });
    await server.waitForLog(/not reached: there is no such host, or it took no connection/);
    assert.deepEqual([receiver.requests.length, elsewhere.requests.length], [2, 0]);
    await server.restart({ "webhook-url": elsewhere.url });
    assert.deepEqual(matchesOf(await elsewhere.untilTaken(1)), [match]);
    assert.doesNotMatch(server.log, /T0ps3cret|localhost/);
  });

  test("at the club's midnight, the daily's winners are posted", async (t) => {
    const calendar = calendarAt(t, "2031-03-29T14:30:00Z");
    const settings = { "time-zone": "Asia/Seoul", "webhook-format": "discord", "public-url": HOME };
    const { receiver, server } = await startWith(t, undefined, settings, calendar.options);
    for (const name of ["Mina", "Joon"]) {
      const player = await connectPlayer(server, await signup(server, name));
      await startGame(player, { daily: true });
      await clearByDeduction(player);
      await player.until(() => player.over);
    }
    const { rows } = await ask(server, "GET leaderboards/minesweeper-daily");
    calendar.moveTo("2031-03-29T15:00:00Z");
    const [{ json }] = await receiver.untilTaken(1);
    assert.deepEqual(json.content.split("\n"), [
      "🌙 Minesweeper: Daily of 2031-03-29 is over, and 2 cleared it.",
      ...rows.map(
        ({ rank, player, score }) =>
          `${["🥇", "🥈"][rank - 1]} ${player.name}, ${(score / 1000).toFixed(3)} s`,
      ),
      `${HOME}?page=leaderboards&board=minesweeper-daily&date=2031-03-29`,
    ]);
  });

  test("test-webhook shows what the receiver answered, and checks its certificate", async (t) => {
    const certificate = makeCertificate(t);
    const receiver = await startReceiver(t, { certificate });
    const trusting = { env: { SSL_CERT_FILE: certificate.file } };
    for (const [url, options] of [
      [receiver.url, {}],
      [receiver.url.replace("localhost", "127.0.0.1"), trusting],
    ]) {
      const { code, stderr } = await testWebhook(url, [], options);
      assert.equal(code, 1);
      assert.match(stderr, /certificate is untrusted, expired or for another name/);
    }
    assert.equal(receiver.requests.length, 0);

    receiver.answer = () => [204, { "set-cookie": `wordy=${"x".repeat(12_000)}` }];
    const flags = ["--webhook-format", "Discord", "--site-name", "달빛 *club*"];
    const good = await testWebhook(`${receiver.url}?thread_id=7`, flags, trusting);
    assert.deepEqual([good.code, good.stdout], [0, "HTTP 204\nThe test message was delivered.\n"]);
    assert.equal(receiver.taken[0].url, `${SECRET_PATH}?thread_id=7&wait=true`);
    assert.match(
      receiver.taken[0].json.content,
      /^👋 News from 달빛 \\\*club\\\* will be posted here\.$/,
    );

    receiver.answer = () => [400, {}, `empty\n\x1b[2Jmessage${"!".repeat(1e6)}`];
    const bad = await testWebhook(receiver.url, [], trusting);
    assert.equal(bad.code, 1);
    assert.match(bad.stdout, /^HTTP 400\nempty \?\[2Jmessage!{900,1024}\n$/);
    assert.match(bad.stderr, /is webhook-format the one that it takes/);
    receiver.answer = () => "hang up";
    assert.match((await testWebhook(receiver.url, [], trusting)).stderr, /without an answer/);
  });

  test("a bad address or key ends the start, and neither is ever printed", async () => {
    for (const [flag, value, message] of [
      ["--webhook-url", "example.com/T0ps3cret", /does not begin with https:/],
      ["--webhook-url", "https://example.com/T0ps3cret x", /has a space/],
      ["--webhook-url", "https://me:T0ps3cret@example.com/", /bad host or port/],
      ["--webhook-secret", "T0ps3cret!", /whsec_ and base64/],
    ]) {
      const { code, stderr } = await runNolpan(["check-config", flag, value]);
      assert.equal(code, 2);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /T0ps3cret/);
    }
    const secrets = ["--webhook-url", "https://a.example/T0ps", "--webhook-secret", "whsec_T0ps"];
    const { stdout } = await runNolpan(["check-config", ...secrets]);
    assert.match(stdout, /webhook-url = \*\*\*.*webhook-secret = \*\*\*/s);
    assert.doesNotMatch(stdout, /T0ps/);
    assert.match((await testWebhook("")).stderr, /there is no webhook to test/);
  });
});
