// The JSON API.

/** A refusal by the server, or `offline`. `errorText` translates it. */
export class ApiError extends Error {
  /**
   * @param {import("./types.js").Refusal} refusal
   * @param {number} [status]
   */
  constructor({ code, message, field, limit }, status = 0) {
    super(message ?? code);
    this.code = code;
    this.field = field;
    this.limit = limit;
    this.status = status;
  }
}

const TIMEOUT_MS = 20_000;

let afterRefusedToken = () => {};

/** @param {() => void} listener The one who hears of each 401 that is about the cookie. */
export function onRefusedToken(listener) {
  afterRefusedToken = listener;
}

/**
 * `api("GET", "leaderboards/snake?limit=10")`. The cookie says who is asking.
 * @param {string} method
 * @param {string} path Under `api/`.
 * @param {unknown} [body]
 * @returns {Promise<any>} The answer; null if it has no body.
 */
export async function api(method, path, body) {
  const response = await fetch(`api/${path}`, {
    method,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body !== undefined && {
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    }),
  }).catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (["bad_token", "members_only"].includes(answer?.error?.code)) afterRefusedToken();
  // What is not JSON came from a proxy whose server is down.
  throw new ApiError(answer?.error ?? { code: "offline" }, response?.status);
}
