// The scenes of the games written in C, each from the `picture.js` in its folder, and the site's.
import { existsSync, readdirSync } from "node:fs";

const GAMES = new URL("../../server/games/", import.meta.url);
const CORNERS = ["235 -115", "-240 -135", "-235 135", "240 135"];

/** @returns {Promise<Record<string, string>>} By the name of their picture. */
export async function gatherScenes() {
  const files = readdirSync(GAMES)
    .sort()
    .map((folder) => new URL(`${folder}/picture.js`, GAMES))
    .filter((file) => existsSync(file));
  /** @type {Record<string, string>[]} A game's own comes first. */
  const games = await Promise.all(files.map(async ({ href }) => (await import(href)).default));
  const site = games
    .slice(0, CORNERS.length)
    .map((scenes) => Object.values(scenes)[0])
    .map((scene, i) => `<g transform="translate(${CORNERS[i]}) scale(0.42)">${scene}</g>`);
  return Object.assign({ site: site.join("") }, ...games);
}
