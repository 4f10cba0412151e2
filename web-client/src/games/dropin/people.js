// Who sits where in a match, and the ready-made lines that say so.
import { seatColor } from "../../ui/colors.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag, nameText, sentence } from "../../ui/names.js";
import { seatsToMove } from "./model.js";

/** @typedef {import("./types.js").Context} Context */
/** @typedef {import("../../ui/names.js").Named & {id?: string, bot?: boolean, online?: boolean}} Sitter */

export class People {
  /** By seat. Whoever has left stays, until someone else takes the seat in play. @type {Sitter[]} */
  #sitters = [];

  /** @param {import("../types.js").Room} room @param {import("../types.js").Over} [over] */
  update({ players }, over) {
    if (over) {
      // The seats may have changed hands since.
      this.#sitters = [];
      for (const { seat, player, bot } of over.results) {
        const present = players.find(({ id }) => id === player.id);
        this.#sitters[seat] = { ...present, ...player, bot: Boolean(bot), online: true };
      }
      return;
    }
    this.#sitters = this.#sitters.map((sitter) => ({ ...sitter, online: false }));
    for (const player of players) if (player.seat !== null) this.#sitters[player.seat] = player;
  }

  /** @param {number} seat @returns {Sitter} */
  at = (seat) => this.#sitters[seat] ?? { name: t("dropin.seat", { n: seat + 1 }) };

  /** @param {number} seat */
  tag = (seat) => nameTag(this.at(seat));

  /** @returns {import("./types.js").Person[]} */
  list() {
    return Array.from(this.#sitters, (_, seat) => {
      const sitter = this.at(seat);
      return { seat, name: nameText(sitter), bot: !!sitter.bot, online: !!sitter.online };
    });
  }
}

/** @param {import("../types.js").Over} over @returns {import("./types.js").Outcome} */
export function outcomeOf(over) {
  const results = [...over.results].sort((a, b) => a.seat - b.seat);
  const level = results.length > 1 && results.every(({ rank }) => rank === 1);
  return {
    results,
    winners: level ? [] : results.filter(({ won }) => won).map(({ seat }) => seat),
  };
}

/** @param {Context} context @param {import("./types.js").SeatsOptions} options */
export function seats(context, { detail, mark, out, timer, seconds }) {
  const { h, state, players, over, replay, name, countdown } = context;
  /** @param {string} picture @param {string} key */
  const sign = (picture, key) =>
    h("span", { role: "img", "aria-label": t(key), title: t(key) }, icon(picture));
  /** @param {import("./types.js").Person} person */
  function item({ seat, bot, online }) {
    const toMove = !over && Boolean(seatsToMove(state)?.includes(seat));
    const own = seat === context.seat && !replay;
    const won = over?.winners.includes(seat);
    const isOut = out?.(seat);
    const more = detail?.(seat);
    return h(
      "li",
      {
        class: ["dropin-seat", toMove && "to-move", own && "own", isOut && "out", won && "won"],
        "data-seat": seat,
        "aria-current": toMove || null,
        style: { "--seat": seatColor(seat) },
      },
      h("span", { class: "dropin-mark" }, mark ? mark(seat) : h("i", { class: "dropin-dot" })),
      h(
        "span",
        { class: "dropin-who" },
        name(seat),
        own && h("small", t("dropin.you")),
        bot ? sign("bot", "dropin.bot") : !online && sign("clock", "dropin.away"),
        won && sign("crown", "dropin.winning"),
        isOut && h("span", { class: "visually-hidden" }, t("dropin.out")),
      ),
      (more || more === 0) && h("span", { class: "dropin-detail" }, more),
      toMove && timer ? countdown(timer, seconds) : null,
    );
  }
  return h("ul", { class: "dropin-seats", "aria-label": t("dropin.players") }, players.map(item));
}

/** @param {Context} context @param {People} people */
function statusWords({ state, seat, over, replay }, people) {
  const own = replay ? -1 : (seat ?? -1);
  if (over?.winners.includes(own)) return t("dropin.won");
  if (over?.winners.length)
    return sentence("dropin.winner", over.winners.map(people.at), { n: over.winners.length });
  if (over) return t(over.results.length > 1 ? "dropin.tie" : "dropin.over");
  const movers = seatsToMove(state) ?? [];
  if (movers.includes(own)) return t("dropin.yourTurn");
  return movers.length > 0 && sentence("dropin.theirTurn", movers.map(people.at));
}

/** @param {Context} context @param {People} people @param {import("./types.js").Child} [words] */
export function status(context, people, words) {
  const { h, canMove } = context;
  const content = words ?? statusWords(context, people);
  return h("p", { class: ["dropin-status", canMove && "own"] }, content);
}
