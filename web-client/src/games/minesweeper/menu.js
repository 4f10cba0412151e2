// Every way to play, each one click away.
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons, icon } from "../../ui/icons.js";
import { navigate } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { levelOf } from "./options.js";
import { about } from "./rules.js";

/** @typedef {import("./view.js").MinesweeperView} View */

addIcons({
  daily: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4M12 15h.01",
  duel: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
});
addStrings({
  "mines.menu.title": ["Ways to play", "플레이 방식"],
  "mines.menu.alone": [
    "Race and Duel find you a rival or offer a bot. Co-op brings a bot; Invite adds friends.",
    "레이스와 대결은 상대를 찾아 주고, 없으면 봇과 할 수 있어요. 협동은 봇과 시작하고 초대로 친구를 불러요.",
  ],
  "mines.menu.guest": ["The host chooses what this room plays.", "이 방의 게임은 방장이 정해요."],
  "mines.menu.finish": ["Finish this match first.", "이번 게임을 먼저 끝내세요."],
  "mines.menu.custom": ["Custom board…", "직접 설정…"],
  "mines.menu.import": ["Import a board or replay…", "판이나 리플레이 가져오기…"],
});

/**
 * Strangers meet only if they ask for the same board. A Beginner race is half won by its opening.
 * @type {Record<string, string>}
 */
const QUICK = { race: "mode=race&level=intermediate", duel: "mode=duel" };

/** @param {View} view */
const isAlone = (view) => view.room.players.filter(({ bot }) => !bot).length === 1;

/** @param {View} view @returns {[name: string, icon: string, start: () => unknown][]} */
function waysToPlay(view) {
  const alone = isAlone(view);
  const level = levelOf(view.model.state) ?? "intermediate";
  /** Bots left in the room would rule out a game for one. @param {Record<string, any>} options */
  const playSolo = (options) => {
    if (view.room.players.length === 1) view.play(options);
    else navigate(`?play=minesweeper&${new URLSearchParams(options)}`);
  };
  const coop = async () => {
    const lonely = view.room.players.length === 1;
    if ((await view.play({ mode: "coop", level })) && lonely) view.host.send({ type: "add_bot" });
  };
  /** @param {Record<string, any>} options */
  const compete = (options) =>
    alone ? navigate(`?quick=minesweeper&${QUICK[options.mode]}`) : view.play(options);
  const noGuess = { level, no_guess: true };
  return [
    ["solo", "user", () => playSolo({ level })],
    [
      "no_guess",
      "hint",
      () => (alone ? playSolo(noGuess) : view.play({ mode: "coop", ...noGuess })),
    ],
    ["daily", "daily", () => navigate("?play=minesweeper&daily=1")],
    ["coop", "users", coop],
    ["race", "bolt", () => compete({ mode: "race", level })],
    ["duel", "duel", () => compete({ mode: "duel" })],
  ];
}

/** @param {View} view @param {() => void} close */
function importer(view, close) {
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const loaded = await import("./share/import.js").catch(() => null);
    const board = (await loaded?.importBoard(file)) ?? t("error.offline");
    input.value = "";
    if (typeof board === "string") return problem.replaceChildren(`${file.name}: ${board}`);
    close();
    view.play({ mode: view.room.players.length > 1 ? "coop" : "solo", ...board });
  });
  const onclick = () => input.click();
  const pick = button(t("mines.menu.import"), {
    icon: "upload",
    onclick,
    disabled: !view.maySetUp,
  });
  return { pick, rest: [input, problem] };
}

/** @param {View} view @param {() => void} openCustom */
export async function openMenu(view, openCustom) {
  await loadStyles(new URL("./dialogs.css", import.meta.url));
  /** @param {() => unknown} action */
  const closing = (action) => () => {
    dialog.close();
    action();
  };
  const disabled = !view.maySetUp;
  const cards = waysToPlay(view).map(([name, picture, start]) =>
    h(
      "button",
      {
        type: "button",
        "data-way": name,
        onclick: closing(start),
        disabled: disabled && name !== "daily",
      },
      h("b", null, icon(picture), t(`mines.${name}`)),
      h("small", null, about(name)),
    ),
  );
  const remark = disabled ? (view.host.isHost() ? "finish" : "guest") : isAlone(view) && "alone";
  const onclick = closing(openCustom);
  const custom = button(t("mines.menu.custom"), { icon: "settings", onclick, disabled });
  const { pick, rest } = importer(view, () => dialog.close());
  const dialog = openDialog(
    t("mines.menu.title"),
    h("div", { class: "mines-ways" }, cards),
    remark && h("small", null, t(`mines.menu.${remark}`)),
    h("div", { class: "row" }, custom, pick),
    rest,
  );
}
