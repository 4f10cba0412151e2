// The result, beside the finished board rather than over it.
import { button, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { announce } from "../../ui/toast.js";
import { rematchIsVote, restart } from "./actions.js";
import { avatar, seated } from "./people.js";

/** @typedef {import("../../net/types.js").Over} Over */
/** @typedef {import("../../net/types.js").Room} Room */

addStrings({
  "end.won": ["You won!", "이겼어요!"],
  "end.winner": ["{name} wins", "{name} 승리"],
  "end.tie": ["It's a tie", "비겼어요"],
  "end.over": ["Game over", "게임 끝"],
  "end.again": ["Play again", "한 판 더"],
  "end.rematch": ["Rematch", "한 판 더"],
  "end.ready": ["{n} of {all} ready", "{all}명 중 {n}명 준비"],
  "end.details": ["Details", "자세히"],
});

/** @param {Over} over @param {string} playerId */
function headline({ results }, playerId) {
  const winners = results.filter(({ won }) => won);
  if (results.length > 1 && results.every(({ rank }) => rank === 1)) return t("end.tie");
  if (winners.some(({ player }) => player.id === playerId)) return t("end.won");
  const name = winners.map(({ player }) => player.name).join(", ");
  return name ? t("end.winner", { name }) : t("end.over");
}

export class EndCard {
  element = h("section", { class: "end-card panel", hidden: true });
  #again = h("div", { class: "end-again" });
  /** The match and view that the card was built for, and what that view gave. */
  #built = { match: "", view: /** @type {unknown} */ (null), again: true };
  #link;
  #stage;

  /**
   * @param {import("./link.js").RoomLink} link
   * @param {import("./stage.js").Stage} stage
   */
  constructor(link, stage) {
    this.#link = link;
    this.#stage = stage;
  }

  draw() {
    const { room, over } = this.#link;
    const { view } = this.#stage;
    this.element.hidden = !(room?.phase === "over" && over && view);
    if (!room || !over || this.element.hidden) return fill(this.element);
    const stale = this.#built.match !== over.match || this.#built.view !== view;
    if (stale || !this.element.firstChild) this.#build(room, over);
    fill(this.#again, this.#built.again && this.#againControls(room));
  }

  /** @param {Room} room @param {Over} over */
  #build(room, over) {
    const { view } = this.#stage;
    const { playerId, seat } = this.#link;
    const own = view?.endScreen?.(over) ?? {};
    this.#built = { match: over.match, view, again: own.again ?? true };
    const title = own.title ?? headline(over, playerId);
    const standing = h("div", { class: "end-standing" });
    const ranking = (own.ranking ?? over.results.length > 1) && this.#ranking(room, over);
    const actions = own.actions && h("div", { class: "row end-actions" }, own.actions);
    const body = h(
      "div",
      { class: "end-body", tabindex: 0 },
      ranking,
      own.details,
      actions,
      standing,
    );
    const fold = iconButton("down", t("end.details"), {
      kind: "small quiet",
      "aria-expanded": true,
    });
    fold.addEventListener("click", () => {
      body.hidden = !body.hidden;
      fold.setAttribute("aria-expanded", String(!body.hidden));
    });
    const won = over.results.some((result) => result.won && result.player.id === playerId);
    this.element.classList.toggle("won", won);
    this.element.setAttribute("aria-label", title);
    fill(this.element, h("h2", null, title), fold, body, this.#again);
    announce(title);
    // The card is whole without it, so a failure to load is no news.
    import("../../account/standing.js")
      .then(async (module) => fill(standing, await module.standing({ over, room, seat })))
      .catch(console.warn);
  }

  /** @param {Room} room @param {Over} over */
  #ranking({ options }, { results }) {
    const level = results.every(({ rank }) => rank === 1);
    const rows = [...results]
      .sort((a, b) => a.rank - b.rank)
      .map((result) =>
        h(
          "li",
          { class: result.player.id === this.#link.playerId ? "person me" : "person" },
          !level && h("span", { class: "end-rank" }, result.rank),
          avatar({ name: result.player.name, seat: result.seat, bot: result.bot }),
          h("bdi", null, result.player.name),
          h("b", null, this.#stage.client?.formatScore?.(result, options) ?? result.score),
        ),
      );
    return h("ol", null, rows);
  }

  /** @param {Room} room */
  #againControls(room) {
    const link = this.#link;
    const vote = rematchIsVote(link);
    const people = seated(room).filter(({ online, bot }) => online && !bot);
    const n = people.filter(({ ready }) => ready).length;
    const again = button(t(vote ? "end.rematch" : "end.again"), {
      icon: vote && link.me?.ready ? "check" : "refresh",
      kind: vote && link.me?.ready ? "" : "primary",
      "data-key": "again",
      onclick: () => restart(link),
    });
    const count =
      n > 0 && h("small", { role: "status" }, t("end.ready", { n, all: people.length }));
    return [(link.seat !== null || !vote) && again, count];
  }
}
