// The five pages about players and their results. Each loads when it is first visited.
import { loadStyles } from "../ui/styles.js";
import "./errors.js";

/** @type {Record<string, () => Promise<{mount: import("../screens/types.js").Mount}>>} */
const PAGES = {
  account: () => import("./me/index.js"),
  leaderboards: () => import("./leaderboards/index.js"),
  profile: () => import("./profile/index.js"),
  replay: () => import("./replay/index.js"),
  admin: () => import("./admin.js"),
};

/** @type {import("../screens/types.js").Mount} */
export async function mount(container, params) {
  const [page] = await Promise.all([
    PAGES[String(params.get("page"))](),
    loadStyles(new URL("./account.css", import.meta.url), "account"),
  ]);
  if (container.isConnected) return page.mount(container, params);
}
