// How cells of one size share an area. Lengths are in em.

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{key: string, draw: () => HTMLElement}} Cell */
/**
 * The cells for an area, with the least width and the height that each needs.
 * @typedef {(area: Size) => Size & {cells: Cell[]}} Plan
 */

/** A few cells are drawn larger. Many are never drawn smaller: they take more pages. */
const ZOOMS = [2, 1.7, 1.45, 1.2];
/** Cells grow this much taller where there is room. */
const MOST_STRETCH = 1.3;

/** How many fit, but at least one. @param {number} space @param {number} each */
export const fitting = (space, each) => Math.max(1, Math.floor(space / each));

/** @param {Size} area @param {Plan} plan @param {number} zoom */
function arrangeAt(area, plan, zoom) {
  const space = { width: area.width / zoom, height: area.height / zoom };
  const { cells, width, height } = plan(space);
  const count = Math.max(1, cells.length);
  const mostRows = fitting(space.height, height);
  const columns = Math.min(fitting(space.width, width), Math.ceil(count / mostRows));
  const rows = Math.min(mostRows, Math.ceil(count / columns));
  const pages = Math.ceil(count / (columns * rows));
  const fits = pages === 1 && width <= space.width && height <= space.height;
  const stretched = Math.min(space.height / rows, height * MOST_STRETCH);
  return { cells, pages, fits, grid: { zoom, columns, rows, height: Math.max(height, stretched) } };
}

/** @param {Size} area @param {Plan} plan @param {number} [mostZoom] */
export function arrange(area, plan, mostZoom = 2) {
  const larger = ZOOMS.filter((zoom) => zoom <= mostZoom);
  const tries = larger.map((zoom) => arrangeAt(area, plan, zoom));
  return tries.find(({ fits }) => fits) ?? arrangeAt(area, plan, 1);
}
