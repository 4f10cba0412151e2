// What a guest gains by signing up after a match. It never ranks or rates the match just played.
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "offer.record": ["Sign up to keep your results", "가입하고 기록 지키기"],
  "offer.daily": [
    "Sign up to be ranked in future dailies",
    "가입하고 다음 오늘의 판부터 순위에 오르기",
  ],
  "offer.rated": ["Sign up to play rated matches", "가입하고 랭크 게임 하기"],
  "offer.name": ["Sign up to keep your name and totals", "가입하고 이름과 전적 지키기"],
});

/** @param {Pick<import("./types.js").Match, "date" | "board" | "why_unrated">} match */
export function signUpOffer({ date, board, why_unrated: why }) {
  if (date) return t("offer.daily");
  if (board) return t("offer.record");
  return t(why === "guest" ? "offer.rated" : "offer.name");
}
