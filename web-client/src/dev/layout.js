// How large the seats' screens are drawn.

/** In px, less the site's bar and the browser's. Below `least`, the text cannot be read. */
export const SIZES = {
  phone: { width: 390, height: 700, least: 0.5 },
  laptop: { width: 1280, height: 740, least: 0.38 },
};
/** What dev.css puts around a screen. */
const GAP_PX = 12;
const HEADER_PX = 40;
const RAW_PX = 176;
const BOT_PX = 180;

/**
 * As large as lets them all be seen at once; if that is too small to read, the page scrolls.
 * @param {number} roomWidth
 * @param {number} roomHeight
 * @param {{size: keyof typeof SIZES, seats: string[], raw: boolean}} shown
 */
export function fitScreens(roomWidth, roomHeight, { size, seats, raw }) {
  const { width, height, least } = SIZES[size];
  const across = roomWidth - 2 * GAP_PX;
  /** @param {number} scale */
  function fits(scale) {
    let rows = 1;
    let used = 0;
    for (const bot of [...seats, ""]) {
      const needed = (bot ? BOT_PX : width * scale) + GAP_PX;
      if (used + needed > across) [rows, used] = [rows + 1, 0];
      used += needed;
    }
    return rows * (height * scale + HEADER_PX + GAP_PX + (raw ? RAW_PX : 0)) <= roomHeight;
  }
  let scale = Math.min(1, across / width);
  const oneAbreast = 2 * width * least > across;
  while (!oneAbreast && scale > least && !fits(scale)) scale -= 0.01;
  return {
    "--width": `${width}px`,
    "--height": `${height}px`,
    "--scale": String(scale),
    "--bot-width": `${BOT_PX}px`,
  };
}
