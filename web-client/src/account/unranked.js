// Why a match is on no leaderboard, or changed no rating. A game's own reasons are among its strings:
// `unranked.GAME.CODE`, and `unrated.GAME.CODE` or `unrated.GAME.CODE.MODE`.
import { addStrings, hasString, t } from "../ui/i18n.js";

addStrings({
  "unranked.because": ["Unranked: {reason}.", "순위 제외: {reason}."],
  "unranked.other": ["Unranked.", "순위에 오르지 않는 게임이에요."],
  "unranked.not_solo": ["only solo games set records", "기록은 혼자 하기에서만 올라요"],
  "unranked.custom_options": ["the options were not a preset", "기본 설정이 아니에요"],
  "unranked.interrupted": ["the game was interrupted", "게임이 중간에 끊겼어요"],
  "unranked.guest": [
    "a guest played it, and the daily ranks only accounts",
    "게스트로 플레이한 오늘의 판이에요",
  ],
  "unranked.program": ["a program played it", "프로그램이 플레이한 게임이에요"],
  "unranked.hint": ["a hint was used", "힌트를 썼어요"],
  "unranked.paused": ["the game was paused", "일시 정지를 했어요"],

  "unrated.because": ["Unrated: {reason}.", "레이팅 제외: {reason}."],
  "unrated.other": ["Unrated.", "레이팅에 반영되지 않은 게임이에요."],
  "unrated.event": ["matches of an event are not rated", "이벤트 경기는 레이팅에 반영되지 않아요"],
  "unrated.no_ratings": ["this way of playing has no rating", "레이팅이 없는 모드예요"],
  "unrated.custom_options": ["the options were not the defaults", "기본 설정이 아니에요"],
  "unrated.bot": ["a bot had a seat", "봇이 함께한 게임이에요"],
  "unrated.program": ["a program had a seat", "프로그램이 함께한 게임이에요"],
  "unrated.guest": ["a guest had a seat", "게스트가 함께한 게임이에요"],
  "unrated.too_few": [
    "too few players asked for this match or moved in it",
    "이 게임을 요청하거나 플레이한 사람이 너무 적어요",
  ],
  "unrated.rival_deleted": [
    "a rival deleted their account before the end",
    "게임이 끝나기 전에 상대가 탈퇴했어요",
  ],
  "unrated.met_often": [
    "the same players met too often in one day",
    "같은 상대와 하루에 너무 여러 번 만났어요",
  ],
  "unrated.no_stake": [
    "Unrated for you: you did not ask for this match, or join in before it was decided.",
    "레이팅 제외: 이 게임을 요청하지 않았고, 승부가 나기 전에 플레이하지도 않았어요.",
  ],
});

/** @typedef {import("./types.js").Match} Match */

/** The first of `codes` that has words. @param {"unranked" | "unrated"} kind @param {unknown[]} codes */
function because(kind, ...codes) {
  const key = codes.map((code) => `${kind}.${code}`).find(hasString);
  return key ? t(`${kind}.because`, { reason: t(key) }) : t(`${kind}.other`);
}

/**
 * Null for a match that counts.
 * @param {Partial<Match>} match
 * @param {import("./types.js").Board} [variant]
 */
export function unrankedText(
  { unranked, why_unrated: why, board, ratings, game, options },
  variant,
) {
  if (board || ratings) return null;
  // A match that release 0.1.0 stored has no `why_unrated`.
  if (why || variant?.kind === "ratings")
    return because("unrated", `${game}.${why}.${options?.mode}`, `${game}.${why}`, why);
  return because("unranked", `${game}.${unranked}`, unranked);
}

/**
 * Told to anyone; null if it counts for someone.
 * @param {Match} match
 * @param {import("./types.js").Board} [variant]
 */
export function matchUnrankedText(match, variant) {
  const standings = match.results.map(({ standing }) => standing);
  if (!match.ratings || standings.some(({ rating_after: rating }) => rating !== null))
    return unrankedText(match, variant);
  return because("unrated", ...standings.map(({ why_unrated: why }) => why !== "no_stake" && why));
}

/**
 * Told to the player of `own`; null if it counts.
 * @param {Match} match
 * @param {Match["results"][number]} own
 * @param {import("./types.js").Board} [variant]
 */
export function ownUnrankedText(match, { unrated, wins_only: winsOnly, standing }, variant) {
  if (standing.rating_after !== null) return null;
  const why = standing.why_unrated ?? ((unrated || winsOnly) && "no_stake");
  if (why === "no_stake") return t("unrated.no_stake");
  return match.ratings ? because("unrated", why) : unrankedText(match, variant);
}
