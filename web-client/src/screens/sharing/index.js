// What is passed on to friends: a link that works for them, and its QR code.
import qrcode from "../../../vendor/qrcode.js";
import { api } from "../../net/api.js";
import { copyText } from "../../ui/clipboard.js";
import { button, iconButton } from "../../ui/controls.js";
import { h, svg } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { PUBLIC_URL, shareUrl } from "../../ui/site.js";
import { loadStyles } from "../../ui/styles.js";

await loadStyles(new URL("../../../styles/invite.css", import.meta.url));

addStrings({
  "invite.link": ["Invite link", "초대 링크"],
  "invite.link.watch": ["Link to watch", "관전 링크"],
  "invite.link.watch.about": ["takes no seat", "자리를 차지하지 않아요"],
  "invite.copy.watch": ["Copy the link to watch", "관전 링크 복사"],
  "invite.share.watch": ["Share the link to watch", "관전 링크 공유"],
  "invite.copy": ["Copy", "복사"],
  "invite.share": ["Share", "공유"],
  "invite.copied": ["Link copied.", "링크를 복사했어요."],
  "invite.selected": [
    "The browser would not copy it. The link is selected: copy it from there.",
    "브라우저가 복사를 막았어요. 선택된 링크를 직접 복사해 주세요.",
  ],
  "invite.qr": ["QR code of the link", "초대 링크 QR 코드"],
  "invite.local": [
    "This address works on this computer only. For other devices, open the network address that the server printed, or give them the code.",
    "이 주소는 이 컴퓨터에서만 열려요. 다른 기기에는 서버가 출력한 네트워크 주소와 방 코드를 알려 주세요.",
  ],
});

const QUIET_ZONE = 4;

/** @param {string} text */
export function qrCode(text) {
  const code = qrcode(0, "M");
  code.addData(text);
  code.make();
  const size = code.getModuleCount();
  let d = "";
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) if (code.isDark(y, x)) d += `M${x} ${y}h1v1h-1z`;
  }
  const side = size + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "invite-qr", viewBox, role: "img", "aria-label": t("invite.qr") };
  return svg("svg", attributes, svg("path", { d }));
}

/** @param {string} url @param {boolean} toWatch */
export function linkRow(url, toWatch) {
  const suffix = toWatch ? ".watch" : "";
  const label = t(`invite.link${suffix}`);
  const input = h("input", { value: url, readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const status = h("p", { class: "invite-status", role: "status" });
  const copy = async () => {
    const copied = await copyText(url);
    status.textContent = t(copied ? "invite.copied" : "invite.selected");
    status.classList.toggle("problem", !copied);
    if (!copied) input.focus();
  };
  // Sharing rejects when the person closes the sheet.
  const share = () => navigator.share({ url }).catch(() => {});
  const row = h(
    "div",
    { class: toWatch ? "row invite-watch" : "row invite-link" },
    input,
    button(t("invite.copy"), {
      icon: "copy",
      kind: toWatch ? "" : "primary",
      "aria-label": t(`invite.copy${suffix}`),
      autofocus: !toWatch,
      onclick: copy,
    }),
    "share" in navigator && iconButton("send", t(`invite.share${suffix}`), { onclick: share }),
  );
  const about = toWatch && ` · ${t("invite.link.watch.about")}`;
  return h(
    "div",
    { class: "invite-way" },
    h("small", null, h("b", null, label), about),
    row,
    status,
  );
}

/**
 * A link to `localhost` is of no use to a friend, so the server's address on its network stands in.
 * @param {string} query
 */
export async function linkForFriends(query) {
  const url = shareUrl(query);
  const isLocal =
    !PUBLIC_URL && /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  const config = isLocal ? await api("GET", "config").catch(() => null) : null;
  if (!config?.lan_origin) return { url, isLocal };
  return { url: url.replace(location.origin, config.lan_origin), isLocal: false };
}
