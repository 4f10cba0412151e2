// Seats the page's players and bots in a room, by the same messages as any client.
import { orThrow, Socket } from "../net/socket.js";
import { note, notes } from "./notes.js";

/** @typedef {import("./pane.js").Pane} Pane */

const SPECTATOR = "Spectator";
const NAMES = ["Ada", "Bo", "Cleo", "Dan", "Eun", "Finn", "Gia", "Hana"];

/** @param {number} seat */
const nameOf = (seat) => NAMES[seat] ?? `Seat ${seat}`;

/** A guest of its own for each frame. No cookie is taken, since all frames would share it. @param {string} name */
async function tokenOf(name) {
  if (notes.tokens[name]) return notes.tokens[name];
  const response = await fetch("api/guest", {
    method: "POST",
    credentials: "omit",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name }),
  });
  const { token, error } = await response.json();
  if (error) throw error;
  note({ tokens: { ...notes.tokens, [name]: token } });
  return token;
}

/** @param {Pane} pane @param {string} code @param {number | null} seat */
async function seatIn(pane, code, seat) {
  const token = await tokenOf(seat === null ? SPECTATOR : nameOf(seat));
  await pane.enter({ code, token, spectate: seat === null });
}

/** Takes the same seats again, after a reload. @param {Pane[]} panes @param {Pane} spectator */
export function rejoin(panes, spectator) {
  const people = panes.map((pane, seat) => notes.seats[seat] || seatIn(pane, notes.room, seat));
  return Promise.all([...people, seatIn(spectator, notes.room, null)]);
}

/**
 * Each match has a new room, which the spectator hosts. Seats go by the order of arrival.
 * @param {import("../games/types.js").GameEntry} game
 * @param {import("../net/types.js").Options} options
 * @param {Pane[]} panes
 * @param {Pane} spectator
 */
export async function startMatch(game, options, panes, spectator) {
  const levels = notes.seats;
  const token = await tokenOf(SPECTATOR);
  let code = "";
  /** @type {Socket} */
  const host = await new Promise((resolve, reject) => {
    const socket = new Socket({
      open: () => resolve(socket),
      message(message) {
        if (message.type === "room") code = message.room.code;
        if (message.type === "void") spectator.overhear(message);
      },
      down() {
        socket.close();
        reject({ code: "offline" });
      },
    });
  });
  /** @param {import("../net/types.js").Message} message */
  const ask = (message) => orThrow(host.request(message));
  const before = notes.room;
  note({ room: "" });
  await Promise.all([...panes, spectator].map((pane) => pane.leave()));
  try {
    await ask({ type: "hello", token });
    if (before) {
      // Its bots would play on, and print. It may be gone already.
      await host.request({ type: "join", room: before, spectate: true });
      await host.request({ type: "close_room" });
    }
    await ask({ type: "create", game: game.id, options, private: true });
    await ask({ type: "stand" });
    for (const [seat, level] of levels.entries()) {
      if (level) await ask({ type: "add_bot", level });
      else await seatIn(panes[seat], code, seat);
    }
    note({ room: code, edition: game.edition });
    await ask({ type: "start" });
  } finally {
    host.close();
    if (notes.room) await seatIn(spectator, code, null);
  }
}
