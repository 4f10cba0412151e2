// Plays Minesweeper in a page as a person does: by where the cells are on screen.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Grid, isNumber } from "../../../web-client/src/games/minesweeper/board/grid.js";
import { writeBoardCode } from "../../../web-client/src/games/minesweeper/share/layout.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { until } from "../../support/wait.js";

export { press } from "../shell.js";

/**
 * After a click at 0,0, with the covered safe cells as dots:
 *     0 0 1 * .
 *     0 0 2 . .
 *     0 0 1 * .
 *     0 0 1 1 1
 *     0 0 0 0 0
 */
export const SMALL = {
  width: 5,
  height: 5,
  layout: [
    [3, 0],
    [3, 2],
  ],
};
export const REST_OF_SMALL = [
  [3, 1],
  [4, 2],
  [4, 1],
  [4, 0],
];

export const linkTo = (board, more = "") =>
  `?play=minesweeper&board=${writeBoardCode(board)}${more}`;

/** One server and one browser for a file's tests. `open` gives a new person's page, with a board on it. */
export function sharedSite() {
  const site = {
    async open(t, query, options) {
      const page = await openPage(t, site.browser, site.server.url + query, options);
      await page.locator(".mines[data-status]").waitFor();
      return page;
    },
  };
  before(async () => {
    [site.server, site.browser] = await Promise.all([startServer(null), launchBrowser(null)]);
  });
  after(() => Promise.all([site.browser.close(), site.server.stop()]));
  return site;
}

/** The middle of a cell, in the page's pixels. */
export function cellPoint(page, x, y) {
  return page.evaluate(
    async ([x, y]) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const layer = document.querySelector(".mines .mines-layer");
      const size = Number.parseFloat(layer.style.getPropertyValue("--cell"));
      const { left, top } = layer.getBoundingClientRect();
      const [column, row] = layer.classList.contains("transposed") ? [y, x] : [x, y];
      return { x: left + (column + 0.5) * size, y: top + (row + 0.5) * size, size };
    },
    [x, y],
  );
}

export async function hover(page, x, y) {
  const point = await cellPoint(page, x, y);
  await page.mouse.move(point.x, point.y);
}

export async function click(page, x, y, button = "left") {
  const point = await cellPoint(page, x, y);
  await page.mouse.click(point.x, point.y, { button });
}

/** Waits until a screen reader would call the cell this. It must be near the focus. */
export async function expectCell(page, x, y, name) {
  const cell = page.locator(`[aria-rowindex="${y + 1}"] [aria-colindex="${x + 1}"]`);
  await expectText(cell, name);
}

export async function expectText(locator, expected) {
  const matches = (text) => (expected.test ? expected.test(text) : text === expected);
  await until(async () => matches(await locator.textContent())).catch(async () => {
    assert.fail(`expected ${expected}, found ${await locator.textContent()}`);
  });
}

export const expectStatus = (page, status) =>
  page.locator(`.mines[data-status=${status}]`).waitFor();

/** The canvas's colour at a point of a cell, from -0.5 to 0.5 around its middle: "r,g,b". */
export async function colourAt(page, x, y, dx = -0.33, dy = 0) {
  const { size, ...point } = await cellPoint(page, x, y);
  return page.evaluate(
    ({ x, y }) => {
      const canvas = document.querySelector(".mines canvas:last-of-type");
      const { left, top } = canvas.getBoundingClientRect();
      const place = [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
      return canvas
        .getContext("2d")
        .getImageData(...place, 1, 1)
        .data.slice(0, 3)
        .join();
    },
    { x: point.x + dx * size, y: point.y + dy * size },
  );
}

/** The moves that one number alone proves right. */
export function evidentMoves(board) {
  const grid = new Grid(board);
  return grid.cells.flatMap((cell, index) => {
    if (!isNumber(cell)) return [];
    const around = (wanted) =>
      grid.neighbours(index).filter((other) => grid.cells[other] === wanted);
    const missing = Number(cell) - around("F").length;
    if (missing !== 0 && missing !== around(".").length) return [];
    return around(".").map((other) => ({ type: missing ? "flag" : "click", ...grid.point(other) }));
  });
}

/** Makes the page's person the one behind a socket's token. */
export async function actAs(page, server, { token }) {
  await page.context().addCookies([{ name: "nolpan_token", value: token, url: server.url }]);
  await page.addInitScript(() => localStorage.setItem("nolpan.known", "true"));
}
