import assert from "node:assert/strict";
import http from "node:http";
import https from "node:https";
import { urlToHttpOptions } from "node:url";
import { noteHttp } from "./received-codes.js";
import { TIMEOUT_MS } from "./wait.js";

/**
 * One request, with no header added and nothing decoded: `{status, headers, bytes, text, json}`.
 * `path` is under the server's base path. A `body` that is not text or bytes is sent as JSON.
 */
export function request(server, method, path, { body, token, headers, ...options } = {}) {
  const url = new URL(path.replace(/^\//, ""), server.url);
  const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
  const allHeaders = {
    ...(isRaw ? {} : { "content-type": "application/json" }),
    ...(token ? { authorization: `Bearer ${token}` } : {}),
    ...headers,
  };
  const payload = isRaw ? body : JSON.stringify(body);
  if (payload !== undefined) allHeaders["content-length"] ??= Buffer.byteLength(payload);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  // Given a URL, Node 18 ignores a `path` among the options.
  const { hostname, port, path: target } = urlToHttpOptions(url);
  const where = { hostname, port, path: target };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http)
      .request({ ...where, method, headers: allHeaders, agent: false, signal, ...options })
      .on("response", (response) => readResponse(response).then(resolve, reject))
      .on("error", reject)
      .end(payload);
  });
}

async function readResponse(response) {
  const chunks = [];
  for await (const chunk of response) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const text = bytes.toString();
  const { headers, statusCode: status } = response;
  const isJson = text && /json/.test(headers["content-type"]) && !headers["content-encoding"];
  const json = isJson ? JSON.parse(text) : undefined;
  noteHttp(status, json?.error?.code);
  return { status, headers, bytes, text, json };
}

export const get = (server, path, options) => request(server, "GET", path, options);
export const post = (server, path, body, options) =>
  request(server, "POST", path, { body, ...options });

async function created(server, path, body, options) {
  const response = await post(server, path, body, options);
  assert.equal(response.status, 201, response.text);
  return response.json;
}

/** `{token, player}` of a new guest. */
export const guest = (server, name) => created(server, "/api/guest", { name });

export const PASSWORD = "a long walk under the stars";

/** `{token, player}` of a new account. */
export const signup = (server, name, fields = {}, options = {}) =>
  created(server, "/api/signup", { name, password: PASSWORD, ...fields }, options);
