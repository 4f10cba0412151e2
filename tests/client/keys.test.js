import assert from "node:assert/strict";
import test from "node:test";
import { keyName } from "../../web-client/src/ui/keys.js";

test("a shortcut follows its letter, and its place only where no letter is Latin", () => {
  for (const [layout, key, code, name] of [
    ["US", "f", "KeyF", "f"],
    ["Caps Lock", "F", "KeyF", "f"],
    ["Dvorak", "f", "KeyY", "f"],
    ["Dvorak", "u", "KeyF", "u"],
    ["Dvorak", "d", "KeyH", "d"],
    ["Dvorak", "l", "KeyP", "l"],
    ["Dvorak", ",", "KeyW", ","],
    ["Turkish F", "ı", "KeyR", "ı"],
    ["Bépo", "Dead", "KeyY", "Dead"],
    ["Korean", "ㄹ", "KeyF", "f"],
    ["Korean input method", "Process", "KeyH", "h"],
    ["Russian", "з", "KeyP", "p"],
    ["Russian", "б", "Comma", ","],
    ["Thai, a vowel sign", "้", "KeyH", "h"],
    ["any", " ", "Space", "Space"],
    ["any", "F2", "F2", "F2"],
  ]) {
    assert.equal(keyName({ key, code }), name, `${layout}: ${key}`);
  }
});
