// Reads a room code as people really type it.

const keysOf = (/** @type {string} */ list) => list.split(" ");
// The Latin keys of a Hangul syllable's three parts, in Unicode's order.
const INITIALS = keysOf("R R S E E F A Q Q T T D W W C Z X V G");
const VOWELS = keysOf("K O I O J P U P H HK HO HL Y N NJ NP NL B M ML L");
const FINALS = keysOf(" R R RT S SW SG E F FR FA FQ FT FX FV FG A Q QT T T D W C Z X V G");
// The letters that stand alone: consonants from U+3131, then the vowels.
const ALONE = [
  ...keysOf("R R RT S SW SG E E F FR FA FQ FT FX FV FG A Q Q QT T T D W W C Z X V G"),
  ...VOWELS,
];

/** @param {string} letter */
function keysOfHangul(letter) {
  const n = letter.charCodeAt(0) - 0xac00;
  if (n < 0) return ALONE[letter.charCodeAt(0) - 0x3131];
  return INITIALS[Math.floor(n / 588)] + VOWELS[Math.floor((n % 588) / 28)] + FINALS[n % 28];
}

/** The first run of six of the letters and digits that codes are made of. @param {string} text */
function findCode(text) {
  const words =
    text
      .normalize("NFKC")
      .toUpperCase()
      .match(/[A-Z0-9]+/g) ?? [];
  const codes = words.filter((word) => /^[2-9A-HJKMNP-TV-Z]{6}$/.test(word));
  // In a sentence, one with no digit may be a word.
  return codes.find((code) => /\d/.test(code)) ?? codes[0];
}

/**
 * The code in whatever was typed or pasted: a whole invite link, a piece of a sentence, any case,
 * spaces or dashes, full-width letters, or the right keys pressed with the keyboard left in Hangul.
 * @param {string} text
 */
export function readRoomCode(text) {
  const argument = text.match(/[?&]((?:room|event)=[^&#\s]+)/i)?.[1];
  const typed = argument ? [...new URLSearchParams(argument).values()][0] : text;
  const joined = typed.replace(/[\s-]/g, "");
  const keys = joined.normalize("NFC").replace(/[ㄱ-ㅣ가-힣]/g, keysOfHangul);
  // Hangul after a whole code is a particle, and not keys.
  return (
    findCode(typed) ?? findCode(joined) ?? findCode(keys) ?? keys.normalize("NFKC").toUpperCase()
  );
}
