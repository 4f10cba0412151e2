// Why a match is on no leaderboard.
import { addStrings, hasString, t } from "../ui/i18n.js";

addStrings({
  "unranked.because": ["Unranked: {reason}.", "순위 제외: {reason}."],
  "unranked.other": ["Unranked.", "순위에 오르지 않는 게임이에요."],
  "unranked.unrated": [
    "Unrated: a rating needs default options and an account in every seat.",
    "레이팅 제외: 기본 설정에서 모두 계정으로 플레이해야 반영돼요.",
  ],
  "unranked.lost": ["the board was not cleared", "판을 다 열지 못했어요"],
  "unranked.not_solo": [
    "it was neither a solo game nor a rated match",
    "혼자 한 게임도, 랭크 게임도 아니에요",
  ],
  "unranked.custom_options": ["the options were not a preset", "기본 설정이 아니에요"],
  "unranked.interrupted": ["the game was interrupted", "게임이 중간에 끊겼어요"],
  "unranked.guest": ["the daily ranks accounts only", "오늘의 판 순위는 계정만 올라요"],
  "unranked.layout": ["the mines were laid beforehand", "지뢰 배치가 정해진 판이에요"],
  "unranked.flags_win": ["flags could win this game", "깃발만으로 이길 수 있는 설정이에요"],
  "unranked.behind": ["play fell over 2 s behind the clock", "진행이 2초 넘게 지연됐어요"],
  "unranked.no_hits": ["the ball was never hit", "공을 한 번도 치지 못했어요"],
  "unranked.hint": ["a hint was used", "힌트를 썼어요"],
  "unranked.paused": ["the game was paused", "일시 정지를 했어요"],
  "unranked.first_click": ["one click cleared the board", "한 번에 다 열린 판이에요"],
  "unranked.low_bbbv": ["the board was too easy (a low 3BV)", "3BV가 낮은, 너무 쉬운 판이에요"],
});

/**
 * Null for a match that counts.
 * @param {import("./types.js").Match} match
 * @param {import("./types.js").Board} [variant]
 */
export function unrankedText({ unranked, board, ratings }, variant) {
  if (board || ratings) return null;
  if (variant?.kind === "ratings") return t("unranked.unrated");
  const key = `unranked.${unranked}`;
  return hasString(key) ? t("unranked.because", { reason: t(key) }) : t("unranked.other");
}
