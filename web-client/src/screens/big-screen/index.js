// An event on a projector: `?event=CODE&screen=1`.
import { api } from "../../net/api.js";
import { fill, h } from "../../ui/dom.js";

/** @type {import("../types.js").Mount} */
export async function mount(container, params) {
  const event = await api("GET", `events/${encodeURIComponent(params.get("event") ?? "")}`);
  fill(container, h("h1", null, event.title));
}
