import { choice } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";

/** @typedef {import("../types.js").Options} Options */

const TIMER_SECONDS = [0, 10, 20, 30, 60];

/** @param {URLSearchParams} params */
export function optionsFromUrl(params) {
  const rules = params.get("rules");
  const seconds = params.get("turn_seconds")?.trim();
  return {
    ...(rules && { rules }),
    // What is no number goes as typed, so that the server's refusal names the field.
    ...(seconds && { turn_seconds: /^\d+$/.test(seconds) ? Number(seconds) : seconds }),
  };
}

/** @param {Options} options @returns {Record<string, string>} */
export function optionsToUrl({ rules = "minus", turn_seconds: seconds }) {
  return { ...(rules !== "minus" && { rules }), ...(seconds && { turn_seconds: String(seconds) }) };
}

/** @param {Options} options @param {boolean} [inEvent] */
export function optionsForm({ rules = "minus", turn_seconds: seconds = 0 }, inEvent) {
  const ruleSets = ["minus", "classic"].map((value) => ({
    value,
    label: t(`auction.rules.${value}`),
    hint: t(`auction.rules.${value}.hint`),
  }));
  const timers = [...new Set([...TIMER_SECONDS, seconds])]
    .filter((n) => n > 0 || !inEvent)
    .sort((a, b) => a - b)
    .map((n) => ({
      value: String(n),
      label: t(n ? "auction.seconds" : "auction.timer.off", { n }),
    }));
  const ruleSet = choice(t("field.rules"), "rules", ruleSets, rules);
  const timer = choice(t("field.turn_seconds"), "turn_seconds", timers, String(seconds));
  const note = !inEvent && h("small", null, t("auction.rated"));
  return {
    element: h("div", { class: "stack" }, ruleSet.element, timer.element, note),
    read: () => ({ rules: ruleSet.value(), turn_seconds: Number(timer.value()) }),
  };
}

/** @param {Options} options */
export function describe({ rules = "minus", turn_seconds: n }) {
  const name = t(`auction.rules.${rules}`);
  return n ? `${name} · ${t("auction.timer.each", { n })}` : name;
}
