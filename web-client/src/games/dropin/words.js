// One edition's strings.json, under a prefix of its own, and the words of its entry.
import { addStrings, errorText, hasString, language, t } from "../../ui/i18n.js";

/** The codes that the server itself may answer a move with. Any other is the game's, however it is spelled. */
const SERVERS_CODES =
  `bad_field busy empty_field game_failed match_too_long missing_field not_seated
  out_of_range rate_limited room_moved storage_failing too_long unknown_field unknown_type`.split(
    /\s+/,
  );

/** @param {string | undefined} english @param {string | undefined} korean */
export const inLanguage = (english, korean) => (language() === "ko" && korean) || english || "";

export class Words {
  #entry;
  #prefix;

  /** @param {import("./folder.js").Entry} entry @param {string} scope */
  constructor(entry, scope) {
    this.#entry = entry;
    this.#prefix = `${scope}.`;
  }

  /** @param {Record<string, string | string[]>} table As the server has checked it. */
  add(table) {
    for (const [key, value] of Object.entries(table)) {
      const [english, korean = english] = [value].flat();
      addStrings({ [this.#prefix + key]: [english, korean] });
    }
  }

  /** @param {string} key */
  has = (key) => hasString(this.#prefix + key);

  /** @param {string} key */
  find = (key) => (this.has(key) ? t(this.#prefix + key) : undefined);

  title = () => inLanguage(this.#entry.title, this.#entry.korean_title);

  pitch = () => inLanguage(this.#entry.pitch, this.#entry.korean_pitch);

  /** @type {import("./types.js").Tools["t"]} */
  t = (key, params = {}) => {
    if (!this.has(key)) return key;
    // An element's place is held by its name between NULs, which no player's text can contain.
    const held = Object.entries(params).map(([name, value]) => [
      name,
      value instanceof Node || Array.isArray(value) ? `\0${name}\0` : value,
    ]);
    const pieces = t(this.#prefix + key, Object.fromEntries(held)).split("\0");
    if (pieces.length === 1) return pieces[0];
    return pieces.map((piece, i) => (i % 2 ? params[piece] : piece));
  };

  /** @param {import("../../net/types.js").Refusal} refusal */
  refusal(refusal) {
    const { code, field, limit, message } = refusal;
    if (this.has(`error.${code}`)) return this.t(`error.${code}`, { field, limit });
    if (code === "not_your_turn") return t("dropin.notYourTurn");
    if (SERVERS_CODES.includes(code)) return errorText(refusal);
    return message && message !== code ? message : t("dropin.refused", { code });
  }
}
