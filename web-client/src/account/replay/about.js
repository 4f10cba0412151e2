// Beside a replay: what was played, by whom, and how it counts.

import { gameName } from "../../games/registry.js";
import { emblem } from "../../screens/emblem.js";
import { copyText } from "../../ui/clipboard.js";
import { seatColor } from "../../ui/colors.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag } from "../../ui/names.js";
import { navigate } from "../../ui/navigation.js";
import { shareUrl } from "../../ui/site.js";
import { toast } from "../../ui/toast.js";
import { findBoard } from "../boards.js";
import { formatMoment, query } from "../format.js";
import { figureLine } from "../game-parts.js";
import { approve, strike } from "../moderation.js";
import { playerLink, ratingChange, statusBadge } from "../parts.js";
import { matchUnrankedText } from "../unranked.js";

/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("../../games/types.js").GameClient} GameClient */

addStrings({
  "replay.copy": ["Copy link", "링크 복사"],
  "replay.copied": ["Link copied.", "링크를 복사했어요."],
  "replay.uncopied": ["Copy the link from the address bar.", "주소창에서 링크를 복사해 주세요."],
});

/** @param {Match} match @param {GameClient} client */
export const heading = ({ game, options }, client) =>
  h(
    "header",
    { class: "account-titled replay-head" },
    emblem(game),
    h("div", null, h("h1", null, gameName(game)), h("small", null, client.describe(options))),
  );

/** @param {string} match @param {Match["results"][number]} result */
function adminTools(match, { player, seat, standing: { status } }) {
  if (status !== "ranked" && status !== "held") return null;
  /** @param {string} key @param {string} kind @param {() => Promise<boolean>} action */
  const tool = (key, kind, action) => {
    const onclick = async () => (await action()) && navigate(location.search, { replace: true });
    return button(t(key), { kind, onclick });
  };
  return h(
    "div",
    { class: "row" },
    status === "held" && tool("admin.approve", "small", () => approve(match)),
    tool("admin.strike", "small danger", () => strike(match, player.name, seat)),
  );
}

/** @param {Match} match @param {GameClient} client @param {boolean} isAdmin */
function results({ match, game, options, results: all }, client, isAdmin) {
  const entries = [...all]
    .sort((a, b) => a.rank - b.rank)
    .map((result) =>
      h(
        "li",
        { "data-seat": result.seat },
        all.length > 1 && h("b", { style: { color: seatColor(result.seat) } }, result.rank),
        h(
          "span",
          { class: "replay-name" },
          result.bot ? nameTag(result.player) : playerLink(result.player),
        ),
        h(
          "span",
          { class: "replay-score" },
          statusBadge(result.standing.status) || ratingChange(result.standing),
          h("b", null, client.formatScore?.(result, options) ?? result.score),
        ),
        figureLine(result, { game, options, seats: all.length }),
        isAdmin && adminTools(match, result),
      ),
    );
  return h("ol", { class: "replay-results" }, entries);
}

/** @param {HTMLElement} side What `about` filled. @param {number} seat */
export function markSubject(side, seat) {
  for (const entry of side.querySelectorAll(".replay-results li"))
    entry.setAttribute("aria-current", String(entry.getAttribute("data-seat") === String(seat)));
}

async function copyLink() {
  if (await copyText(shareUrl(location.search))) toast(t("replay.copied"), "good");
  else toast(t("replay.uncopied"));
}

/** @param {Match} match @param {GameClient} client @param {import("../types.js").Board[]} boards @param {boolean} isAdmin */
export function about(match, client, boards, isAdmin) {
  const board = match.board ?? match.variant;
  const href = query({ page: "leaderboards", board, date: match.date });
  const unranked = matchUnrankedText(match, findBoard(boards, match.variant));
  return [
    results(match, client, isAdmin),
    h("small", null, formatMoment(match.ended_at), unranked && [h("br"), unranked]),
    h(
      "div",
      { class: "row" },
      button(t("replay.copy"), { icon: "link", kind: "small", onclick: copyLink }),
      findBoard(boards, board) &&
        button(t("account.board"), { icon: "trophy", kind: "small", href }),
    ),
  ];
}
