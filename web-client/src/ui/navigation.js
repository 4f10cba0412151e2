// Routes are query strings on the one page. A plain `<a href="?page=lobby">` needs none of this.
import { SITE_NAME } from "./site.js";

/**
 * Shows another screen.
 * @param {string} href Such as `?page=lobby`, or `./` for home.
 * @param {{replace?: boolean, state?: unknown}} [options]
 */
export function navigate(href, { replace = false, state = null } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", href);
  dispatchEvent(new Event("nolpan:navigate"));
}

/** @param {string} [title] What the tab says before the site's name. */
export function setTitle(title) {
  document.title = title ? `${title} · ${SITE_NAME}` : SITE_NAME;
}
