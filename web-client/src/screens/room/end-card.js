// The result, beside the finished board rather than over it.
import { iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag, sentence } from "../../ui/names.js";
import { announce } from "../../ui/toast.js";
import { avatar } from "./people.js";
import { idleHostNote, nextUp, startButton, takesTurns, tally } from "./ready.js";

/** @typedef {import("../../net/types.js").Over} Over */
/** @typedef {import("../../net/types.js").Room} Room */

addStrings({
  "end.won": ["You won!", "이겼어요!"],
  "end.winner": ["{name} {n|wins|win}", "{name} 승리"],
  "end.tie": ["It's a tie", "비겼어요"],
  "end.over": ["Game over", "게임 끝"],
  "end.again": ["Play again", "한 판 더"],
  "end.rematch": ["Rematch", "한 판 더"],
  "end.next": ["Next match", "다음 판"],
  "end.details": ["Details", "자세히"],
});

/** @param {Over} over @param {string} playerId */
function headline({ results }, playerId) {
  const winners = results.filter(({ won }) => won);
  if (results.length > 1 && results.every(({ rank }) => rank === 1)) return t("end.tie");
  if (winners.some(({ player }) => player.id === playerId)) return t("end.won");
  const people = winners.map(({ player }) => player);
  return people.length > 0 ? sentence("end.winner", people, { n: people.length }) : t("end.over");
}

/** A name goes when its account is deleted, and a host has more buttons. @param {Over} over @param {boolean} isHost */
const keyOf = ({ match, results }, isHost) =>
  JSON.stringify([match, isHost, results.map(({ player }) => player.name)]);

export class EndCard {
  element = h("section", { class: "end-card panel", "aria-labelledby": "end-title", hidden: true });
  #again = h("div", { class: "end-again" });
  #notes = h("div", { class: "end-notes", role: "status" });
  /** The result and view that the card was built for, and what that view gave. */
  #built = { key: "", view: /** @type {unknown} */ (null), again: true };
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
    const stale = this.#built.key !== keyOf(over, this.#link.isHost) || this.#built.view !== view;
    if (stale || !this.element.firstChild) this.#build(room, over);
    const link = this.#link;
    const { again } = this.#built;
    const labels = takesTurns(room)
      ? { start: t("end.next"), vote: t("ready.ask"), icon: "play" }
      : { start: t("end.again"), vote: t("end.rematch"), icon: "refresh" };
    const count = tally(room);
    // Where a vote is due, `restart` would cast one, and a host who watches has none.
    const begin = link.needsVote ? undefined : () => this.#stage.next.restart();
    fill(this.#again, again && startButton(link, room, { ...labels, key: "again" }, begin));
    fill(
      this.#notes,
      again && [nextUp(link, room), count && h("small", null, count), idleHostNote(link, room)],
    );
  }

  /** @param {Room} room @param {Over} over */
  #build(room, over) {
    const { view } = this.#stage;
    const { playerId, seat } = this.#link;
    const own = view?.endScreen?.(over) ?? {};
    this.#built = { key: keyOf(over, this.#link.isHost), view, again: own.again ?? true };
    const title = h("h2", { id: "end-title" }, own.title ?? headline(over, playerId));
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
    fill(this.element, title, fold, body, this.#again, this.#notes);
    announce([...title.childNodes].map((node) => node.cloneNode(true)));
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
          nameTag(result.player),
          h("b", null, this.#stage.client?.formatScore?.(result, options) ?? result.score),
        ),
      );
    return h("ol", null, rows);
  }
}
