// People, and finished matches, for the tests of the account pages.
import { connectPlayer, seatPlayers } from "../../support/client.js";
import { cellsShowing, clearByDeduction } from "../../support/minesweeper.js";
import { until } from "../../support/wait.js";
import { click } from "../minesweeper/board.js";
import { inRoom } from "../shell.js";

/** A page of `who`, which is anything with a `token`. */
export async function openAs(t, stage, who, query, options = {}) {
  const page = await stage.open(t, null, options);
  const { url } = options.server ?? stage.server;
  await page.context().addCookies([{ name: "nolpan_token", value: who.token, url }]);
  await page.goto(url + query);
  return page;
}

/** Fills the form in front by the names of its fields, and sends it. */
export async function submit(page, fields) {
  const form = page.locator("dialog[open] form, .me-front form").last();
  for (const [name, value] of Object.entries(fields)) {
    await form.locator(`[name=${name}]`).fill(value);
  }
  await form.locator("[type=submit]").click();
}

/** The numbers of a board of up to 9 × 9, as a screen reader has them; a dot for any other cell. */
export const shownBoard = (page) =>
  page.$$eval(".mines-grid [role=row]", (rows) =>
    rows.map((row) =>
      [...row.children]
        .map(({ textContent: text }) => (text === "empty" ? "0" : /^\d$/.test(text) ? text : "."))
        .join(""),
    ),
  );

/** Clears the no-guess beginner board of the page with the mouse, until a win counts. */
export async function winByMouse(page) {
  for (;;) {
    const { match } = await inRoom(page);
    const state = { width: 8, height: 8, mines: 10 };
    const ok = async ({ x, y }) => {
      await click(page, x, y);
      await until(async () => {
        state.board = await shownBoard(page);
        return state.board[y][x] !== ".";
      });
    };
    await ok({ x: 4, y: 4 });
    await clearByDeduction({ state, ok });
    await page.locator(".standing").waitFor();
    if (await page.locator(".standing-place").count()) return { match, board: state.board };
    // Now and then the first click all but clears a small board.
    await page.locator("[data-key=again]").click();
  }
}

async function playOut(server, people, game, options, move) {
  const players = await seatPlayers(server, people, game, options);
  const [host] = players;
  await host.start();
  while (!host.over) {
    const state = await host.sync();
    if (!host.over) await players[state.to_move].ok(move(state));
  }
  return host;
}

/** Each of these plays a match to its end, and gives its host. */
export const playAuction = (server, people) =>
  playOut(server, people, "auction", {}, ({ turn }) => ({ type: "take", turn }));

export const playDuel = (server, people, options) =>
  playOut(server, people, "minesweeper", { mode: "duel", ...options }, ({ board }) => ({
    type: "click",
    ...cellsShowing(board, ".")[0],
  }));

/** It steers the way that it is going, since an untouched game is unranked. */
export async function playSnake(server, who) {
  const player = await connectPlayer(server, who);
  // Food has a green leaf, which near the top would be taken for a snake that has got there.
  do {
    await player.create("snake");
    await player.start();
    await player.until(() => player.state?.food);
  } while (player.state.food.some(([, y]) => y < 2));
  await player.request({ type: "steer", dir: "up" });
  await player.until(() => player.over);
  return player;
}
