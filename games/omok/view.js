// Omok's screen. A point is narrower than a finger, so a touch only aims, and a second one places.

/** @typedef {import("../../web-client/src/games/dropin/types.js").Context} Context */
/** @typedef {import("../../web-client/src/games/dropin/types.js").Tools} Tools */

const SIZE = 15;
const LINES = Array.from({ length: SIZE }, (_, index) => index);
const ARROWS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] };
/** @type {import("../../web-client/src/ui/sound.js").Note[]} */
const CLACK = [
  { wave: "noise", hz: 3200, to: 700, ms: 45, gain: 0.3 },
  { hz: 320, to: 170, ms: 70, gain: 0.14 },
];

/** @param {number} x */
const letter = (x) => String.fromCharCode(65 + x);
/** @param {number[]} point */
const pointName = ([x, y]) => `${letter(x)}${y + 1}`;
/** @param {number[] | null | undefined} point @param {number} x @param {number} y */
const isAt = (point, x, y) => point?.[0] === x && point[1] === y;

/** 0 for Black, and 1 for White. @param {{black: number}} state @param {number | string | null} seat */
const shadeOf = ({ black }, seat) => Number(Number(seat) !== black);

/** The points from one end of the winning line to the other. @param {number[][]} ends */
function pointsOf([[x, y], [endX, endY]]) {
  const length = Math.max(endX - x, Math.abs(endY - y)) + 1;
  return Array.from({ length }, (_, i) => [
    x + i * Math.sign(endX - x),
    y + i * Math.sign(endY - y),
  ]);
}

/** @param {Context} kit @param {number} x @param {number} y */
async function place({ local, move, redraw }, x, y) {
  await move("place", { x, y });
  local.aim = null;
  redraw();
}

/** @param {Context} kit @param {number} x @param {number} y */
function aim({ local, announce }, x, y) {
  local.aim = [x, y];
  announce(pointName(local.aim));
}

/** What is painted on the wood. A point is one unit wide. @param {Context} kit */
function markings({ svg, local }) {
  const [x, y] = local.aim ?? [];
  return svg(
    "svg",
    { class: "markings", viewBox: "-0.5 -0.5 15 15", "aria-hidden": "true" },
    svg("path", { class: "lines", d: LINES.map((n) => `M0 ${n}H14M${n} 0V14`).join("") }),
    svg("path", { class: "edge", d: "M0 0H14V14H0Z" }),
    svg("path", { class: "stars", d: "M3 3h0M11 3h0M7 7h0M3 11h0M11 11h0" }),
    LINES.map((n) => [
      svg("text", { x: n, y: -0.72, class: n === x && "aimed" }, letter(n)),
      svg("text", { x: -0.76, y: n, class: n === y && "aimed" }, n + 1),
    ]),
    local.aim && svg("path", { class: "sights", d: `M0 ${y}H14M${x} 0V14` }),
  );
}

/** @param {Context} kit */
function board(kit) {
  const { state, seat, local, h, t, grid } = kit;
  const winning = state.line ? pointsOf(state.line) : [];

  /** @param {number} x @param {number} y */
  function cell(x, y) {
    const owner = state.board[y][x];
    if (owner === ".") {
      const label = `${pointName([x, y])}, ${t("empty")}`;
      return { "aria-label": label, class: ["free", isAt(local.aim, x, y) && "aimed"] };
    }
    const shade = shadeOf(state, owner);
    const last = isAt(state.last, x, y);
    const order = winning.findIndex((point) => isAt(point, x, y));
    const words = [t(`stone.${shade}`), last && t("last"), order >= 0 && t("winning")];
    return {
      disabled: true,
      "aria-label": [pointName([x, y]), ...words].filter(Boolean).join(", "),
      content: h("i", {
        class: ["stone", `of-${shade}`, last && "last", order >= 0 && "winning"],
        style: { "--order": order },
      }),
    };
  }

  /** @param {number} x @param {number} y @param {MouseEvent} event */
  function onpick(x, y, event) {
    const touched = local.touch && event.detail > 0;
    return touched && !isAt(local.aim, x, y) ? aim(kit, x, y) : place(kit, x, y);
  }

  return h(
    "div",
    {
      class: ["wood", `of-${shadeOf(state, seat)}`],
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        local.touch = event.pointerType !== "mouse";
      },
    },
    markings(kit),
    grid({ columns: SIZE, rows: SIZE, label: t("board"), cell, onpick }),
  );
}

/** For touch screens: arrows that move the aim by a point, and Place. @param {Context} kit */
function pad(kit) {
  const { state, local, canMove, h, svg, t } = kit;
  const [x, y] = local.aim ?? state.last ?? [7, 7];
  /** @param {number} line */
  const clamp = (line) => Math.min(Math.max(line, 0), SIZE - 1);
  const arrows = Object.entries(ARROWS).map(([way, [dx, dy]]) =>
    h(
      "button",
      {
        class: ["arrow", way],
        "aria-label": t(way),
        disabled: !canMove,
        onclick: () => aim(kit, clamp(x + dx), clamp(y + dy)),
      },
      svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M6 15l6-6 6 6" })),
    ),
  );
  const ready = Boolean(local.aim) && state.board[y][x] === ".";
  return h(
    "div",
    { class: "pad" },
    arrows,
    h(
      "button",
      { class: ["place", ready && "primary"], disabled: !ready, onclick: () => place(kit, x, y) },
      ready ? t("place", { point: pointName([x, y]) }) : t("aim"),
    ),
  );
}

/** @param {Context} kit */
export default function draw(kit) {
  const { state, previous, options, local, playing, canMove, h, t } = kit;
  const { stones } = state;
  if (!canMove) local.aim = null;
  if (previous && stones > previous.stones) {
    kit.sound(CLACK);
    const stone = t(`stone.${(stones - 1) % 2}`);
    kit.announce(t("placed", { stone, point: pointName(state.last) }));
  }
  const resign = async () =>
    (await kit.confirm(t("resign.ask"), t("resign"))) && kit.move("resign");

  return h(
    "div",
    { class: "omok", "data-stones": stones },
    kit.seats({
      mark(seat) {
        const shade = shadeOf(state, seat);
        return h("i", {
          class: ["stone", `of-${shade}`],
          role: "img",
          "aria-label": t(`stone.${shade}`),
        });
      },
      timer: "turn_left_ms",
      seconds: Number(options.turn_seconds),
    }),
    board(kit),
    h(
      "div",
      { class: "bar" },
      h(
        "span",
        { class: "dim" },
        stones > 0 && `${t("move", { n: stones })} · ${pointName(state.last)}`,
      ),
      kit.status(),
      playing && h("button", { class: "resign", onclick: resign }, t("resign")),
    ),
    playing && pad(kit),
  );
}

/** @param {Context} kit */
export function ending({ state, name, h, t }) {
  const who = name(1 - (state.winner ?? 0));
  return {
    details: state.ending && h("p", t(`ending.${state.ending}`, { who, n: state.stones })),
    delay: state.line ? 1200 : 0,
  };
}

/** @param {Tools} tools */
export function rules({ options, h, t }) {
  const timer = options.turn_seconds ? [t("rules.timer", { n: options.turn_seconds })] : [];
  return [...t("rules").split("\n"), ...timer].map((words) => h("p", words));
}

/** @param {Tools} tools */
export const describe = ({ options, t }) =>
  options.turn_seconds ? t("timer", { n: options.turn_seconds }) : t("no_timer");
