// What players see. The site calls `draw` after every change, and changes the page to match what it
// returns. `state` is what `view` in rules.lua gave, and `move` sends one of its moves.
// This file runs as the site's own code. docs/game-reference.md in Nolpan's source has the rest.

/** The marks of seats 0 and 1, as SVG paths. */
const MARKS = ["M6 6L18 18M18 6L6 18", "M12 5a7 7 0 1 0 0 14a7 7 0 1 0 0-14"];

/** @param {NolpanContext} context */
export default function draw({ state, move, svg, t, color, seats, grid, status }) {
  /** @param {number} seat */
  const mark = (seat) =>
    svg(
      "svg",
      { class: "mark", viewBox: "0 0 24 24", stroke: color(seat), "aria-hidden": "true" },
      svg("path", { d: MARKS[seat] }),
    );

  return [
    seats({ mark, timer: "turn_ms", seconds: state.turn_seconds }),
    // A board that works by mouse, touch and keyboard. Any other elements would do: see `h`.
    grid({
      columns: state.size,
      rows: state.size,
      label: t("board"), // `t` gives a text of strings.json, in the player's language.
      cell(x, y) {
        const seat = state.board[y * state.size + x];
        if (seat < 0) return { label: t("empty") };
        return { content: mark(seat), label: t(`mark.${seat}`), disabled: true };
      },
      onpick: (x, y) => move("place", { x, y }),
    }),
    status(),
  ];
}
