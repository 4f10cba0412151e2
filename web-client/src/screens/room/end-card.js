// The result, beside the finished board rather than over it.
import { iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { moreBelow } from "../../ui/more-below.js";
import { sentence } from "../../ui/names.js";
import { announce } from "../../ui/toast.js";
import { endRanking, MOST_ROWS } from "./end-ranking.js";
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

/** Whether those who played will play the next match too. @param {Room} room @param {Over} over */
const seatsStay = (room, { results }) =>
  !takesTurns(room) &&
  results.every(({ player }) =>
    room.players.some(({ id, seat, watching }) => id === player.id && seat !== null && !watching),
  );

export class EndCard {
  element = h("section", { class: "end-card panel", "aria-labelledby": "end-title", hidden: true });
  #title = h("h2", { id: "end-title" });
  #again = h("div", { class: "end-again" });
  #notes = h("div", { class: "end-notes", role: "status" });
  /** The result and view that the card was built for, and what that view gave. */
  #built = {
    key: "",
    view: /** @type {unknown} */ (null),
    again: true,
    unplayed: false,
    waits: false,
  };
  #link;
  #stage;
  #table;

  /**
   * @param {import("./link.js").RoomLink} link
   * @param {import("./stage.js").Stage} stage
   * @param {import("../event/at-table.js").AtTable} [table]
   */
  constructor(link, stage, table) {
    this.#table = table;
    this.#link = link;
    this.#stage = stage;
  }

  draw() {
    const { room, over } = this.#link;
    const { view } = this.#stage;
    if (room?.phase !== "over" || !over || !view) {
      this.element.hidden = true;
      return fill(this.element);
    }
    const stale = this.#built.key !== keyOf(over, this.#link.isHost) || this.#built.view !== view;
    const news = stale || this.element.hidden;
    if (stale || !this.element.firstChild) this.#build(room, over);
    const passedOver = this.#built.unplayed && !room.table && seatsStay(room, over);
    this.element.hidden = this.#built.waits || passedOver;
    if (this.element.hidden) return;
    if (news) announce([...this.#title.childNodes].map((node) => node.cloneNode(true)));
    if (room.table) {
      fill(this.#again, this.#table?.onward());
      return fill(this.#notes, this.#table?.onwardNote());
    }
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
    const { playerId, isHost } = this.#link;
    const own = view?.endScreen?.(over) ?? {};
    const { again = true, unplayed = false, floats = false, after } = own;
    const built = { key: keyOf(over, isHost), view, again, unplayed, waits: Boolean(after) };
    this.#built = built;
    after?.then(() => {
      built.waits = false;
      if (built === this.#built) this.draw();
    });
    const won = over.results.some((result) => result.won && result.player.id === playerId);
    this.element.classList.toggle("won", won);
    this.element.classList.toggle("floats", floats);
    fill(this.#title, own.title ?? headline(over, playerId));
    const details = !unplayed && this.#details(room, own.instead ?? over, own);
    fill(this.element, this.#title, details, this.#again, this.#notes);
  }

  /**
   * The card's body, and the button that folds it away.
   * @param {Room} room
   * @param {Over} over
   * @param {import("../../games/types.js").EndScreen} own
   */
  #details(room, over, { ranking = over.results.length > 1, explain, details, actions }) {
    const { playerId, seat } = this.#link;
    /** @param {import("../../net/types.js").Result} result */
    const score = (result) =>
      this.#stage.client?.formatScore?.(result, room.options) ?? result.score;
    const standing = h("div", { class: "end-standing" });
    // The card is whole without it, so a failure to load is no news.
    import("../../account/standing.js")
      .then(async (module) => fill(standing, await module.standing({ over, seat })))
      .catch(console.warn);
    const content = h(
      "div",
      null,
      ranking && endRanking(over.results, playerId, { score, explain }, Boolean(room.table)),
      details,
      actions && h("div", { class: "row end-actions" }, actions),
      standing,
    );
    const style = { "--rows": ranking ? Math.min(over.results.length, MOST_ROWS) : 0 };
    const body = h("div", { class: "end-body", tabindex: 0, style }, content);
    const fold = iconButton("down", t("end.details"), {
      kind: "small quiet",
      "aria-expanded": true,
    });
    fold.addEventListener("click", () => {
      body.hidden = !body.hidden;
      fold.setAttribute("aria-expanded", String(!body.hidden));
    });
    return [fold, body, moreBelow(body, content)];
  }
}
