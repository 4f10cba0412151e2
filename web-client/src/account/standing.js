// The end card's part about results: rank, best, rating, or why there is none.
import { api } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { loadStyles } from "../ui/styles.js";
import { findBoard, loadBoards } from "./boards.js";
import { formatNumber, formatScore, query, replayHref } from "./format.js";
import { ratingChange } from "./parts.js";
import { signUpOffer } from "./sign-up-offer.js";
import { ownUnrankedText } from "./unranked.js";

/** @typedef {import("./types.js").Match} Match */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {Match["results"][number]} Result */

addStrings({
  "standing.new": ["New personal best!", "내 최고 기록!"],
  "standing.best": ["Your best: {score}", "내 최고 {score}"],
  "standing.held": [
    "So fast that an admin must approve it before it is ranked.",
    "너무 빨라서 관리자가 확인한 뒤에 순위에 올라요.",
  ],
  "standing.struck": ["An admin has struck this result.", "관리자가 취소한 기록이에요."],
});

/** @param {Match} match @param {Result} own @param {Board} board */
function place({ date }, { player, standing }, board) {
  const { rank, total, best, new_best: isNew, rating_after: rating } = standing;
  const news =
    rating !== null
      ? [`${t("account.unit.rating")} ${formatScore(rating, "rating")} `, ratingChange(standing)]
      : isNew && best !== 0
        ? h("b", null, t("standing.new"))
        : best !== null && t("standing.best", { score: formatScore(best, board.unit) });
  const href = query({ page: "leaderboards", board: board.id, date, around: player.id });
  const counts = { rank: formatNumber(rank ?? 0), total: formatNumber(total ?? 0) };
  const link = rank !== null && h("a", { href }, t("account.rank.of", counts));
  return h("p", { class: "standing-place" }, icon("trophy"), h("span", null, news), link);
}

/** @param {Match} match @param {Result} own @param {Board[]} boards */
function verdict(match, own, boards) {
  const { status } = own.standing;
  const note =
    status === "held" || status === "struck"
      ? t(`standing.${status}`)
      : ownUnrankedText(match, own, findBoard(boards, match.variant));
  if (note) return h("p", { class: "dim" }, note);
  const board = findBoard(boards, match.ratings ?? match.board);
  return board && place(match, own, board);
}

/**
 * @param {{over: import("../net/types.js").Over, seat: number | null}} end
 * @returns {Promise<Node>}
 */
export async function standing({ over, seat }) {
  const player = currentPlayer();
  // Seats may change hands once a match is over, so the player's id is the surer guide.
  /** @param {import("../net/types.js").Result} result */
  const isOwn = (result) => (player ? result.player.id === player.id : result.seat === seat);
  const invites = player?.guest && over.results.some(isOwn);
  /** @type {[Match | null, Board[], import("./types.js").Config | null, void]} */
  const [match, boards, config] = await Promise.all([
    api("GET", `matches/${over.match}`).catch(() => null),
    loadBoards().catch(() => []),
    invites ? api("GET", "config").catch(() => null) : null,
    loadStyles(new URL("./standing.css", import.meta.url), "room"),
  ]);
  const own = match?.results.find(isOwn);
  const company = over.results.length > 1;
  // In a tab of its own, a replay does not take a player out of the friends' room.
  const replay = {
    href: replayHref(over.match, own?.player.id),
    target: company ? "_blank" : null,
  };
  const next = over.board
    ? query({ page: "leaderboards", board: over.board, around: player?.id })
    : location.search;
  const signUp = query({ page: "account", card: "signup", next });
  return h(
    "div",
    { class: "standing" },
    match && own && verdict(match, own, boards),
    h(
      "div",
      { class: "row" },
      !match?.sealed && button(t("account.replay"), { icon: "play", kind: "small", ...replay }),
      match && config?.registration && h("a", { href: signUp }, signUpOffer(match)),
    ),
  );
}
