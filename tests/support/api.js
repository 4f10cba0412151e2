// Calls the HTTP API, and holds every answer against the OpenAPI document.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { request } from "./http.js";
import { clearByDeduction, startGame } from "./minesweeper.js";
import { runNolpan } from "./server.js";

const source = readFileSync(new URL("../../server/api/openapi.json", import.meta.url), "utf8");
export const openapi = JSON.parse(source);

// A client must allow for new fields, but here a field that is not described is a fault.
const closed = JSON.parse(source, (_, value) =>
  value?.properties ? { additionalProperties: false, ...value } : value,
);
const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false, keywords: ["components"] });
const validators = new Map();

function assertFits(schema, value, what) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ ...schema, components: closed.components }));
  }
  const validate = validators.get(schema);
  assert.ok(validate(value), `${what}: ${JSON.stringify([validate.errors, value])}`);
}

function findOperation(method, path) {
  const matches = (template) => new RegExp(`^${template.replace(/{\w+}/, "[^/]+")}$`).test(path);
  return closed.paths[Object.keys(closed.paths).find(matches)]?.[method.toLowerCase()];
}

/** The ids of the operations that have succeeded in this process. */
export const exercised = new Set();

/** `route` is such as "GET me". `who` is anything with a `token`; the rest is as for `request`. */
export async function call(server, route, { who, ...options } = {}) {
  const [, method, target] = route.match(/^(\w+) (.*)$/);
  const response = await request(server, method, `/api/${target}`, {
    token: who?.token,
    ...options,
  });
  if (response.status >= 400) {
    assertFits(closed.components.schemas.Error, response.json, route);
    return response;
  }
  const url = new URL(`/api/${target}`, server.url);
  const operation = findOperation(method, url.pathname);
  const described = operation?.responses[response.status];
  assert.ok(described, `${route} is not described as answering ${response.status}`);
  const media = described.content?.[response.headers["content-type"]?.split(";")[0]];
  assert.equal(Boolean(media), response.bytes.length > 0, `${route}: its content type`);
  if (response.json) assertFits(media.schema, response.json, route);
  if (typeof options.body === "object") {
    assertFits(operation.requestBody.content["application/json"].schema, options.body, route);
  }
  for (const name of url.searchParams.keys()) {
    assert.ok(
      operation.parameters.some((known) => known.name === name),
      `${route}: ${name}`,
    );
  }
  exercised.add(operation.operationId);
  return response;
}

/** The body of a call that must succeed. */
export async function ask(server, route, options) {
  const response = await call(server, route, options);
  assert.ok(response.status < 300, `${route}: ${response.text}`);
  return response.json;
}

/** `expected` is the status, the code and any field, such as "400 too_short password". */
export async function assertRefused(server, route, options, expected) {
  const { status, json, text } = await call(server, route, options);
  const { code, field } = json?.error ?? {};
  assert.equal([status, code, field].join(" ").trim(), expected, `${route}: ${text}`);
  return json.error;
}

/** Runs `nolpan admin WORDS`, which must succeed, and gives what it printed. */
export async function admin(server, ...words) {
  const { code, stdout, stderr } = await runNolpan(["admin", "--data", server.data, ...words]);
  assert.equal(code, 0, stderr);
  return stdout;
}

export const RECORD_BOARD = "minesweeper-beginner-noguess";
export const RECORD_OPTIONS = { level: "beginner", no_guess: true };

/** Wins a game that would be a record but for `options` and `meddle`, and gives its `over`. */
export async function winGame(player, options = {}, meddle = () => {}) {
  for (;;) {
    await startGame(player, { ...RECORD_OPTIONS, ...options });
    await player.ok({ type: "click", x: 4, y: 4 });
    if (player.state.status === "playing") await meddle();
    await clearByDeduction(player);
    const over = await player.until(() => player.over);
    // Now and then the first click all but clears a small board.
    if (over.results[0].bbbv > 2) return over;
  }
}
