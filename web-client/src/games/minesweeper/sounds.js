// What a move sounds like.
import { playSound } from "../../ui/sound.js";
import { CLAIMED, HIT, isOpen } from "./board/grid.js";

/** A pentatonic scale, so that any run of clicks is in tune. */
const SCALE = [523, 587, 659, 784, 880, 1047, 1175, 1319, 1568];

/** @param {boolean} placed */
export function soundMark(placed) {
  const [hz, to] = placed ? [520, 830] : [620, 420];
  playSound([{ hz, to, ms: 70, wave: "triangle", gain: 0.08 }]);
}

/** @param {string[]} cells what the changed cells now show @param {boolean} own */
export function soundCells(cells, own) {
  const gain = own ? 0.07 : 0.02;
  const opened = cells.filter(isOpen);
  if (cells.includes(HIT)) {
    playSound([
      { hz: 1400, to: 70, ms: 550, wave: "noise", gain: 0.3 },
      { hz: 110, to: 36, ms: 420, gain: 0.28 },
    ]);
  } else if (cells.includes(CLAIMED)) {
    const pitches = own ? [784, 1175] : [440, 392];
    playSound(pitches.map((hz, i) => ({ hz, at: i * 70, ms: 180, wave: "triangle" })));
  } else if (opened.length > 8) {
    const notes = SCALE.slice(0, Math.min(SCALE.length, Math.log2(opened.length)));
    playSound(notes.map((hz, i) => ({ hz, at: i * 32, ms: 150, gain })));
  } else if (opened.length > 0) playSound([{ hz: SCALE[Number(opened[0])], ms: 70, gain }]);
}
