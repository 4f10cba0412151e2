// Makes, lists and revokes invites.
import { api } from "../../net/api.js";
import { button, field, placeholder } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { bareName } from "../../ui/names.js";
import { formatDate, formatMoment, query } from "../format.js";
import { revokeInvite } from "../moderation.js";
import { section } from "../parts.js";
import { entry, reloadable } from "./lists.js";
import { showSecret } from "./secret.js";

/** @typedef {{public_url?: string | null, lan_origin?: string | null, now: number}} Config */
/**
 * @typedef {object} Invite
 * @property {string} id
 * @property {string | null} note
 * @property {number} uses
 * @property {number} used
 * @property {import("../types.js").Player | null} maker
 * @property {number} created_at
 * @property {number | null} expires_at
 */

addStrings({
  "admin.invites": ["Invites", "가입 초대"],
  "admin.invites.none": ["No invite is open.", "쓸 수 있는 초대가 없어요."],
  "admin.invites.new": ["New invite", "새 초대"],
  "admin.invites.make": ["Make the link", "링크 만들기"],
  "admin.invites.unnamed": ["Invite of {date}", "{date}에 만든 초대"],
  "admin.invites.used": ["{used} of {uses} used", "{uses}명 중 {used}명 가입"],
  "admin.invites.until": ["Until {date}", "{date}까지"],
  "admin.invites.endless": ["No end date", "기한 없음"],
  "admin.invites.by": ["By {name}", "만든 사람: {name}"],
  "admin.invites.by_command": ["By the command line", "명령줄에서 만듦"],
  "admin.invites.days": ["{n} {n|day|days}", "{n}일"],
  "admin.invites.note.about": [
    "Such as whom it is for. Only admins see it.",
    "누구에게 줄 초대인지 적어 두세요. 관리자만 볼 수 있어요.",
  ],
  "admin.invites.ready": ["Your invite link", "초대 링크"],
  "admin.invites.ready.about": [
    "{n} {n|person|people} can sign up with this link. Whoever has it can use it, so send it privately.",
    "이 링크로 {n}명이 가입할 수 있어요. 링크만 있으면 누구나 쓸 수 있으니 따로 보내 주세요.",
  ],
  "field.uses": ["How many people", "인원"],
  "field.days": ["Valid for", "유효 기간"],
  "field.note": ["Note (optional)", "메모 (선택)"],
  "error.too_many_invites": [
    "Too many invites are open. Revoke some first.",
    "열려 있는 초대가 너무 많아요. 먼저 몇 개를 취소해 주세요.",
  ],
});

const MOST_USES = 1000;
const DAYS = [1, 7, 30, 365];
const USUAL_DAYS = 7;

/**
 * Without `public-url`, this page's own address is known to work, which the server's guess is not.
 * On the server's own machine, its address on the network stands in.
 * @param {string} invite @param {Config} config
 */
function linkFor(invite, { public_url: home, lan_origin: lan }) {
  return new URL(query({ invite }), home ?? (lan ?? location.origin) + location.pathname).href;
}

/** @param {Config} config @param {() => unknown} onChange */
function askForInvite(config, onChange) {
  const bounds = { min: 1, max: MOST_USES, required: true };
  const uses = h("input", { name: "uses", type: "number", value: 1, autofocus: true, ...bounds });
  const days = h(
    "select",
    { name: "days" },
    DAYS.map((n) =>
      h("option", { value: n, selected: n === USUAL_DAYS }, t("admin.invites.days", { n })),
    ),
    h("option", { value: "" }, t("admin.invites.endless")),
  );
  const note = h("input", { name: "note", autocomplete: "off" });
  const make = async () => {
    const terms = { uses: uses.valueAsNumber, days: Number(days.value) || undefined };
    const made = await api("POST", "admin/invites", { ...terms, note: note.value });
    dialog.close();
    onChange();
    showSecret({
      title: t("admin.invites.ready"),
      about: t("admin.invites.ready.about", { n: made.uses }),
      secret: linkFor(made.invite, config),
      isLink: true,
    });
  };
  const dialog = openForm(
    t("admin.invites.new"),
    t("admin.invites.make"),
    make,
    h("div", { class: "row" }, field(t("field.uses"), uses), field(t("field.days"), days)),
    field(t("field.note"), note, t("admin.invites.note.about")),
  );
}

/** @param {Invite} invite @param {() => unknown} onChange */
function inviteEntry({ id, note, uses, used, maker, created_at, expires_at }, onChange) {
  const title = note ?? t("admin.invites.unnamed", { date: formatDate(created_at) });
  const details = [
    t("admin.invites.used", { used, uses }),
    expires_at
      ? t("admin.invites.until", { date: formatMoment(expires_at) })
      : t("admin.invites.endless"),
    maker ? t("admin.invites.by", { name: bareName(maker) }) : t("admin.invites.by_command"),
    id,
  ];
  const revoke = button(t("admin.revoke"), {
    kind: "small danger",
    "data-key": `revoke-${id}`,
    onclick: () => revokeInvite(id, title).then(onChange),
  });
  return entry(h("bdi", null, title), details, revoke);
}

/** @param {Config} config @param {() => unknown} onChange */
export function invitesSection(config, onChange) {
  const { element: list, reload } = reloadable(async () => {
    /** @type {{invites: Invite[]}} */
    const { invites } = await api("GET", "admin/invites/open");
    if (invites.length === 0) return placeholder("invite", t("admin.invites.none"));
    const entries = invites.map((invite) => inviteEntry(invite, onChange));
    return h("ul", { class: "admin-list admin-invites" }, entries);
  });
  const element = section(t("admin.invites"), list);
  const make = button(t("admin.invites.new"), {
    icon: "plus",
    kind: "primary",
    "data-key": "new-invite",
    onclick: () => askForInvite(config, onChange),
  });
  element.prepend(h("div", { class: "account-head" }, element.querySelector("h2"), make));
  return { element, reload };
}
