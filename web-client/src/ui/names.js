// People's names. Whoever's looks like an earlier one's has a `twin` number, which is drawn as a
// badge and not as text, so that no typed name can pass for it or push it out of sight. So is
// the mark of a program.
import { h } from "./dom.js";
import { addStrings, t } from "./i18n.js";
import { icon } from "./icons.js";

/** @typedef {{name: string, twin?: number, deleted?: boolean, program?: boolean}} Named */

addStrings({
  "name.deleted": ["Deleted player", "탈퇴한 플레이어"],
  "name.program": ["Program", "프로그램"],
  "name.twin": ["namesake {n}", "같은 이름 {n}번"],
});

/** @param {Named} person */
export const bareName = ({ name, deleted }) => (name && !deleted ? name : t("name.deleted"));

/** For where only text fits. @param {Named} person */
export const markedName = (person) =>
  person.program ? `${bareName(person)} (${t("name.program")})` : bareName(person);

/** For a tooltip or a screen reader, which take only text. @param {Named} person */
export const nameText = (person) =>
  person.twin ? `${markedName(person)}, ${t("name.twin", { n: person.twin })}` : markedName(person);

/** @param {{program?: boolean}} person @param {{spelled?: boolean}} [form] With its word, where there is room. */
export function programBadge({ program }, { spelled } = {}) {
  if (!program) return null;
  const label = t("name.program");
  const attributes = { class: "program", role: "img", "aria-label": label, title: label };
  return h("span", attributes, icon("bot"), spelled && label);
}

/** @param {Named} person */
export function twinBadge({ twin }) {
  if (!twin) return null;
  const label = t("name.twin", { n: twin });
  const attributes = { class: "twin", role: "img", "aria-label": label, title: label };
  return h("span", attributes, twin);
}

/** @param {Named} person */
export const nameTag = (person) =>
  h(
    "span",
    { class: "name" },
    h("bdi", null, bareName(person)),
    twinBadge(person),
    programBadge(person),
  );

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
