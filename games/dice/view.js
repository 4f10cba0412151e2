// The screen of liar's dice: the players, the table with the bid on it, and one's own hand.
import { bidControls, diceInPlay, rollControls } from "./controls.js";
import { bidPicture, bidWords, cup, die } from "./pieces.js";

/** @typedef {import("../../web-client/src/games/dropin/types.js").Context} Context */
/** @typedef {import("../../web-client/src/games/dropin/types.js").Tools} Tools */
/** @typedef {import("./pieces.js").Bid & {seat: number}} Bid */

/** As in rules.lua. */
const REVEAL_SECONDS = 10;
const EARLIER_BIDS_SHOWN = 4;
/** @type {Record<string, import("../../web-client/src/ui/sound.js").Note[]>} */
const SOUNDS = {
  roll: [0, 55, 130, 175, 260, 370].map((at) => ({ wave: "noise", hz: 3400 - 4 * at, ms: 40, at })),
  bid: [{ wave: "triangle", hz: 440, to: 560, ms: 90 }],
  challenge: [
    { wave: "noise", hz: 900, to: 120, ms: 220, gain: 0.3 },
    { wave: "triangle", hz: 196, to: 98, ms: 320, gain: 0.2 },
  ],
};

/** Face up. After a challenge, those that count are marked. @param {Context} kit @param {number[]} hand */
function shownDice(kit, hand) {
  const { reveal, bids, wild, round } = kit.state;
  return hand.map((face, order) => {
    const counts = face === bids.at(-1)?.face || (wild && face === 1);
    const look = reveal && (counts ? "counts" : "misses");
    return die(kit, face, { key: `${round}.${order}`, look, order });
  });
}

/** A player's dice, and their last bid of the round. @param {Context} kit @param {number} seat */
function seatDetail(kit, seat) {
  const { state, h, t } = kit;
  const hand = state.reveal?.hands[seat];
  const count = hand?.length ?? state.counts[seat];
  if (count === 0) return h("span", { class: "holding" }, t("out"));
  const bid = state.bids.findLast((/** @type {Bid} */ each) => each.seat === seat);
  return h(
    "span",
    { class: "holding" },
    h(
      "span",
      { class: "held", role: "img", "aria-label": hand?.join(", ") ?? t("dice", { n: count }) },
      hand ? shownDice(kit, hand) : Array.from({ length: count }, () => die(kit, 0)),
    ),
    state.reveal?.loser === seat && h("span", { key: "loss", class: "tag loss" }, "−1"),
    !state.reveal &&
      bid &&
      h("span", { key: bidWords(kit, bid), class: "tag" }, bidPicture(kit, bid)),
  );
}

/** Why the dice were rolled anew, or the match is over. @param {Context} kit */
function leaverWords({ state, name, h, t }) {
  if (typeof state.leaver !== "number") return null;
  return h("p", t(state.to_move === null ? "left" : "left.again", { who: name(state.leaver) }));
}

/** @param {Context} kit */
function bidding(kit) {
  const { state, name, color, h, t } = kit;
  /** @type {Bid[]} */
  const bids = state.bids;
  const last = bids.at(-1);
  if (!last) {
    const opens = state.to_move !== null && h("p", t("no_bid", { who: name(state.to_move) }));
    return [leaverWords(kit) ?? cup(kit, `cup${state.round}`), opens];
  }
  return [
    h("p", t("bids", { who: name(last.seat) })),
    h("div", { key: state.turn, class: "current" }, bidPicture(kit, last)),
    h(
      "ol",
      { class: "earlier", "aria-label": t("history") },
      bids
        .slice(-1 - EARLIER_BIDS_SHOWN, -1)
        .map((bid) => h("li", { style: { "--seat": color(bid.seat) } }, bidPicture(kit, bid))),
    ),
  ];
}

/** @param {Context} kit */
function lossWords({ state, name, t }) {
  const { loser } = state.reveal;
  return t(state.counts[loser] > 0 ? "loses" : "is_out", { who: name(loser) });
}

/** A challenge, told in full. @param {Context} kit */
function challengeWords(kit) {
  const { state, name, t } = kit;
  const { challenger, found } = state.reveal;
  const bid = state.bids.at(-1);
  return [
    t("challenged", { who: name(challenger), bid: bidWords(kit, bid) }),
    " ",
    t("found.words", { bid: bidWords(kit, { ...bid, count: found }) }),
    " ",
    lossWords(kit),
  ];
}

/** @param {Context} kit */
function showdown(kit) {
  const { state, name, h, t } = kit;
  const { found, challenger } = state.reveal;
  const bid = state.bids.at(-1);
  const verdict = found >= bid.count ? "true" : "false";
  return [
    h("p", t("called", { who: name(challenger) })),
    h(
      "div",
      { key: "showdown", class: ["showdown", verdict] },
      h("div", h("span", t("claimed", { who: name(bid.seat) })), bidPicture(kit, bid)),
      h("strong", { class: "verdict" }, t(verdict)),
      h(
        "div",
        { class: "found" },
        h("span", t("found")),
        bidPicture(kit, { ...bid, count: found }),
      ),
    ),
    h("p", { key: "outcome", class: "outcome" }, lossWords(kit)),
  ];
}

/** @param {Context} kit */
function table(kit) {
  const { state, h, t } = kit;
  const inPlay = state.reveal?.hands.flat().length ?? diceInPlay(state);
  return h(
    "div",
    { class: "felt" },
    h(
      "p",
      { class: "round" },
      t("round", { round: state.round, n: inPlay }),
      state.wild && h("span", "·", die(kit, 1), t("wild")),
    ),
    state.reveal ? showdown(kit) : bidding(kit),
  );
}

/** @param {Context} kit */
function ownHand(kit) {
  const { state, h, t } = kit;
  if (state.hand.length === 0) return h("p", { class: "hand dim" }, t("you_are_out"));
  const label = t("hand", { dice: state.hand.join(", ") });
  return h("div", { class: "hand", role: "img", "aria-label": label }, shownDice(kit, state.hand));
}

/** @param {Context} kit */
function prompt({ state, over, canMove, status, countdown, h, t }) {
  if (over) return status();
  if (!state.reveal)
    return status(canMove ? t(state.bids.length ? "tip.answer" : "tip.open") : undefined);
  return h("p", { class: "pause dim" }, t("next_round"), countdown("left_ms", REVEAL_SECONDS));
}

/** Sounds the last move, and says it to a screen reader. @param {Context} kit */
function tell(kit) {
  const { state, previous, sound, announce, name, t } = kit;
  if (!previous || previous.turn === state.turn) return;
  const bid = state.bids.at(-1);
  if (state.reveal) {
    sound(SOUNDS.challenge);
    announce(challengeWords(kit));
  } else if (bid) {
    sound(SOUNDS.bid);
    announce(t("said", { who: name(bid.seat), bid: bidWords(kit, bid) }));
  } else {
    sound(SOUNDS.roll);
    const hand = state.hand?.length > 0 && t("hand", { dice: state.hand.join(", ") });
    const round = t("round", { round: state.round, n: diceInPlay(state) });
    announce(leaverWords(kit), " ", round, ". ", hand);
  }
}

/** @param {Context} kit */
export default function draw(kit) {
  const { state, options, playing, h } = kit;
  tell(kit);
  const takesPart = playing && (state.reveal || state.hand.length > 0);
  return h(
    "div",
    {
      class: ["dice", state.reveal && "revealed"],
      "data-seats": state.counts.length,
      "data-turn": state.turn,
    },
    kit.seats({
      detail: (seat) => seatDetail(kit, seat),
      out: (seat) => (state.reveal?.hands[seat].length ?? state.counts[seat]) === 0,
      timer: state.reveal ? undefined : "left_ms",
      seconds: Number(options.turn_seconds),
    }),
    table(kit),
    h(
      "div",
      { class: "place" },
      state.hand && ownHand(kit),
      prompt(kit),
      takesPart && (state.reveal ? rollControls(kit) : bidControls(kit)),
    ),
  );
}

/** The card waits, so that the last challenge can be read. @param {Context} kit */
export function ending(kit) {
  const { state, h, t } = kit;
  // An event may stop a match before its last challenge.
  if (state.to_move !== null) return;
  if (leaverWords(kit)) return { details: leaverWords(kit) };
  const last = h("p", { class: "dim" }, challengeWords(kit));
  return { details: [h("p", t("rounds", { n: state.round })), last], delay: 3500 };
}

/** @param {Tools} tools */
export function rules(tools) {
  const { options, h, t } = tools;
  return [
    h("p", t("rules.bid")),
    h("p", t("rules.challenge")),
    options.wild && h("p", t("rules.wild")),
    Boolean(options.turn_seconds) && h("p", t("rules.timer", { n: options.turn_seconds })),
    h("p", { class: "dim" }, t("rules.keys")),
  ];
}

/** @param {Tools} tools */
export function describe({ options, t }) {
  return [
    t("describe.dice", { n: options.dice }),
    !options.wild && t("describe.plain"),
    options.turn_seconds && t("describe.timer", { n: options.turn_seconds }),
  ]
    .filter(Boolean)
    .join(" · ");
}
