// The controls beside the table: which board, when, and who.
import { cardText, findGame } from "../../games/registry.js";
import { currentPlayer } from "../../net/session.js";
import { gameChoice } from "../../screens/game-choice.js";
import { choice, field, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { getPref, setPref } from "../../ui/prefs.js";
import { findBoard, variantName } from "../boards.js";
import { addDays, hasPast } from "./periods.js";

/** @typedef {import("../types.js").Board} Board */
/** @typedef {import("./view-state.js").ViewState} ViewState */
/** @typedef {(changes: Partial<ViewState>) => void} Change */

addStrings({
  "ranks.period": ["Period", "기간"],
  "ranks.period.all": ["All time", "전체"],
  "ranks.period.month": ["Month", "월간"],
  "ranks.period.week": ["Week", "주간"],
  "ranks.period.day": ["Today", "오늘"],
  "ranks.date": ["Date", "날짜"],
  "ranks.date.before": ["The day before", "전날"],
  "ranks.date.after": ["The day after", "다음 날"],
  "ranks.who": ["Show", "보기"],
  "ranks.who.all": ["Top", "상위권"],
  "ranks.who.me": ["Around me", "내 주변"],
  "ranks.who.other": ["Nearby", "주변 순위"],
  "ranks.who.friends": ["Friends", "친구"],
  "ranks.friends.example": ["Mina, Joon, Ari", "민아, 준, 아리"],
  "ranks.friends.go": ["Compare", "비교하기"],
});

/** A `choice` that keeps the focus when it is drawn again. @param {Parameters<typeof choice>} given */
function keyedChoice(...given) {
  const { element } = choice(...given);
  for (const radio of element.querySelectorAll("input")) {
    radio.dataset.key = `${radio.name}-${radio.value}`;
  }
  return element;
}

/** @param {Board[]} boards @param {Board} board @param {Change} change */
function gameControl(boards, board, change) {
  return gameChoice({
    name: "game",
    ids: [...new Set(boards.map(({ game }) => game))],
    selected: board.game,
    onchange: (id) => change({ board: boards.find(({ game }) => game === id)?.id }),
  }).element;
}

/** A chip a level or mode, and a switch between a level's two boards. @param {Board[]} boards @param {Board} board @param {Change} change */
function levelControl(boards, board, change) {
  const variants = Object.entries(findGame(board.game)?.variants ?? {});
  const [word, twin] = variants.find(([, variant]) => variant.switch) ?? [];
  const ending = `-${word}`;
  const isTwin = (/** @type {string} */ id) => Boolean(twin) && id.endsWith(ending);
  const levels = boards.filter(({ id, game }) => game === board.game && !isTwin(id));
  if (levels.length < 2) return null;
  const level = isTwin(board.id) ? board.id.slice(0, -ending.length) : board.id;
  /** @param {string} id */
  const twinOf = (id) => twin && findBoard(boards, id + ending);
  const toggle = h("input", {
    type: "checkbox",
    checked: level !== board.id,
    disabled: !twinOf(level),
    "data-key": "twin",
  });
  /** @param {string} id */
  const pick = (id) => change({ board: (toggle.checked && twinOf(id)?.id) || id });
  toggle.addEventListener("change", () => pick(level));
  const items = levels.map((other) => ({ value: other.id, label: variantName(other) }));
  const chips = keyedChoice(t("account.board"), "level", items, level, pick);
  chips.classList.add("ranks-levels");
  const lastWithTwin = levels.map(({ id }) => Boolean(twinOf(id))).lastIndexOf(true);
  const label = h("label", { class: "ranks-switch" }, toggle, cardText(twin, "switch"));
  chips.querySelectorAll("label")[lastWithTwin]?.after(label);
  return chips;
}

/** @param {string} period @param {Change} change */
function periodControl(period, change) {
  const periods = ["all", "month", "week", "day"];
  const items = periods.map((value) => ({ value, label: t(`ranks.period.${value}`) }));
  return keyedChoice(t("ranks.period"), "period", items, period || "all", (value) =>
    change({ period: value === "all" ? "" : value, ...(!hasPast(value) && { date: "" }) }),
  );
}

/** It stays in place while the date changes, so that typing a year is not cut short. @param {string} date @param {string} today @param {Change} change */
function dateControl(date, today, change) {
  const input = h("input", { type: "date", value: date || today, min: "2000-01-01", max: today });
  const pick = () => {
    after.disabled = input.value >= today;
    if (input.value && input.validity.valid) change({ date: input.value });
  };
  /** @param {string} name @param {string} key @param {number} days */
  const stepper = (name, key, days) => {
    const onclick = () => {
      input.value = addDays(input.value || today, days);
      pick();
    };
    return /** @type {HTMLButtonElement} */ (iconButton(name, t(key), { onclick }));
  };
  const after = stepper("right", "ranks.date.after", 1);
  after.disabled = input.value >= today;
  input.addEventListener("change", pick);
  const before = stepper("left", "ranks.date.before", -1);
  return h("div", { class: "account-inline" }, field(t("ranks.date"), input), before, after);
}

/** @param {ViewState} state @param {Change} change */
function whoControls({ around, players }, change) {
  const me = currentPlayer();
  const other = around && around !== me?.id && around !== me?.name;
  const selected = players ? "friends" : other ? "other" : around ? "me" : "all";
  const input = h("input", {
    value: players || getPref("friends", ""),
    placeholder: t("ranks.friends.example"),
    autocapitalize: "none",
    "data-key": "friends",
  });
  const compare = () => {
    setPref("friends", input.value);
    change({ around: "", players: input.value.trim() });
  };
  const friends = h(
    "form",
    { class: "account-inline", hidden: !players },
    field(t("field.players"), input),
    iconButton("check", t("ranks.friends.go"), { type: "submit" }),
  );
  friends.addEventListener("submit", (event) => {
    event.preventDefault();
    compare();
  });
  const scopes = ["all", ...(me ? ["me"] : []), ...(other ? ["other"] : []), "friends"];
  const items = scopes.map((value) => ({ value, label: t(`ranks.who.${value}`) }));
  const who = keyedChoice(t("ranks.who"), "who", items, selected, (value) => {
    friends.hidden = value !== "friends";
    if (value === "friends") compare();
    else change({ players: "", around: value === "all" ? "" : value === "me" ? me?.id : around });
  });
  return [who, friends];
}

/**
 * They keep themselves up to date, but for a change of board.
 * @param {{boards: Board[], board: Board, state: ViewState, today: string}} view
 * @param {Change} change
 */
export function filters({ boards, board, state, today }, change) {
  return [
    gameControl(boards, board, change),
    levelControl(boards, board, change),
    board.kind === "daily"
      ? dateControl(state.date, today, change)
      : periodControl(state.period, change),
    ...whoControls(state, change),
  ];
}
