import { t } from "../../ui/i18n.js";

/** "1:05". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** "7.25 s" or "1:05.30". @param {number} ms */
export function formatTime(ms) {
  const hundredths = String(Math.floor(ms / 10) % 100).padStart(2, "0");
  if (ms >= 60_000) return `${formatClock(ms)}.${hundredths}`;
  return t("mines.seconds", { n: `${Math.floor(ms / 1000)}.${hundredths}` });
}

/** Only what is proved may read 0 or 100. @param {number} risk in thousandths */
export function riskPercent(risk) {
  return risk % 1000 === 0 ? risk / 10 : Math.min(99, Math.max(1, Math.round(risk / 10)));
}
