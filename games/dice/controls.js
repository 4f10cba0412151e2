// What a player presses: a face, how many, Bid and "Liar!"; and after a challenge, Roll again.
import { bidPicture, bidWords, die } from "./pieces.js";

/** @typedef {import("../../web-client/src/games/dropin/types.js").Context} Context */

/** @param {{counts: number[]}} state */
export const diceInPlay = ({ counts }) => counts.reduce((sum, count) => sum + count, 0);

/** Only a bid that the rules would take can be put together. @param {Context} kit */
export function bidControls(kit) {
  const { state, local, canMove, move, announce, h, t } = kit;
  const { turn } = state;
  const last = state.bids.at(-1);
  const most = diceInPlay(state);
  const faces = state.wild ? [2, 3, 4, 5, 6] : [1, 2, 3, 4, 5, 6];
  /** @param {number} face */
  const fewest = (face) => (last ? last.count + (face > last.face ? 0 : 1) : 1);
  const open = canMove ? faces.filter((face) => fewest(face) <= most) : [];

  if (local.wish?.turn !== turn) {
    local.wish = { turn, count: 1, face: faces.find((face) => face > last?.face) ?? faces[0] };
  }
  /** @returns {import("./pieces.js").Bid} */
  const chosen = () => ({
    face: local.wish.face,
    count: Math.min(Math.max(local.wish.count, fewest(local.wish.face)), most),
  });
  const { face, count } = chosen();
  const canBid = open.includes(face);
  const canChallenge = canMove && Boolean(last);

  /** @param {{face?: number, count?: number}} change */
  function wish(change) {
    if (!open.includes(change.face ?? face)) return;
    Object.assign(local.wish, change);
    announce(bidWords(kit, chosen()));
  }
  const fewer = () => wish({ count: count - 1 });
  const more = () => wish({ count: count + 1 });
  const bid = () => canBid && move("bid", { turn, count, face });
  const challenge = () => canChallenge && move("challenge", { turn });
  kit.keys({
    ...Object.fromEntries(faces.map((face) => [face, () => wish({ face })])),
    ArrowDown: fewer,
    ArrowUp: more,
    b: bid,
    l: challenge,
  });

  /** @param {number} each */
  const faceButton = (each) =>
    h(
      "button",
      {
        "aria-label": `${t("face")} ${each}`,
        "aria-pressed": String(canBid && each === face),
        "data-face": each,
        disabled: !open.includes(each),
        onclick: () => wish({ face: each }),
      },
      die(kit, each),
    );
  /** @param {string} name @param {string} sign @param {boolean} enabled @param {() => void} onclick */
  const step = (name, sign, enabled, onclick) =>
    h("button", { class: name, "aria-label": t(name), disabled: !enabled, onclick }, sign);

  return h(
    "div",
    { key: "bidding", class: ["controls", canMove && "live"] },
    h(
      "div",
      { class: "count" },
      step("fewer", "−", canBid && count > fewest(face), fewer),
      h("b", count),
      step("more", "+", canBid && count < most, more),
    ),
    h("div", { class: "faces", role: "group", "aria-label": t("face") }, faces.map(faceButton)),
    h(
      "button",
      {
        class: ["raise", canBid && "primary"],
        "aria-keyshortcuts": "B",
        disabled: !canBid,
        onclick: bid,
      },
      t("bid"),
      canBid && bidPicture(kit, { count, face }),
    ),
    h(
      "button",
      { class: "challenge", "aria-keyshortcuts": "L", disabled: !canChallenge, onclick: challenge },
      t("challenge"),
    ),
  );
}

/** @param {Context} kit */
export function rollControls({ state, canMove, move, keys, h, t }) {
  const roll = () => canMove && move("roll", { turn: state.turn });
  keys({ r: roll });
  return h(
    "div",
    { key: "rolling", class: "controls" },
    h(
      "button",
      {
        class: ["roll", canMove && "primary"],
        "aria-keyshortcuts": "R",
        disabled: !canMove,
        onclick: roll,
      },
      t(canMove ? "roll" : "waiting"),
    ),
  );
}
