// Weeks, months and days, as the server's dates: "YYYY-MM-DD", in no zone of the browser's.
import { language } from "../../ui/i18n.js";

/** @typedef {{first_date: string, last_date: string}} Dates */

const DAY_MS = 86_400_000;

/** @param {number} at */
const dateOfUtc = (at) => new Date(at).toISOString().slice(0, 10);

/** @param {string} date @param {number} days */
export const addDays = (date, days) => dateOfUtc(Date.parse(date) + days * DAY_MS);

/** Whether the past ones of that period are kept. @param {string} period */
export const hasPast = (period) => period === "week" || period === "month";

/** @param {string} text */
export const isDate = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) >= 0 && addDays(text, 0) === text;

/** The week or month that holds `date`. @param {string} period @param {string} date @returns {Dates} */
export function periodOf(period, date) {
  const day = new Date(date);
  if (period === "week") {
    const monday = addDays(date, -((day.getUTCDay() + 6) % 7));
    return { first_date: monday, last_date: addDays(monday, 6) };
  }
  const last = Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0);
  return { first_date: `${date.slice(0, 8)}01`, last_date: dateOfUtc(last) };
}

/** A line may then break only at a range's dash. @param {string} dates */
const unbroken = (dates) => dates.replace(/(?<!–) /g, "\u00a0");

/** "Mar 2 – 8, 2026", "March 2026" or one day. @param {string} period @param {Dates} dates */
export function periodName(period, { first_date: first, last_date: last }) {
  const format = new Intl.DateTimeFormat(language(), {
    timeZone: "UTC",
    year: "numeric",
    ...(period === "month" ? { month: "long" } : { month: "short", day: "numeric" }),
  });
  if (period !== "week") return format.format(new Date(first));
  // Korean ranges come out as bare numbers.
  if (language() !== "ko") return unbroken(format.formatRange(new Date(first), new Date(last)));
  const end = new Date(last).toLocaleDateString("ko", {
    timeZone: "UTC",
    month: "short",
    day: "numeric",
  });
  return `${unbroken(format.format(new Date(first)))} ~ ${unbroken(end)}`;
}
