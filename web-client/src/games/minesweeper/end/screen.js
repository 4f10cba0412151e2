// The game's part of the end card. The figures and what the buttons open load only now.
import { button } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { afterGiven, onBoard } from "../options.js";
import { lazily, openReview } from "../tools.js";

/** @typedef {import("../view.js").MinesweeperView} View */
/** @typedef {import("../../types.js").Over} Over */

/** @param {View} view @param {Over} over */
function actionsFor(view, over) {
  const { state } = view.model;
  /** @param {string} name @param {string} icon @param {() => unknown} onclick */
  const action = (name, icon, onclick) => button(t(name), { icon, onclick, kind: "small" });
  if (view.host.replay || !over.summary?.layout) return [];
  const share = () => lazily(import("../share/dialog.js"), (m) => m.openShare(over.summary));
  const deal = () => view.play(afterGiven(view.room.options));
  const retry = () => view.play(onBoard(view.room.options, over.summary));
  // "Play again" already repeats a given board.
  const other = state.fixed
    ? action("mines.abandon.yes", "sparkle", deal)
    : action("mines.retry", "refresh", retry);
  return [
    ...(view.coached ? [action("mines.review", "eye", () => openReview(view))] : []),
    ...(view.maySetUp ? [other] : []),
    action("mines.share", "link", share),
  ];
}

/** @param {View} view @param {Over} over @returns {import("../../types.js").EndScreen} */
export function endScreen(view, over) {
  const { status, date, mode } = view.model.state;
  const details = h("div", { class: "mines-end" });
  if (mode === "duel") lazily(import("../modes/duel.js"), (m) => m.showForfeit(details, over));
  lazily(import("./details.js"), ({ showDetails }) => showDetails(details, view, over));
  return {
    title: status === "won" || status === "lost" ? t(`mines.${status}`) : undefined,
    details,
    actions: actionsFor(view, over),
    again: !date,
  };
}
