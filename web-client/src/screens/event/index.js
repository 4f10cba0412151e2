// An event's page, and the form that sets one up.
import { loadStyles } from "../../ui/styles.js";
import { readRoomCode } from "../room-code.js";
import { openEvent } from "./page.js";
import { setUp } from "./setup.js";
import "./strings.js";

/** @type {import("../types.js").Mount} */
export async function mount(container, params) {
  await loadStyles(new URL("./event.css", import.meta.url), "event");
  if (params.get("page") === "events") return setUp(container);
  return openEvent(container, readRoomCode(params.get("event") ?? ""));
}
