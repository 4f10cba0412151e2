// Notes the error codes that the test clients receive, for scripts/run-tests.js to hold against the docs.
import { appendFileSync } from "node:fs";

/** The server sends none of these of its own accord: they are an echo, or the lack of a Close frame. */
const NOT_THE_SERVERS = [1000, 1005, 1006];
const noted = new Set();

function note(code) {
  const file = process.env.RECEIVED_CODES_FILE;
  if (file && !noted.has(code)) appendFileSync(file, `${code}\n`);
  noted.add(code);
}

export const noteError = (code) => note(`error ${code}`);

export function noteClose(code) {
  if (code && !NOT_THE_SERVERS.includes(code)) note(`close ${code}`);
}

export function noteHttp(status, code) {
  if (code) note(`${status} ${code}`);
}
