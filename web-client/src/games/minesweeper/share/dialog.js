// Passing a finished board on, as a link or a file.
import { button, field } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { shareUrl } from "../../../ui/site.js";
import { copyOrShow } from "./copy.js";
import { safeStart, writeBoardCode } from "./layout.js";
import { writeMbf } from "./mbf.js";

addStrings({
  "mines.share.title": ["Share this board", "이 판 공유하기"],
  "mines.share.link": ["Link", "링크"],
  "mines.share.about": [
    "Whoever opens it plays these very mines, unranked.",
    "링크를 열면 똑같은 판을 풀어요. 순위에는 오르지 않아요.",
  ],
  "mines.share.copy": ["Copy link", "링크 복사"],
  "mines.share.file": ["Export MBF", "MBF 내보내기"],
});

/** @param {import("./layout.js").Layout & {start: number[] | null}} board */
export function openShare(board) {
  const { width, height, layout } = board;
  const start = safeStart(board);
  const query = `?play=minesweeper${start ? `&start=${start.join("-")}` : ""}`;
  const link = shareUrl(`${query}&board=${writeBoardCode(board)}`);
  const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
  const href = URL.createObjectURL(
    new Blob([writeMbf(board)], { type: "application/octet-stream" }),
  );
  const download = `nolpan-${width}x${height}-${layout.length}.mbf`;
  const dialog = openDialog(
    t("mines.share.title"),
    field(t("mines.share.link"), input, t("mines.share.about")),
    h(
      "div",
      { class: "row" },
      button(t("mines.share.copy"), {
        icon: "copy",
        kind: "primary",
        onclick: () => copyOrShow(link),
      }),
      button(t("mines.share.file"), { icon: "download", href, download }),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}
