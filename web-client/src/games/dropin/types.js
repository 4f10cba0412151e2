// What a drop-in's view.js exports, and what it is given. It imports nothing of the site.
//
//   export default function draw({ state, canMove, move, h, seats, status }) {
//     const take = (count) =>
//       h("button", { disabled: !canMove, onclick: () => move("take", { count }) }, count);
//     return [seats(), h("h2", null, state.left), h("div", { class: "row" }, [1, 2].map(take)), status()];
//   }
//
// What `draw` returns stands in a centred column, which is a size container (`cqw`, `cqh`,
// `@container`) and scrolls if it must. Buttons and fields need no class; `primary`, `row`, `stack`,
// `card`, `badge`, `dim` and `visually-hidden` are the site's. style.css applies inside the game
// alone, where `:root` means that column. The game's colour is `--game`.

/** @typedef {Node | string | number | boolean | null | undefined} Leaf A string is text, never markup. */
/** @typedef {Leaf | any[]} Child Lists may nest. `true`, `false` and `null` draw nothing. */

/**
 * `onclick` and the like take functions, after which the view is drawn again. `class` may be a list,
 * whose false members are dropped. `style` is an object: `{"--x": 3, "grid-row": 2}`. An element
 * with a `key` is the same element for as long as that key is drawn among its siblings, wherever it
 * moves; a new key makes a new element, whose CSS animation starts. Others are known by position.
 * @typedef {Record<string, any>} Attributes
 */

/**
 * @typedef {object} Person
 * @property {number} seat
 * @property {string} name As text, for a label. To show it, use `name(seat)`.
 * @property {boolean} bot
 * @property {boolean} online
 */

/**
 * @typedef {object} Outcome
 * @property {number[]} winners Seats. None after a draw.
 * @property {import("../types.js").Result[]} results By seat, each with `rank`, `score` and `won`.
 */

/**
 * @typedef {object} SeatsOptions
 * @property {(seat: number) => Child} [detail] Under or beside the name: a score, a hand.
 * @property {(seat: number) => Child} [mark] Before the name. Default: a dot of the seat's colour.
 * @property {(seat: number) => boolean} [out] Dims a seat that is out of the match.
 * @property {string} [timer] A field, whose `countdown` the seats to move show.
 * @property {number} [seconds] That timer's whole length.
 */

/**
 * @typedef {object} GridOptions
 * @property {number} columns
 * @property {number} rows
 * @property {string} [label] The board's name, for a screen reader.
 * @property {string | any[]} [class]
 * @property {(x: number, y: number) => Child | ({content?: Child, label?: string, disabled?: boolean} & Attributes)} cell
 *   What a cell holds; or that as `content`, with a `label` to be read after its place, and any
 *   attributes. A `disabled` cell can be reached by the arrow keys, but not picked.
 * @property {(x: number, y: number, event: MouseEvent) => unknown} [onpick] A click, a tap, Enter or
 *   Space, and only while `canMove`.
 * @property {boolean} [disabled] In place of `!canMove`.
 */

/**
 * What needs no match.
 * @typedef {object} Tools
 * @property {import("../types.js").Options} options
 * @property {"en" | "ko"} language
 * @property {(tag: string, attributes?: Attributes | Child, ...children: Child[]) => HTMLElement} h
 *   The attributes may be left out.
 * @property {(tag: string, attributes?: Attributes | Child, ...children: Child[]) => SVGElement} svg
 * @property {(key: string, params?: Record<string, unknown>) => any} t The text of strings.json, or
 *   else the key. `{n}` is that parameter, and `{n|die|dice}` the word that suits it. It gives a
 *   string, unless a parameter is an element, as in `t("bid", {who: name(0)})`.
 * @property {(seat: number | null) => string} color A seat's colour, as `#rrggbb`.
 * @property {(path: string) => string} asset The address of a file in the game's folder.
 */

/**
 * @typedef {object} Match
 * @property {any} state What the rules' `view` returned for this seat.
 * @property {any} previous The state before the last move; null after a load, a reconnect or a seek.
 * @property {boolean} changed True in the one draw that follows a move.
 * @property {number | null} seat Null for a spectator.
 * @property {Person[]} players By seat.
 * @property {Outcome | null} over
 * @property {boolean} replay
 * @property {boolean} playing Seated, connected, and in a live match that has not ended.
 * @property {boolean} canMove `playing`, and `state.to_move` names this seat or is absent or null.
 * @property {(type: string, fields?: Record<string, unknown>) => Promise<boolean>} move Whether it
 *   was accepted. A refusal is shown in the words of `error.CODE` in strings.json, or else the
 *   rules' own. A double click makes one move.
 * @property {Record<string, any>} local The view's own notes. Empty at each new match.
 * @property {() => void} redraw For a change to `local` outside a handler.
 * @property {HTMLElement} root The column.
 * @property {boolean} reducedMotion CSS animations are then off by themselves.
 * @property {(seat: number) => HTMLElement} name
 * @property {(options?: SeatsOptions) => HTMLElement} seats A strip of the players, which marks
 *   `state.to_move`, bots, the absent and the winners. Classes: `dropin-seats`, and `dropin-seat`
 *   with `to-move`, `own`, `out`, `won` and the colour `--seat`.
 * @property {(words?: Child) => HTMLElement} status "Your turn", "Mina's turn", "Mina wins", or
 *   these words. Class: `dropin-status`, with `own` on one's turn.
 * @property {(field: string, seconds?: number) => HTMLElement | null} countdown Ticking seconds, for
 *   a field that holds `time_left()`; null while no timer runs. Given the whole length, it has a
 *   ring, and `--share` from 1 to 0. Class: `dropin-countdown`, with `urgent` near the end.
 * @property {(field: string) => number | null} timeLeft That field's ms, as of now.
 * @property {(options: GridOptions) => HTMLElement} grid A board of square buttons that is one stop
 *   for Tab, with arrow keys inside. It leaves `--around` (150px) of the column's height to the
 *   rest, and a cell grows to `--cell-most` (104px). Classes: `dropin-grid`, with `active` while it
 *   takes picks, and `dropin-cell`, with `data-x` and `data-y`. `--cell` is a cell's width.
 * @property {(sound: "tick" | "turn" | "win" | "lose" | import("../../ui/sound.js").Note[]) => void} sound
 *   Inside `draw` it acts only if `changed`, so a move sounds once. Silent in a replay. One's turn,
 *   a win and a loss sound by themselves.
 * @property {(...words: Child[]) => void} announce Tells a screen reader, on the same terms. "Your
 *   turn" is added by itself, when `state.to_move` comes to name this seat alone.
 * @property {(question: string, yesLabel: string, text?: Child) => Promise<boolean>} confirm Asks in
 *   the site's dialog. False also if that match has ended meanwhile.
 * @property {(shortcuts: import("./shortcuts.js").Shortcuts) => void} keys Call it in `draw`:
 *   `keys({b: bid, ArrowUp: more, Space: roll})`. They hold until the next draw, while `playing`, on
 *   any keyboard layout, and never in a field or a dialog.
 */

/** @typedef {Tools & Match} Context */

/**
 * The game's part of the end card.
 * @typedef {object} Ending
 * @property {string} [title] In place of "You won!" and the like.
 * @property {Child} [details] About 280 px wide.
 * @property {(result: import("../types.js").Result) => Child} [explain] Under that row of the ranking.
 * @property {boolean} [ranking] False hides the ranking.
 * @property {number} [delay] Ms for which the card waits, while the last move is shown. At most 5000.
 */

/**
 * The exports of view.js. Only the default one is required.
 * @typedef {object} ViewModule
 * @property {(context: Context) => Child} default Called after every change. The page is changed to
 *   match what it returns, so focus, scroll, typing and CSS transitions last.
 * @property {(context: Context) => void} [drawn] After each draw, with the page as it now is.
 * @property {(context: Context) => Ending | undefined} [ending]
 * @property {(result: {score: number, won?: boolean}, tools: Tools) => string} [score] Default: the
 *   number, or nothing if the rules gave no scores.
 * @property {(tools: Tools) => Child} [rules] How to play. Default: `rules` in strings.json, a
 *   paragraph a line.
 * @property {(tools: Tools) => string} [describe] The options in a few words. Default: those that
 *   differ from their defaults. An option is named by `option.NAME` in strings.json or else its
 *   `label`, a choice by `option.NAME.CHOICE`, and a number may be too: `option.turn_seconds.0`.
 */

export {};
