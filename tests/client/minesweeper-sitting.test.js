import assert from "node:assert/strict";
import { test } from "node:test";
import {
  formatMeasure,
  isNoFlag,
  MEASURES,
} from "../../web-client/src/games/minesweeper/figures.js";
import { BREAK_MS, Sitting } from "../../web-client/src/games/minesweeper/sitting.js";

const BEGINNER = { width: 8, height: 8, mines: 10 };
const EXPERT = { width: 32, height: 16, mines: 100 };

/** One player's page. A reload makes a new `Sitting`, and shows the last `room` again. */
function pageOf(player) {
  const page = { now: 0, matches: 0 };
  const hear = (message) => page.sitting.receive(message, player);
  const show = (state, over) =>
    hear({ ...page.snapshot, state: { ...page.snapshot.state, ...state }, over });
  return Object.assign(page, {
    sitting: new Sitting(() => page.now),
    hear,
    show,
    deal(size = BEGINNER, options = {}, seat = 0) {
      const room = { match: `${player}${page.matches++}`, options };
      page.snapshot = {
        type: "room",
        room,
        seat,
        state: { mode: "solo", status: "ready", ...size },
      };
      show();
    },
    begin(...board) {
      page.deal(...board);
      hear({ type: "diff", status: "playing" });
    },
    finish(timeMs, won = true) {
      hear({ type: "diff", status: won ? "won" : "lost" });
      hear({ type: "over", results: [{ won, time_ms: timeMs }] });
    },
    reload(state, over) {
      page.sitting = new Sitting(() => page.now);
      show(state, over);
    },
    figures: () => page.sitting.figures(),
  });
}

const tally = (games, wins, means = [null, null]) => ({ games, wins, means });

test("a first-timer has no figures until a game is over, and a begun restart is a loss", () => {
  const page = pageOf("new");
  page.deal();
  page.begin();
  assert.equal(page.figures(), null);
  page.finish(9000);
  page.deal();
  page.hear({ type: "diff", cells: [[0, 0, "F"]] });
  page.begin();
  assert.deepEqual(page.figures(), tally(1, 1));
  page.deal();
  assert.deepEqual(page.figures(), tally(2, 1));
});

test("the means are of the last 5 and 12 wins on this very board", () => {
  const page = pageOf("steady");
  for (let seconds = 1; seconds <= 13; seconds++) {
    page.begin();
    page.finish(seconds * 1000);
    if (seconds === 5) assert.deepEqual(page.figures(), tally(5, 5, [3000, null]));
  }
  for (const board of [[EXPERT], [BEGINNER, { no_guess: true }], [{ ...BEGINNER, fixed: true }]]) {
    page.begin(...board);
    page.finish(1);
    assert.deepEqual(page.figures(), tally(1, 1));
  }
  page.begin();
  page.finish(5, false);
  assert.deepEqual(page.figures(), tally(14, 13, [11_000, 7500]));
});

test("a reload counts nothing twice, and a win that came while offline counts", () => {
  const page = pageOf("flaky");
  const over = { results: [{ won: true, time_ms: 1 }] };
  page.begin();
  page.reload({ status: "playing" });
  page.reload({ status: "won" }, over);
  page.reload({ status: "won" }, over);
  assert.deepEqual(page.figures(), tally(1, 1));
});

test("a watched board, practice and a board shared with a friend do not count", () => {
  const page = pageOf("social");
  page.begin();
  page.finish(1);
  page.begin(BEGINNER, {}, null);
  page.finish(1);
  assert.equal(page.figures(), null);
  page.begin({ ...BEGINNER, practice: true });
  assert.equal(page.figures(), null);
  page.begin();
  page.hear({ type: "diff", mode: "coop", status: "playing" });
  page.finish(1);
  page.deal();
  assert.deepEqual(page.figures(), tally(1, 1));
});

test("a break begins a new sitting, with the game that was in play", () => {
  const page = pageOf("napper");
  page.begin();
  page.finish(1, false);
  page.begin();
  page.now += BREAK_MS + 1;
  assert.deepEqual(page.figures(), tally(0, 0));
  page.finish(1);
  assert.deepEqual(page.figures(), tally(1, 1));
});

test("figures are of what was cleared, and only a cleared board has the no-flag mark", () => {
  const won = { time_ms: 64_000, bbbv: 136, bbbv_done: 136, clicks: 170, flags: 0 };
  const lost = { ...won, bbbv_done: 17 };
  const shown = (figures) => MEASURES.map((measure) => formatMeasure(measure, figures));
  assert.deepEqual(shown(won), ["136", "2.13", "80%"]);
  assert.deepEqual(shown(lost), ["17/136", "0.27", "10%"]);
  const others = [lost, { ...won, flags: 1 }, { ...won, flags: null }];
  assert.deepEqual([won, ...others].map(isNoFlag), [true, false, false, false]);
});
