// No stylesheet reaches a screen that is not its own.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/server.js";
import { inRoom, sharedStage } from "./shell.js";

const stage = sharedStage();
const PREFIXES = {
  minesweeper: "mines",
  auction: "auction",
  snake: "snake",
  pingpong: "pingpong",
  dropin: "dropin",
};

function sheetsUnder(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true });
  return paths
    .filter((path) => path.endsWith(".css"))
    .map((path) => ({ path, text: readFileSync(join(ROOT, folder, path), "utf8") }));
}

/** In the page: the rules in force. */
function rulesInForce() {
  return [...document.styleSheets, ...document.adoptedStyleSheets]
    .filter((sheet) => !sheet.disabled)
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
}

/** In the page: a sheet's selectors, one by one, and its animations' names as classes. */
function selectorsOf(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const within = (rules) =>
    [...rules].flatMap((rule) => {
      if (rule instanceof CSSKeyframesRule) return `.${rule.name}`;
      if (!rule.selectorText) return within(rule.cssRules ?? []);
      return rule.selectorText.split(/,(?![^(]*\))/);
    });
  return within(sheet.cssRules);
}

test("a room has the same rules after a visit to every other screen", async (t) => {
  const page = await stage.open(t, "?play=minesweeper");
  const { code } = await inRoom(page);
  const before = await page.evaluate(rulesInForce);
  const visit = async (query, selector) => {
    await page.evaluate((href) => {
      document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
    }, query);
    await page.locator(selector).first().waitFor();
    return page.evaluate(rulesInForce);
  };
  const others = [
    await visit("?page=leaderboards", 'h1:text("Leaderboards")'),
    await visit("?page=lobby", ".lobby"),
    await visit("./", ".home"),
  ];
  const after = await visit(`?room=${code}`, ".stage-view");

  const roomRules = before.filter((rule) => rule.startsWith(".room"));
  assert.ok(roomRules.length > 0);
  for (const rules of others) {
    const own = rules.filter((rule) => !before.includes(rule));
    assert.ok(own.length > 0);
    assert.deepEqual(
      own.filter((rule) => after.includes(rule)),
      [],
    );
    assert.ok(!roomRules.every((rule) => rules.includes(rule)));
  }
});

test("a game's sheets, which stay on, name the game in every selector", async (t) => {
  const page = await stage.open(t, null);
  const sheets = sheetsUnder("web-client/src/games");
  assert.ok(sheets.length >= Object.keys(PREFIXES).length);
  for (const { path, text } of sheets) {
    const selectors = await page.evaluate(selectorsOf, text);
    const strays = selectors.filter((one) => !one.includes(`.${PREFIXES[path.split("/")[0]]}`));
    assert.deepEqual(strays, [], path);
  }
});

test("user-select always has the prefixed twin that WebKit needs", () => {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const lacking = sheetsUnder("web-client").filter(
    ({ text }) => count(text, /\suser-select:/g) !== count(text, /-webkit-user-select:/g),
  );
  assert.deepEqual(
    lacking.map(({ path }) => path),
    [],
  );
});
