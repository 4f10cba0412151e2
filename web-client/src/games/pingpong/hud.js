// The words over the scene, and the sounds.
import { query, replayHref } from "../../account/format.js";
import { unrankedText } from "../../account/unranked.js";
import { api } from "../../net/api.js";
import { button } from "../../ui/controls.js";
import { fill, h, refill } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { playSound } from "../../ui/sound.js";

/** @typedef {import("../types.js").Over} Over */

const BOARD = "pingpong";

/** Harder is louder and higher. @param {number} strength From 0 to 1. */
export function playImpact(strength) {
  const hz = 620 + 520 * strength;
  playSound([
    { hz, to: hz * 0.7, ms: 70, gain: 0.02 + 0.22 * strength },
    { hz: 1500 + 3500 * strength, ms: 22, wave: "noise", gain: 0.01 + 0.14 * strength },
  ]);
}

export class Hud {
  #hits = h("b", { class: "pingpong-hits" });
  #best = h("b", null, "–");
  /** Until the server has told it, no ball is a new best. @type {number | undefined} */
  #bestScore;
  #bestBox = h("p", { hidden: true }, h("span", null, t("pingpong.best")), this.#best);
  #links = h("div", { class: "pingpong-links" });
  #title = h("strong");
  #note = h("span");
  #warning = h("span", { class: "pingpong-unranked" });
  element = h(
    "div",
    { class: "pingpong-hud" },
    h(
      "div",
      { class: "pingpong-counts" },
      h("p", null, h("span", null, t("pingpong.hits")), this.#hits),
      this.#bestBox,
    ),
    this.#links,
    h("p", { class: "pingpong-call", role: "status" }, this.#title, this.#note, this.#warning),
  );

  /** @param {() => void} skip Passes over a player who does not serve. */
  constructor(skip) {
    this.skip = button(t("pingpong.skip"), {
      kind: "small pingpong-skip",
      hidden: true,
      onclick: skip,
    });
    this.element.append(this.skip);
  }

  /**
   * @param {number} hits
   * @param {boolean} plays
   * @param {(string | HTMLElement)[]} call A title and a note.
   * @param {string | null} [unranked] Why the ball has lost its rank.
   */
  draw(hits, plays, [title = "", note = ""], unranked) {
    refill(this.#hits, String(hits));
    refill(this.#title, title);
    refill(this.#note, note);
    refill(this.#warning, (unranked && unrankedText({ game: "pingpong", unranked })) ?? "");
    if (this.#bestBox.hidden === plays) this.#bestBox.hidden = !plays;
  }

  /** Offers the replay of a ball that the player has played. @param {Over} over */
  link({ match, results: [{ score }] }) {
    if (score === 0) return;
    const leaderboard = query({ page: "leaderboards", board: BOARD });
    const replay = { icon: "play", kind: "small", href: replayHref(match) };
    fill(
      this.#links,
      button(t("pingpong.last", { n: score }), replay),
      button(t("pingpong.board"), { icon: "trophy", kind: "small", href: leaderboard }),
    );
  }

  /** @param {string} playerId */
  async loadBest(playerId) {
    /** @type {{bests: {board: string, score: number}[]}} */
    const { bests } = await api("GET", `players/${playerId}`);
    this.#showBest(bests.find(({ board }) => board === BOARD)?.score ?? 0);
  }

  /** @param {number} score */
  #showBest(score) {
    this.#bestScore = score;
    refill(this.#best, String(score));
  }

  /** Notes the player's finished ball, and says if it is their best. @param {Over} over */
  record({ results: [{ score }], board }) {
    if (!board || score <= (this.#bestScore ?? Infinity)) return false;
    this.#showBest(score);
    return true;
  }
}
