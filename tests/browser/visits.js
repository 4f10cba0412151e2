// A person's first visit to a link, a reload and a second visit, for the test and the benchmark.
import { connectPlayer } from "../support/client.js";

/** What is on the page once it can be played. With no WebGL, ping-pong says so at that moment. */
export const PLAYABLE = {
  minesweeper: ".mines[data-status]",
  snake: ".snake-board[data-head]",
  pingpong: ".pingpong:not(:has(.pingpong-cover)), .pingpong-cover[role=alert]",
  auction: ".auction-purse",
  waiting: ".waiting-main",
};

/** The query of an invite link to a match in play. */
export async function inviteTo(server, game, options = {}) {
  const host = await connectPlayer(server, "Mina");
  const code = await host.create(game, options);
  while (host.room.players.length < host.room.min_players) await host.ok({ type: "add_bot" });
  await host.start();
  return `?room=${code}`;
}

/** In the page: whether `selector` is there. An invitee takes the name that is offered, at once. */
export function lookFor(selector) {
  const form = document.querySelector(".gate form:not([data-sent])");
  form?.toggleAttribute("data-sent");
  form?.requestSubmit();
  return document.querySelector(selector) !== null;
}

/** The round trips from `go()`, a navigation, until `selector` is on the page. */
export async function countTrips(counter, page, selector, go) {
  let arrived = false;
  const going = go({ waitUntil: "commit" }).then(() => {
    arrived = true;
  });
  const counting = counter.count(() => arrived && page.evaluate(lookFor, selector));
  return (await Promise.all([counting, going]))[0];
}

/** `measure(go)` for each visit. The second has the first one's cookie and cache, but no connection. */
export async function threeVisits(page, url, hangUp, measure) {
  const first = await measure((options) => page.goto(url, options));
  const reload = await measure((options) => page.reload(options));
  await page.goto("about:blank");
  hangUp();
  const second = await measure((options) => page.goto(url, options));
  await page.goto("about:blank");
  return { first, second, reload };
}
