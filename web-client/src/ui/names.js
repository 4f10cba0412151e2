// People's names. Whoever's looks like an earlier one's has a `twin` number, which is drawn as a
// badge and not as text, so that no typed name can pass for it or push it out of sight.
import { h } from "./dom.js";
import { addStrings, t } from "./i18n.js";

/** @typedef {{name: string, twin?: number, deleted?: boolean}} Named */

addStrings({
  "name.deleted": ["Deleted player", "탈퇴한 플레이어"],
  "name.twin": ["namesake {n}", "같은 이름 {n}번"],
});

/** @param {Named} person */
export const bareName = ({ name, deleted }) => (name && !deleted ? name : t("name.deleted"));

/** For a tooltip or a screen reader, which take only text. @param {Named} person */
export const nameText = (person) =>
  person.twin ? `${bareName(person)}, ${t("name.twin", { n: person.twin })}` : bareName(person);

/** @param {Named} person */
export function twinBadge({ twin }) {
  if (!twin) return null;
  const label = t("name.twin", { n: twin });
  const attributes = { class: "twin", role: "img", "aria-label": label, title: label };
  return h("span", attributes, twin);
}

/** @param {Named} person */
export const nameTag = (person) =>
  h("span", { class: "name" }, h("bdi", null, bareName(person)), twinBadge(person));

/**
 * The string `key`, with these people's tags as its `{name}`.
 * @param {string} key
 * @param {Named | Named[]} people
 * @param {Record<string, unknown>} [params]
 */
export function sentence(key, people, params) {
  const [before, after] = t(key, { ...params, name: "\0" }).split("\0");
  const tags = [people]
    .flat()
    .flatMap((person, i, all) =>
      i + 1 < all.length
        ? [h("span", { class: "name-listed" }, nameTag(person), ","), " "]
        : [nameTag(person)],
    );
  return h("span", null, before, after !== undefined && [...tags, after]);
}
