// An event's title, start and pause, for a new event or an open one.
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { durationText, localInputValue } from "./time.js";

/** @typedef {{title: string, starts_at?: number | null, pause_s: number | null}} Basics */

addStrings({
  "event.title.usual": ["Game night", "게임의 밤"],
  "event.start.hint": [
    "Optional. In your time zone ({zone}); everyone sees it in theirs.",
    "선택 사항이에요. 내 시간대({zone}) 기준이고, 각자의 시간대로 보여요.",
  ],
  "event.pause.none": ["When I say so", "내가 누를 때"],
  "event.pause.after": ["After a pause of {time}", "{time} 쉬고 자동으로"],
});

const PAUSES_S = [15, 30, 60, 120, 300, 600];

/** Names the round at fault, or the title, which is not a room's. @param {unknown} error @returns {never} */
export function throwAsEvents(error) {
  const round = Object(error).message?.match(/^round (\d+):/)?.[1];
  if (round) throw { code: "in_round", limit: round, field: errorText(error) };
  throw Object(error).field === "title" ? { ...Object(error), field: "event_title" } : error;
}

/** @param {Basics} initial With no `starts_at` at all once the event has begun. */
export function eventFields({ title, starts_at: startsAt, pause_s: pause }) {
  const name = h("input", {
    name: "title",
    id: "event_title",
    value: title,
    autocomplete: "off",
    placeholder: t("event.title.usual"),
  });
  const before = startsAt ? localInputValue(startsAt) : "";
  const start = h("input", { type: "datetime-local", name: "starts_at", value: before });
  const choices = [...new Set([...PAUSES_S, pause ?? PAUSES_S[0]])]
    .sort((a, b) => a - b)
    .map((value) => {
      const label = t("event.pause.after", { time: durationText(value) });
      return h("option", { value, selected: value === pause }, label);
    });
  const never = h("option", { value: "" }, t("event.pause.none"));
  const pauses = h("select", { name: "pause_s" }, never, choices);
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();

  /** @returns {Basics} */
  const typed = () => ({
    title: name.value.trim(),
    starts_at: start.value === before ? startsAt : new Date(start.value).getTime() || null,
    pause_s: pauses.value === "" ? null : Number(pauses.value),
  });
  return {
    title: field(t("field.event_title"), name),
    times: [
      startsAt !== undefined && field(t("field.starts_at"), start, t("event.start.hint", { zone })),
      field(t("field.pause_s"), pauses),
    ],
    typed,
    read() {
      const basics = typed();
      if (basics.starts_at && basics.starts_at < Date.now() && start.value !== before)
        throw { code: "past_start", field: "starts_at" };
      return { ...basics, title: basics.title || name.placeholder };
    },
  };
}
