// A board of buttons that is one stop for Tab.
import { t } from "../../ui/i18n.js";
import { isAttributes } from "./elements.js";

/** @typedef {{x: number, y: number}} Place */

/** @param {Event} event @returns {Place | null} */
function placeOf({ target }) {
  const cell = target instanceof Element && target.closest(".dropin-cell");
  return cell instanceof HTMLElement
    ? { x: Number(cell.dataset.x), y: Number(cell.dataset.y) }
    : null;
}

/** @param {KeyboardEvent} event @param {Place} from @param {number} columns @param {number} rows */
function moveFocus(event, { x, y }, columns, rows) {
  /** @type {Record<string, number[] | undefined>} */
  const targets = {
    ArrowLeft: [x - 1, y],
    ArrowRight: [x + 1, y],
    ArrowUp: [x, y - 1],
    ArrowDown: [x, y + 1],
    Home: [0, y],
    End: [columns - 1, y],
    PageUp: [x, 0],
    PageDown: [x, rows - 1],
  };
  const to = targets[event.key];
  if (!to || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const board = /** @type {HTMLElement} */ (event.currentTarget);
  const cell = board.querySelector(`.dropin-cell[data-x="${to[0]}"][data-y="${to[1]}"]`);
  if (cell instanceof HTMLElement) cell.focus();
}

/**
 * @param {import("./types.js").Context} context
 * @param {import("./types.js").GridOptions} options
 * @param {Partial<Place>} cursor The cell that has, or last had, the focus. It outlasts the draw.
 */
export function grid({ h, playing, canMove }, options, cursor) {
  const { columns, rows, label, cell, onpick, disabled = !canMove, class: names } = options;
  if (!(Number.isInteger(columns) && Number.isInteger(rows) && columns > 0 && rows > 0))
    throw new Error("grid() needs whole numbers of columns and rows");
  const atX = Math.min(cursor.x ?? Math.floor(columns / 2), columns - 1);
  const atY = Math.min(cursor.y ?? Math.floor(rows / 2), rows - 1);
  const active = !disabled && Boolean(onpick);

  /** @param {number} x @param {number} y */
  function button(x, y) {
    const given = cell(x, y);
    const about = isAttributes(given) ? given : { content: given };
    const { content, label, disabled, class: names, ...rest } = /** @type {any} */ (about);
    const isCursor = x === atX && y === atY;
    const element = h(
      "button",
      {
        type: "button",
        role: "gridcell",
        class: ["dropin-cell", names],
        tabindex: isCursor ? 0 : -1,
        "aria-disabled": !active || Boolean(disabled),
        "data-autofocus": isCursor && playing,
        "data-x": x,
        "data-y": y,
        ...rest,
      },
      content,
    );
    const words = [t("dropin.cell", { row: y + 1, column: x + 1 }), label ?? element.textContent];
    if (!rest["aria-label"]) element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    return element;
  }

  /** @param {MouseEvent} event */
  function onclick(event) {
    const place = placeOf(event);
    const refuses = /** @type {Element} */ (event.target).closest("[aria-disabled=true]");
    return place && !refuses && onpick?.(place.x, place.y, event);
  }

  const attributes = {
    class: ["dropin-grid", active && "active", names],
    role: "grid",
    "aria-label": label ?? t("dropin.board"),
    style: { "--columns": columns, "--rows": rows },
    onclick,
    onfocusin: (/** @type {Event} */ event) => Object.assign(cursor, placeOf(event)),
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      moveFocus(event, placeOf(event) ?? { x: atX, y: atY }, columns, rows),
  };
  /** @param {number} y */
  const row = (y) => Array.from({ length: columns }, (_, x) => button(x, y));
  const lines = Array.from({ length: rows }, (_, y) => h("div", { role: "row" }, row(y)));
  return h("div", attributes, lines);
}
