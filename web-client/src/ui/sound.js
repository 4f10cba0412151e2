// Synthesised sounds, behind one mute switch.
import { getPref, setPref } from "./prefs.js";

/**
 * @typedef {object} Note
 * @property {number} hz The pitch; for noise, the cut-off of a low-pass filter.
 * @property {number} ms
 * @property {number} [to] A pitch to slide to.
 * @property {number} [at] A delay in ms.
 * @property {number} [gain] 0.12 by default.
 * @property {OscillatorType | "noise"} [wave]
 */

/** @param {number[]} pitches @param {number} step @returns {Note[]} */
const run = (pitches, step) =>
  pitches.map((hz, i) => ({ hz, ms: step * 2.5, at: i * step, wave: "triangle" }));

const COMMON = {
  tick: [{ hz: 880, ms: 45, gain: 0.06 }],
  turn: run([659, 880], 80),
  join: run([523, 784], 70),
  chat: [{ hz: 988, to: 1319, ms: 70, gain: 0.05 }],
  win: run([523, 659, 784, 1047], 90),
  lose: run([392, 330, 262], 130),
};

const FRAME_MS = 17;

/** @type {AudioContext | undefined} */
let context;

export const isMuted = () => getPref("muted", false);

/** @param {boolean} muted */
export const setMuted = (muted) => setPref("muted", muted);

/** @param {AudioContext} audio @param {Note} note */
function voice(audio, { wave = "sine", ms }) {
  if (wave !== "noise") {
    const source = new OscillatorNode(audio, { type: wave });
    return { source, output: source, pitch: source.frequency };
  }
  const buffer = audio.createBuffer(1, Math.ceil((audio.sampleRate * ms) / 1000), audio.sampleRate);
  buffer.getChannelData(0).forEach((_, i, samples) => {
    samples[i] = Math.random() * 2 - 1;
  });
  const source = new AudioBufferSourceNode(audio, { buffer });
  const output = new BiquadFilterNode(audio, { type: "lowpass" });
  source.connect(output);
  return { source, output, pitch: output.frequency };
}

/** @param {keyof typeof COMMON | Note[]} sound A common sound, or a game's own notes. */
export function playSound(sound) {
  // Before the first gesture a browser would hold the notes back and play them all at once.
  if (isMuted() || !globalThis.AudioContext) return;
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (!context) {
    // Opening the device takes most of a frame, so the move that made the first sound is shown first.
    setTimeout(() => {
      context ??= new AudioContext();
      playSound(sound);
    }, FRAME_MS);
    return;
  }
  if (context.state === "suspended") context.resume().catch(() => {});
  /** @type {Note[]} */
  const notes = typeof sound === "string" ? COMMON[sound] : sound;
  for (const note of notes) {
    const start = context.currentTime + (note.at ?? 0) / 1000;
    const end = start + note.ms / 1000;
    const { source, output, pitch } = voice(context, note);
    pitch.setValueAtTime(note.hz, start);
    if (note.to) pitch.exponentialRampToValueAtTime(note.to, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(note.gain ?? 0.12, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0001, end);
    output.connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(end);
  }
}
