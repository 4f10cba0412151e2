// The lasting page of an event that is over.

import { api } from "../../net/api.js";
import { button, placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { eventHead } from "./head.js";
import { Pager } from "./pager.js";
import { rankTag } from "./rank.js";
import { card } from "./redraw.js";
import { knownGame, roundLabel } from "./rounds.js";
import { isOwn, StandingsTable } from "./standings.js";
import { momentText } from "./time.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Table} Table */
/** @typedef {(id: string) => import("../../ui/names.js").Named} PersonOf */

addStrings({
  "event.csv": ["Download CSV", "CSV 내려받기"],
  "event.podium": ["Podium", "시상대"],
  "event.total": ["{n} {n|point|points}", "{n}점"],
  "event.final": [
    "You finished #{rank} of {all}, with {n} {n|point|points}.",
    "{all}명 중 {rank}위, {n}점으로 마쳤어요.",
  ],
  "event.replay": ["Replay", "리플레이"],
  "event.unplayed": ["No result", "결과 없음"],
  "event.bots": ["with {n} {n|bot|bots}", "봇 {n}명과 함께"],
  "event.removed.player": ["A player who has left", "떠난 플레이어"],
  "event.nobody": ["Nobody scored.", "점수를 얻은 사람이 없었어요."],
});

const TABLES_A_PAGE = 12;
const MOST_ON_A_STEP = 3;

/** Equals share a step. @param {GameEvent} event */
function podium({ standings }) {
  const steps = [1, 2, 3].map((rank) => {
    const people = standings.filter((standing) => standing.rank === rank && standing.points > 0);
    if (people.length === 0) return null;
    const rest = people.length - MOST_ON_A_STEP;
    const total = h("small", null, t("event.total", { n: people[0].points }));
    return h(
      "li",
      { "data-rank": rank },
      rank === 1 && icon("crown"),
      people.slice(0, MOST_ON_A_STEP).map(({ player }) => nameTag(player)),
      rest > 0 && h("small", null, t("event.arrived.more", { n: rest })),
      h("div", null, h("b", null, rank), total),
    );
  });
  return h("ol", { class: "event-podium", "aria-label": t("event.podium") }, steps);
}

/** @param {Table} table @param {import("./types.js").Round} round @param {PersonOf} personOf */
function tableResult({ number, match, results, bots, players }, round, personOf) {
  const label = t("event.table", { n: number });
  /** @param {import("./types.js").TableResult} result */
  const outcome = (result) => {
    if (result.absent) return t("event.absent");
    return (
      result.score !== null &&
      (knownGame(round.game)?.formatBareScore?.(result, round.options) ?? result.score)
    );
  };
  const rows = [...(results ?? [])]
    .sort((a, b) => a.rank - b.rank)
    .map((result) =>
      h(
        "li",
        { "aria-current": isOwn(result.player) || null },
        rankTag(result.rank, result.points),
        nameTag(personOf(result.player)),
        h("small", null, outcome(result)),
        h("b", null, `+${result.points}`),
      ),
    );
  const query = { page: "replay", match: match ?? "", player: players.find(isOwn) ?? "" };
  const replay = button(t("event.replay"), {
    icon: "play",
    kind: "small",
    href: `?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`,
    "aria-label": `${t("event.replay")}: ${label}`,
    "data-key": "replay",
  });
  const company = bots > 0 && h("small", null, ` ${t("event.bots", { n: bots })}`);
  const head = [
    h("h3", null, label, company),
    match ? replay : h("small", null, t("event.unplayed")),
  ];
  return h(
    "li",
    null,
    h("div", { class: "event-card-head" }, head),
    h("ol", { class: "event-list event-ranking" }, rows),
  );
}

/** One's own table comes first. @param {Table[]} tables @param {import("./types.js").Round} round @param {PersonOf} personOf */
function tableResults(tables, round, personOf) {
  /** @param {Table} table */
  const place = ({ players, results, number }) =>
    players.some(isOwn) ? 0 : round.solo ? (results?.[0]?.rank ?? tables.length) : number;
  const ordered = [...tables].sort((a, b) => place(a) - place(b));
  const list = h("ul", { class: "event-results" });
  const draw = () => {
    const shown = pager.cut(ordered, ({ players }) => players.map((id) => personOf(id).name));
    fill(
      list,
      shown.map((table) => tableResult(table, round, personOf)),
    );
  };
  const pager = new Pager(TABLES_A_PAGE, draw);
  draw();
  return [pager.search, list, pager.element];
}

/** Its tables are fetched when it is first opened. @param {GameEvent} event @param {number} n @param {PersonOf} personOf */
function roundResults({ code, rounds }, n, personOf) {
  const body = h("div", { class: "stack" });
  const load = async () => {
    fill(body, placeholder("loading", t("loading")));
    try {
      const { tables } = await api("GET", `events/${code}/round?number=${n}`);
      fill(body, tableResults(tables, rounds[n - 1], personOf));
    } catch (error) {
      const retry = button(t("refusal.retry"), { onclick: load });
      fill(body, placeholder("planet", errorText(error), retry));
    }
  };
  const label = [roundLabel(rounds[n - 1], n), icon("down")];
  // Back from a replay, the round is open again.
  const open = history.state?.rounds?.includes(n);
  const ontoggle = () => {
    if (!details.isConnected) return;
    const others = (history.state?.rounds ?? []).filter((/** @type {number} */ any) => any !== n);
    history.replaceState({ rounds: details.open ? [...others, n] : others }, "");
    if (!body.firstChild) load();
  };
  const summary = h("summary", { "data-key": `round-${n}` }, label);
  const details = h("details", { open, ontoggle }, summary, body);
  return details;
}

/** @param {GameEvent} event */
export function afterwards(event) {
  const { code, phase, round, standings, ended_at: endedAt } = event;
  const people = new Map(standings.map(({ player }) => [player.id, player]));
  /** @type {PersonOf} */
  const personOf = (id) => people.get(id) ?? { name: t("event.removed.player") };
  const csv = button(t("event.csv"), {
    icon: "download",
    href: `api/events/${code}?format=spreadsheet`,
    download: true,
    "data-key": "csv",
  });
  const own = standings.find(({ player }) => isOwn(player.id));
  const all = standings.length;
  const final = own && t("event.final", { rank: own.rank, all, n: own.points });
  const rounds = Array.from({ length: round }, (_, i) => roundResults(event, i + 1, personOf));
  const when = endedAt ? momentText(endedAt) : undefined;
  return h(
    "div",
    { class: "page event", "data-code": code, "data-phase": phase, "data-round": round },
    h("header", { class: "event-head" }, eventHead(event, all, [csv], when)),
    standings[0]?.points > 0 ? podium(event) : h("p", { class: "dim" }, t("event.nobody")),
    final && h("p", { class: "event-final", "data-key": "final" }, final),
    h(
      "div",
      { class: "event-columns" },
      all > 0 &&
        card("all", h("h2", null, t("event.standings")), new StandingsTable(event).element),
      card("history", h("h2", null, t("event.rounds")), h("div", null, rounds)),
    ),
  );
}
