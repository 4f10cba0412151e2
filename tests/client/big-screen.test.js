// How the big screen shares its area among any number of cells.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../../web-client/src/screens/big-screen/grid.js";

const CELL = { width: 15, height: 1.5 };
const AREAS = [
  { width: 44.7, height: 23 },
  { width: 31.8, height: 24 },
  { width: 21.8, height: 36 },
];
const planOf = (count) => () => ({ cells: Array(count).fill({}), ...CELL });

test("every cell has a place inside the area, and none is shrunk to get one", () => {
  for (const area of AREAS) {
    for (let count = 1; count <= 1000; count++) {
      const { pages, grid } = arrange(area, planOf(count));
      const { zoom, columns, rows, height } = grid;
      const what = JSON.stringify({ area, count, pages, grid });
      assert.ok(zoom >= 1 && height >= CELL.height, what);
      assert.ok(columns * CELL.width * zoom <= area.width, what);
      assert.ok(rows * height * zoom <= area.height + 1e-9, what);
      assert.equal(pages, Math.ceil(count / (columns * rows)), what);
      assert.ok(zoom === 1 || pages === 1, what);
    }
  }
});

test("two are drawn large, thirty on one page, and five hundred on seventeen", () => {
  const [two, thirty, crowd] = [2, 30, 500].map((count) => arrange(AREAS[0], planOf(count)));
  assert.deepEqual([two.grid.zoom, two.pages], [2, 1]);
  assert.deepEqual([thirty.grid.columns, thirty.grid.rows, thirty.pages], [2, 15, 1]);
  assert.equal(crowd.pages, 17);
});
