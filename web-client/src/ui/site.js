// The site's name, logo and address, which the server writes into the page.

/** @param {string} name */
const stated = (name) =>
  globalThis.document?.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? "";

export const SITE_NAME = stated("application-name") || "Nolpan";

export const HAS_OWN_NAME = SITE_NAME !== "Nolpan";

/** Its address; "" if the host has given none. */
export const OWN_LOGO = stated("logo");

/** The home page's address for friends; "" if the host has given none. */
export const PUBLIC_URL = stated("public-url");

/** The letters by which a balancer can choose one of a cluster's nodes; "" on a single server. */
export const NEAR_LETTERS = stated("near");

/** A link to pass on. @param {string} query Such as `?room=K7QX2M`, or "" for home. */
export const shareUrl = (query) => new URL(`./${query}`, PUBLIC_URL || location.href).href;
