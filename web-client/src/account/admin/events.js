// Every event of the server, newest first, for an admin to end or delete.
import { api } from "../../net/api.js";
import { button, placeholder } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { bareName } from "../../ui/names.js";
import { toastError } from "../../ui/toast.js";
import { formatMoment, query } from "../format.js";
import { entry, pagedList } from "./lists.js";

/** @typedef {Pick<import("../../screens/event/types.js").GameEvent, "code" | "title" | "phase" | "organiser" | "created_at"> & {players: number}} Listed */

addStrings({
  "admin.events": ["Events", "이벤트"],
  "admin.events.none": ["Nobody has hosted an event.", "열린 이벤트가 없어요."],
  "admin.events.players": ["{n} {n|player|players}", "{n}명"],
  "admin.events.end": ["End", "종료"],
  "admin.events.end.about": [
    "Its tables stop, and its standings become final. One that has not begun is deleted.",
    "테이블이 멈추고 지금 순위가 최종 순위가 돼요. 시작 전인 이벤트는 삭제돼요.",
  ],
  "admin.events.delete": ["Delete", "삭제"],
  "admin.events.delete.about": [
    "Its page and standings are deleted for everyone. Its matches stay.",
    "이벤트 페이지와 순위가 모두에게서 삭제돼요. 게임 기록은 남아요.",
  ],
  "admin.act.end_event": ["Ended the event {what}", "{what} 이벤트 종료"],
  "admin.act.delete_event": ["Deleted the event {what}", "{what} 이벤트 삭제"],
});

/** @param {() => unknown} onChange */
export function eventList(onChange) {
  /** @param {Listed} event @param {"end" | "delete"} action */
  const tool = ({ code, title }, action) => {
    const label = t(`admin.events.${action}`);
    const onclick = async () => {
      if (!(await confirmDialog(title, t(`admin.events.${action}.about`), label))) return;
      await api("POST", `admin/events/${code}/${action}`, {}).catch(toastError);
      await onChange();
    };
    return button(label, { kind: "small danger", "data-key": `${action}-${code}`, onclick });
  };
  /** @param {Listed} event */
  const eventEntry = (event) => {
    const { code, title, phase, organiser, players: n, created_at: at } = event;
    return entry(
      h("a", { href: query({ event: code }) }, h("bdi", null, title)),
      [code, bareName(organiser), t("admin.events.players", { n }), formatMoment(at)],
      phase !== "over" && tool(event, "end"),
      tool(event, "delete"),
    );
  };
  return pagedList({
    name: "events",
    route: "admin/events",
    entries: ({ events }) => events.map(eventEntry),
    empty: () => placeholder("trophy", t("admin.events.none")),
  });
}
