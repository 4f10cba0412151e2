// Requests about an event. What comes of a change arrives as news.
import { api } from "../../net/api.js";
import { toastError } from "../../ui/toast.js";
import { numberNamesakes } from "./news.js";

/** @param {string} code @returns {Promise<import("./types.js").GameEvent>} */
export async function readEvent(code) {
  const event = await api("GET", `events/${code}`);
  numberNamesakes(event);
  return event;
}

/**
 * Its answer does not grow with the crowd.
 * @param {string} code
 * @param {string} action
 * @param {object} [body]
 */
export const send = (code, action, body) =>
  api("POST", `events/${code}/${action}`, { ...body, brief: true });

/** The same, but it shows a refusal, and says whether it worked. @type {(...all: Parameters<typeof send>) => Promise<boolean>} */
export const command = (...all) =>
  send(...all).then(
    () => true,
    (error) => Boolean(toastError(error)),
  );
