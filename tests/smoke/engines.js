// Firefox and WebKit behind one small set of commands: `goto`, `evaluate`, `click` and `press`.
// Both get a window on Xvfb, since neither has WebGL without one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { firefox } from "playwright-core";
import { atEnd } from "../support/cleanup.js";
import { freePort, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const WINDOW = { width: 1024, height: 768 };
const DEBIAN_FIREFOX = "/usr/bin/firefox-esr";
const WEBDRIVER_KEYS = { ArrowLeft: "\uE012", Enter: "\uE007" };

function run(t, command, args, options) {
  const child = spawn(command, args, options);
  const closed = once(child, "exit");
  atEnd(t, () => child.kill() && closed);
  return child;
}

/** The environment of a program with a screen and a home of its own. */
async function desktop(t) {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`;
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen];
  const xvfb = run(t, "Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(xvfb.stdout, "data");
  const { PATH } = process.env;
  return { PATH, HOME: temporaryFolder(t), DISPLAY: `:${Number(number)}`, LANG: "en_US.UTF-8" };
}

export async function startFirefox(t) {
  const stock = { channel: "moz-firefox", executablePath: DEBIAN_FIREFOX };
  const browser = await firefox.launch({
    ...(existsSync(DEBIAN_FIREFOX) && stock),
    headless: false,
    env: await desktop(t),
  });
  atEnd(t, () => browser.close());
  const page = await browser.newPage({ viewport: WINDOW });
  return {
    goto: (url) => page.goto(url),
    evaluate: (code, argument) => page.evaluate(code, argument),
    click: ({ x, y }, button = "left") => page.mouse.click(x, y, { button }),
    press: (key) => page.keyboard.press(key),
  };
}

/** Playwright drives only its own build of WebKit, so this one is spoken to in WebDriver. */
export async function startWebKit(t) {
  const port = await freePort();
  run(t, "WebKitWebDriver", [`--port=${port}`], { stdio: "ignore", env: await desktop(t) });
  const send = async (method, path, body) => {
    const url = `http://127.0.0.1:${port}/${path}`;
    const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await until(() => send("GET", "status").catch(() => false), "WebKitWebDriver to listen");
  const { sessionId } = await send("POST", "session", { capabilities: {} });
  const session = `session/${sessionId}`;
  atEnd(t, () => send("DELETE", session));
  const post = (command, body) => send("POST", `${session}/${command}`, body);
  const perform = (type, actions) => post("actions", { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => post("url", { url }),
    evaluate: (code, argument) =>
      post("execute/sync", { script: `return (${code})(arguments[0])`, args: [argument ?? null] }),
    // This driver never lets go of the right button, so a right click must be the last input.
    click: ({ x, y }, name) =>
      perform("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: name === "right" ? 2 : 0 },
        { type: "pointerUp", button: 0 },
      ]),
    press: (key) =>
      perform(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: WEBDRIVER_KEYS[key] ?? key })),
      ),
  };
}
