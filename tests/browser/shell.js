// What the tests of the screens share: one browser and one server a file, and ways through a room.
import { after, before } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";

export function sharedStage() {
  const stage = {
    /** A new person at `query`, on the shared server unless `server` names another. */
    open: (t, query, { server = stage.server, ...options } = {}) =>
      openPage(t, stage.browser, query === null ? null : server.url + query, {
        reducedMotion: "reduce",
        ...options,
      }),
  };
  before(async () => {
    [stage.server, stage.browser] = await Promise.all([startServer(null), launchBrowser(null)]);
  });
  after(async () => {
    await stage.browser?.close();
    await stage.server?.stop();
  });
  return stage;
}

/** On a phone, a room's menu holds the controls that play does not need: opens it if need be. */
async function reach(page, control) {
  await control.first().waitFor({ state: "attached" });
  const shown = control.filter({ visible: true });
  const menu = page.locator('[data-key="all"]:visible');
  if ((await shown.count()) === 0 && (await menu.count()) > 0) await menu.click();
  return shown;
}

export async function press(page, name) {
  const control = page.getByRole("button", { name, exact: true, includeHidden: true });
  await (await reach(page, control)).click();
}

/** Clicks the control of that `data-key`, whatever the language. */
export async function pressKey(page, key) {
  await (await reach(page, page.locator(`[data-key="${key}"]`))).last().click();
}

/** Waits until the page is in a room in that phase, and gives the room's `data-` attributes. */
export async function inRoom(page, phase = "playing") {
  const shown = phase === "waiting" ? ".waiting-main" : ".stage-view";
  const room = page.locator(`.room[data-online="true"][data-phase="${phase}"]:has(${shown})`);
  await room.waitFor();
  return room.evaluate((element) => ({ ...element.dataset }));
}

/** Answers the invitee's question. */
export async function enterAs(page, name) {
  await page.locator(".gate input[name=name]").fill(name);
  await page.keyboard.press("Enter");
}

export const person = (page, name) => page.locator(".people .person", { hasText: name });

export const see = (page, text) => page.getByText(text).first().waitFor();

/** Lets a test take a page's connection away and give it back. Call it before the page loads. */
export async function cuttableLine(page) {
  let down = false;
  let ends = [];
  await page.routeWebSocket(/\/ws$/, (route) => {
    if (down) route.close({ code: 1001 });
    else ends = [route, route.connectToServer()];
  });
  return {
    async cut() {
      down = true;
      await Promise.all(ends.map((end) => end.close({ code: 1001 })));
      await see(page, /Connection lost|연결이 끊겼어요/);
    },
    mend() {
      down = false;
      return page.evaluate(() => dispatchEvent(new Event("online")));
    },
  };
}
