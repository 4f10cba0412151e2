// A list of friends: as the API takes it, and what is said of those who have no row.
import { h } from "../../ui/dom.js";
import { addStrings } from "../../ui/i18n.js";
import { sentence } from "../../ui/names.js";

addStrings({
  "ranks.not_found": [
    "No player has {n|this name|these names}: {name}",
    "이런 이름의 플레이어는 없어요: {name}",
  ],
  "ranks.not_ranked": ["No result here yet: {name}", "아직 여기에 기록이 없어요: {name}"],
});

/** @param {string} text */
const withCommas = (text) => text.replace(/[，\r\n]/g, ",");

/** The parts that "、" joins. Each may be one name or several. @param {string} text */
const joinedParts = (text) =>
  withCommas(text)
    .split(",")
    .filter((part) => part.includes("、"));

/** @param {string} part */
const piecesOf = (part) => part.split("、");

/**
 * Names as people type or paste them, as the API's list. A name may hold a comma, so the text stays
 * whole for the server to cut. What "、" joins is sent both ways.
 * @param {string} text
 */
export const nameList = (text) => [withCommas(text), ...joinedParts(text).flatMap(piecesOf)];

/**
 * @param {import("../types.js").Page} page
 * @param {string} text The list as it was typed.
 * @param {string} [ownId] The list had it too, without being asked.
 */
export function missingFriends(
  { not_found: unknown = [], not_ranked: unranked = [] },
  text,
  ownId,
) {
  const unmeant = joinedParts(text)
    .flatMap((part) => (unknown.includes(part.trim()) ? part : piecesOf(part)))
    .map((name) => name.trim());
  /** @param {string} key @param {string[]} names @param {string} tone */
  const note = (key, names, tone) => {
    const people = [...new Set(names)]
      .filter((name) => name !== ownId && !unmeant.includes(name))
      .map((name) => ({ name }));
    const attributes = { class: `ranks-missing ${tone}` };
    return people.length > 0 && h("p", attributes, sentence(key, people, { n: people.length }));
  };
  return [note("ranks.not_found", unknown, "problem"), note("ranks.not_ranked", unranked, "dim")];
}
