// The five pages about players and their results. Each loads when it is first visited.
import { loadStyles } from "../ui/styles.js";
import "./errors.js";
import { keepPlace } from "./place.js";

/** @type {Record<string, () => Promise<{mount: import("../screens/types.js").Mount}>>} */
const PAGES = {
  account: () => import("./me/index.js"),
  leaderboards: () => import("./leaderboards/index.js"),
  profile: () => import("./profile/index.js"),
  replay: () => import("./replay/index.js"),
  admin: () => import("./admin/index.js"),
};

/** Long pages that a reader leaves by a link, and comes back to. Their `mount` waits for their lists. */
const LISTS = ["leaderboards", "profile", "admin"];

/** @type {import("../screens/types.js").Mount} */
export async function mount(container, params) {
  const name = String(params.get("page"));
  const [page] = await Promise.all([
    PAGES[name](),
    loadStyles(new URL("./account.css", import.meta.url), "account"),
  ]);
  if (!container.isConnected) return;
  const screen = await page.mount(container, params);
  return LISTS.includes(name) && container.isConnected ? keepPlace(container) : screen;
}
