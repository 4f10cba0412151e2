import { t } from "../../ui/i18n.js";

/** "1:05". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** "7.250 s" or "1:05.300": thousandths decide ranks. @param {number} ms */
export function formatTime(ms) {
  const thousandths = String(Math.floor(ms) % 1000).padStart(3, "0");
  if (ms >= 60_000) return `${formatClock(ms)}.${thousandths}`;
  return t("mines.seconds", { n: `${Math.floor(ms / 1000)}.${thousandths}` });
}

/** Only what is proved may read 0 or 100. @param {number} risk in thousandths */
export function riskPercent(risk) {
  return risk % 1000 === 0 ? risk / 10 : Math.min(99, Math.max(1, Math.round(risk / 10)));
}
