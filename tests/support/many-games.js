// A host's folder of small games, whose titles, pitches, colours and icons are as odd as authors' are.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./server.js";

const STAR = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <path fill="red" d="M12 2l3 7h7l-6 5 2 8-6-5-6 5 2-8-6-5h7z"/></svg>`;

export const ODD_GAMES = {
  bare: {},
  "dark-room": { card: 'title = "Dark Room", color = "#000033",', files: { "icon.svg": STAR } },
  logo: { card: 'title = "<b>{site}</b> & co", pitch = "<img src=x> {n}",' },
  long: {
    card: `title = { en = "The Extraordinarily Long Game of Wits",
      ko = "아주아주 길고 긴 이름을 가진 눈치 싸움 놀이" },
      pitch = "${"Outwit the others, one slow turn after another. ".repeat(2).trim()}",`,
  },
  solitaire: { card: 'title = "Solitaire", records = "highest", color = "#0af",', seats: 1 },
  yut: { card: 'title = "윷놀이", pitch = "도개걸윷모!",', seats: "{ min = 2, max = 4 }" },
};

/** The first to press wins. */
const rules = ({ card = "", seats = 2 }) => `return {
  ${card}
  seats = ${seats},
  setup = function() return {} end,
  moves = { press = { play = function(state, seat) state.winner = seat end } },
  view = function(state) return { winner = state.winner } end,
  result = function(state) return state.winner and { winner = state.winner,
    scores = ${seats === 1 ? "{ [0] = 7 }" : "nil"} } end,
}`;

/** A view that is one button with that label. */
export const viewSaying = (label) =>
  `export default ({ h, move }) => h("button", { onclick: () => move("press") }, "${label}");`;

/** Writes one game into `parent`, over any that is there. */
export function writeGame(parent, id, game) {
  const files = { "rules.lua": rules(game), "view.js": viewSaying("Press"), ...game.files };
  mkdirSync(join(parent, id), { recursive: true });
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(parent, id, name), content);
}

/** A folder of the odd games and `more` plain ones. With the six that ship, they are twelve. */
export function manyGames(t, more = 0) {
  const folder = temporaryFolder(t);
  for (const [id, game] of Object.entries(ODD_GAMES)) writeGame(folder, id, game);
  for (let n = 1; n <= more; n++) writeGame(folder, `zone${n}`, { card: `title = "Zone ${n}",` });
  return folder;
}
