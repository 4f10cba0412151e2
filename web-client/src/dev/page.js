// The page of `nolpan game dev`. It polls the server for saves, and reloads itself after each: a
// browser has no other way to forget a module.
import { gameName, loadGame, loadGames, offeredGame } from "../games/registry.js";
import { watchClicks } from "../ui/clicks.js";
import { button, iconButton, placeholder } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import "../ui/errors.js";
import { language, setLanguage, t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import "../ui/notices.js";
import { isMuted, setMuted } from "../ui/sound.js";
import { loadStyles } from "../ui/styles.js";
import { note, notes } from "./notes.js";
import { Output } from "./output.js";
import "./strings.js";
import { Table } from "./table.js";

/**
 * @typedef {object} News
 * @property {string} run
 * @property {string} game "" until it has loaded once.
 * @property {number} revision
 * @property {string} fault
 * @property {{number: number, bad: boolean, text: string}[]} log
 */

const POLL_MS = 200;

/** @param {number} after @returns {Promise<News | null>} */
const askForNews = (after) =>
  fetch(`dev-news?after=${after}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** A line across the page, while there is something to say. */
function banner() {
  const element = h("div", { class: "dev-banner", role: "alert" });
  /** @param {string} [title] @param {string} [fault] */
  const show = (title = "", fault = "") => {
    if (element.textContent === title + fault) return;
    fill(element, title ? [h("b", null, title), h("code", null, fault)] : null);
  };
  return { element, show };
}

function siteButtons() {
  const other = language() === "ko" ? "en" : "ko";
  const picture = () => (isMuted() ? "muted" : "sound");
  const mute = iconButton(picture(), t("dev.mute"), { kind: "quiet", "aria-pressed": isMuted() });
  mute.addEventListener("click", () => {
    setMuted(!isMuted());
    mute.setAttribute("aria-pressed", String(isMuted()));
    fill(mute, icon(picture()));
  });
  const onclick = () => {
    setLanguage(other);
    location.reload();
  };
  return [
    mute,
    button(other === "ko" ? "한국어" : "English", { kind: "quiet", lang: other, onclick }),
    iconButton("home", t("dev.site"), { kind: "quiet", href: "./", target: "_blank" }),
  ];
}

/** @param {string} id @param {import("./table.js").TableListener} listener */
async function tableFor(id, listener) {
  const [client] = await Promise.all([loadGame(id), loadGames()]);
  const game = offeredGame(id);
  return game && new Table(game, client, listener);
}

/** @param {News} first */
async function show(first) {
  if (first.run !== notes.run) note({ run: first.run, tokens: {}, room: "", cleared: 0 });
  const output = new Output();
  const [ofServer, ofMatch] = [banner(), banner()];
  /** @param {string} text */
  const viewFault = (text) => output.add({ text, bad: true });
  // A save may overtake this, and the next news then reloads the page.
  const table =
    first.game &&
    (await tableFor(first.game, { fault: ofMatch.show, viewFault }).catch(console.warn));
  const name = first.game && gameName(first.game);
  document.title = [name, t("dev.title")].filter(Boolean).join(" · ");
  const bar = h(
    "div",
    { class: "dev-bar" },
    h("h1", null, name, h("span", { class: "badge" }, t("dev.title"))),
    h("div", { class: "row" }, table ? table.controls() : null),
    h("div", { class: "row end" }, siteButtons()),
  );
  const middle = table ? table.element : placeholder("planet", t("dev.mend"));
  const page = h(
    "div",
    { class: "dev" },
    bar,
    ofServer.element,
    ofMatch.element,
    middle,
    output.element,
  );
  fill(
    /** @type {HTMLElement} */ (document.getElementById("screen")),
    h("div", { class: "screen" }, page),
  );
  if (table) table.open();

  for (; ; await pause()) {
    const news = await askForNews(output.last);
    if (!news) {
      ofServer.show(t("dev.stopped"));
      continue;
    }
    if (news.run !== first.run || news.revision !== first.revision) return location.reload();
    ofServer.show(news.fault && t(news.game ? "dev.unsaved" : "dev.unloaded"), news.fault);
    for (const line of news.log) output.add(line);
  }
}

async function start() {
  document.documentElement.lang = language();
  document.getElementById("nav")?.remove();
  watchClicks();
  await loadStyles(new URL("./dev.css", import.meta.url));
  for (; ; await pause()) {
    const news = await askForNews(Number.MAX_SAFE_INTEGER);
    if (news) return show(news);
  }
}

start();
