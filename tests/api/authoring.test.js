// `nolpan game new` and `nolpan game check`, as an author runs them.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installGame, VIEW, writeFiles } from "../support/game-folders.js";
import { ROOT, runNolpan, temporaryFolder } from "../support/server.js";

const TEMPLATE = join(ROOT, "server/authoring/template");
const FILES = readdirSync(TEMPLATE).sort();
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const RULES = read(TEMPLATE, "rules.lua");

const game = (...words) => runNolpan(["game", ...words]);
const check = (folder, matches = 60) => game("check", folder, "--matches", String(matches));

/** A game named "mine": the template, but for these files. Null leaves one out. */
function folderWith(t, files) {
  const folder = join(temporaryFolder(t), "mine");
  mkdirSync(folder);
  const template = Object.fromEntries(FILES.map((name) => [name, read(TEMPLATE, name)]));
  for (const [name, text] of Object.entries({ ...template, ...files }))
    if (text !== null) writeFileSync(join(folder, name), text);
  return folder;
}

const withRules = (t, rules) =>
  folderWith(t, { "rules.lua": rules, "view.js": "export default () => null;" });

function edited(text, before, after) {
  assert.ok(text.includes(before), `no "${before}" to replace`);
  return text.replace(before, after);
}

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

/** The check of these rules must fail at the line that holds `culprit`. Gives all that it said. */
async function assertFault(t, rules, culprit, words, matches) {
  const { code, stdout, stderr } = await check(withRules(t, rules), matches);
  assert.equal(code, 1, stdout);
  const [first] = stderr.split("\n");
  assert.ok(first.startsWith(`mine/rules.lua:${lineOf(rules, culprit)}: `), stderr);
  assert.match(first, words);
  return stderr;
}

async function assertPasses(t, rules, matches) {
  const { code, stdout, stderr } = await check(withRules(t, rules), matches);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** A small game of two seats. `parts` replace its own, and each is a line. */
function rulesWith(parts) {
  const all = {
    seats: "2",
    setup: "function(seats) return { to_move = 0, turns = 0, seats = seats } end",
    moves: "{ go = { play = function(s) s.turns = s.turns + 1 end } }",
    result: "function(s) return s.turns >= 6 and {} end",
    view: "function(s) return s end",
    ...parts,
  };
  const lines = Object.entries(all).map(([key, value]) => `${key} = ${value},`);
  return ["return {", ...lines, "}"].join("\n");
}

test("new writes a game that passes its check, and says what to do next", async (t) => {
  const folder = join(temporaryFolder(t), "내 게임's", "Tic-tac_toe");
  const made = await game("new", `${folder}/`);
  assert.equal(made.code, 0, made.stderr);
  assert.match(made.stdout, /"tic-tac_toe"/);
  const quoted = `'${folder.replace("'", "'\\''")}'`;
  assert.ok(made.stdout.includes(`nolpan game dev ${quoted}\n`));
  assert.deepEqual(readdirSync(folder).sort(), FILES);
  assert.equal(read(folder, "rules.lua"), edited(RULES, "New game", "Tic tac toe"));

  const { code, stdout } = await check(folder, 100);
  assert.equal(code, 0);
  assert.match(stdout, /^tic-tac_toe: played and replayed 100 matches of 2 seats/);
  assert.match(
    stdout,
    /\d+ by bots, \d+ refused, \d+ timeouts, \d+ restarts\nNo fault found in the rules\.\n/,
  );
  assert.ok(stdout.endsWith(`view.js was not run. To see it: nolpan game dev ${quoted}\n`));
});

test("new overwrites nothing, and names a bad or taken id", async (t) => {
  const parent = temporaryFolder(t);
  for (const name of ["view.js", "RULES.lua"]) {
    const folder = join(parent, name[0]);
    mkdirSync(folder);
    writeFileSync(join(folder, name), "mine");
    const { code, stderr } = await game("new", folder);
    assert.equal(code, 1);
    assert.match(stderr, /already, so nothing was written/);
    assert.deepEqual(readdirSync(folder), [name]);
    assert.equal(read(folder, name), "mine");
  }
  const reasons = { Snake: /"snake" is taken/, omok: /"omok" is taken/, 오목: /오목: .*a-z/ };
  for (const [name, reason] of Object.entries(reasons)) {
    const { code, stderr } = await game("new", join(parent, name));
    assert.equal(code, 1);
    assert.match(stderr, reason);
    assert.ok(!existsSync(join(parent, name)));
  }
  assert.match((await game("new", join(parent, "v/view.js/game"))).stderr, /view.js is a file/);
  mkdirSync(join(parent, "here"));
  assert.match(
    (await runNolpan(["game", "new", "."], { cwd: join(parent, "here") })).stdout,
    /"here"/,
  );
});

test("bad usage has status 2, and names the cause", async () => {
  const misuses = [
    [[], /new, dev or check/],
    [["check"], /needs a FOLDER/],
    [["new", "a", "--seed=1"], /does not take "--seed=1"/],
    [["check", "a", "--matches", "0"], /--matches needs a whole number from 1/],
    [["check", "a", "--seed"], /--seed needs a number/],
  ];
  for (const [words, reason] of misuses) {
    const { code, stderr } = await game(...words);
    assert.equal(code, 2);
    assert.match(stderr, reason);
  }
});

test("check passes the games that ship, as a folder of games", async () => {
  const { code, stdout, stderr } = await game("check", join(ROOT, "games"), "--matches=10");
  assert.equal(code, 0, stderr);
  for (const id of ["omok", "dice"])
    assert.match(
      stdout,
      new RegExp(`^${id}: .*\\n.*by bots.*\\nNo fault found in the rules\\.$`, "m"),
    );
  assert.match(stdout, /Checked 2 games\. No view\.js was run.*\n$/);
});

test("check goes on after a broken game in a folder, and names near misses", async (t) => {
  const games = temporaryFolder(t);
  const rules = rulesWith({});
  writeFiles(games, {
    "notepad/rules.lua.txt": rules,
    "notepad/view.js": VIEW,
    "twice/twice/rules.lua": rules,
    "unseen/rules.lua": rules,
    "unseen/View.js.txt": VIEW,
    "whole/rules.lua": rules,
    "whole/view.js": `import "./nope.js";\n${VIEW}`,
    "whole/style.css.txt": "",
    ".git/config": "",
    "README.md": "",
  });
  const { code, stdout, stderr } = await check(games, 1);
  assert.equal(code, 1);
  assert.match(
    stderr,
    /^notepad.rules.lua is missing.* rules\.lua\.txt: rename it to rules\.lua$/m,
  );
  assert.match(stderr, /^unseen.view.js is missing.* View\.js\.txt: rename it to view\.js$/m);
  const doubled = /^twice.rules.lua is missing.* twice\/rules\.lua, one folder too deep$/m;
  assert.match(stderr, doubled);
  assert.match(stderr, /\nFaults were found in: notepad, twice, unseen\n$/);
  assert.match(stdout, /^whole.style.css.txt:1: warning: .* named style\.css$/m);
  assert.match(stdout, /^whole.view.js:1: warning: ".\/nope.js"/m);
  assert.match((await check(join(games, "twice"))).stderr, doubled);
});

/** Checks a game for each of `partsByName` in one run. Gives what it said of each. */
async function checkEach(t, partsByName, matches) {
  const games = temporaryFolder(t);
  for (const [name, parts] of Object.entries(partsByName))
    installGame(games, name, rulesWith(parts));
  const { stdout, stderr } = await check(games, matches);
  const lines = (stdout + stderr).split("\n");
  return (name) => lines.filter((line) => line.startsWith(`${name}/`)).join("\n");
}

const playing = (body) => ({
  moves: `{ go = { play = function(s) s.turns = s.turns + 1 ${body}\nend } }`,
});

test("a beginner's slip gets a hint, and another fault gets none", async (t) => {
  const slips = [
    [playing("s.at = os.time()"), /no os.*set_timer/],
    [playing("io.write(1)"), /no io: use print/],
    [playing("load('')"), /runs no text as code/],
    [{ seats: "require('seats')" }, /all of the rules in rules\.lua/],
    [{ legal: "function() coroutine.yield() end" }, /no coroutines/],
    [playing("if s.a != 1 then end"), /~=/],
    [playing("if s.a === 1 then end"), /=== as ==/],
    [playing("s.turns += 1"), /x = x \+ 1/],
    [playing("s.a = s.b && s.c"), /and, or and not/],
    [playing("s.a = “b”"), /straight quotes/],
    [playing("// note"), /begin with --/],
    [playing("// two words"), /begin with --/],
    [playing("s.a = = '!=' -- +="), /near '='$/],
    [playing("s.a = s.b.c // 2"), /\(field 'b'\)$/],
  ];
  const said = await checkEach(
    t,
    Object.fromEntries(slips.map(([parts], i) => [`g${i}`, parts])),
    1,
  );
  for (const [i, [, hint]] of slips.entries()) assert.match(said(`g${i}`), hint);
});

test("check warns of a play that returns its answer, and of a view without to_move", async (t) => {
  const view = "function(s) return { turns = s.turns } end";
  const said = await checkEach(
    t,
    {
      refuses: playing("return false"),
      renews: playing("if s.turns == 2 then s.to_move = 7 return { turns = 3 } end"),
      untold: { view },
      same: playing("return s"),
      chance: playing("return shuffle({ 1, 2, other = 3 })"),
      anyone: { view, setup: "function() return { turns = 0 } end" },
    },
    1,
  );
  assert.match(said("refuses"), /^refuses.rules.lua:4: warning: play returned false.*refuse\(/);
  assert.match(said("renews"), /to_move is 7.*\n.*:4: warning: play returned a new state/);
  assert.match(said("untold"), /^untold.rules.lua:6: warning: .*to_move = state\.to_move$/);
  assert.deepEqual(["same", "chance", "anyone"].map(said), ["", "", ""]);
});

test("check shows its progress on a terminal, and nowhere else", async (t) => {
  const folder = withRules(t, rulesWith({}));
  const wrapper = ["sh", "-c", 'script -qec "$*" /dev/null', "sh"];
  const { stdout } = await runNolpan(["game", "check", folder, "--matches=2"], { wrapper });
  assert.ok(stdout.startsWith("\rmine: 1 of 2 matches"), stdout);
  assert.ok(stdout.includes("\r\x1b[Kmine: played"), stdout);
  assert.equal((await check(folder, 2)).stderr, "");
});

test("check varies the seat that begins", async (t) => {
  const rules = read(TEMPLATE, "rules.lua").replace("local board = {}", "$& assert(first == 0)");
  const { code, stdout, stderr } = await game(
    "check",
    folderWith(t, { "rules.lua": rules }),
    "--matches=20",
  );
  assert.equal(code, 1);
  assert.match(stdout + stderr, /setup for 2 seats.*, and first = 1\n/);
});

test("check names the faults of a folder, and doubtful names in its view", async (t) => {
  const faults = [
    [{ "view.js": null }, /^mine\/view.js is missing/],
    [{ "view.js": "function draw() {}" }, /^mine\/view.js:1: .*export default/],
    [{ "strings.json": '{\n"a": "b",\n}' }, /^mine\/strings.json:3: /],
    [{ "rules.lua": "\n\nreturn {{" }, /^mine\/rules.lua:3: /],
  ];
  for (const [files, reason] of faults) {
    const { code, stderr } = await check(folderWith(t, files));
    assert.equal(code, 1);
    assert.match(stderr, reason);
  }
  const view = `import { a } from "./cards.js";
    // move("old") is gone.
    export default ({ move, t, asset }) => [t("board"), t("mark." + 1), "a".split("b"),
      t("bord"), asset("icon.svg"), asset("ace.png"),
      move("place"), move('put')];`;
  const folder = folderWith(t, { "view.js": view });
  const { stdout } = await game("check", folder, "--matches=1", "--seed=9");
  const doubts = [...stdout.matchAll(/view.js:(\d): warning: "(.*)"/g)].map((m) => m[1] + m[2]);
  assert.deepEqual(doubts.sort(), ["1./cards.js", "4ace.png", "4bord", "5put"]);
  rmSync(folder, { recursive: true });
  assert.match((await check(folder)).stderr, /mine cannot be read/);
});

test("a rare error comes with its moves, and a command that plays that match again", async (t) => {
  const bug = "if state.free == 2 and move.x == 2 and move.y == 1 then state.no.such = 1 end";
  const rules = edited(RULES, "state.board[at] = seat", `print("at", at)\n${bug}\n$&`);
  const said = await assertFault(t, rules, bug, /index a nil value \(field 'no'\)/, 300);
  assert.match(
    said,
    /setup for 2 seats, with the options \{"turn_seconds":\d+\}(, and first = 1)?\n +1 {2}/,
  );
  assert.match(said, /seat [01]: place \{ x = 2, y = 1 \}\n\nTo play this match alone/);
  assert.doesNotMatch(said, /: at \d/);
  const again = await game(...said.match(/nolpan game (check .*)\n/)[1].split(" "));
  assert.ok(again.stderr.endsWith(said), again.stderr);
  assert.match(again.stderr, /rules.lua:\d+: at 6\n/);
});

test("check reaches seat counts, options, timers, leavers, odd text and each bot", async (t) => {
  const go = (body, fields = "") =>
    `{ go = { fields = { ${fields} }, play = function(s, _, m) ${body} s.turns = s.turns + 1 end } }`;
  const cases = [
    { seats: "{ min = 2, max = 9 }", moves: go("if s.seats == 9 then error('here') end") },
    {
      options: `{ { name = "n", min = 1, max = 900, default = 5 }, { name = "on", default = false },
        { name = "size", choices = { "small", "large" } } }`,
      setup: `function(_, o) if o.n == 900 and o.on and o.size == "large" then error('here') end
        return { turns = 0 } end`,
    },
    { moves: go("set_timer(3600)"), timeout: "function() error('here') end" },
    { leave: "function() error('here') end" },
    { moves: go("if #m.word ~= utf8.len(m.word) then error('here') end", "word = text(9)") },
    { moves: go("if #m.cards == 5 then error('here') end", "cards = list(number(1, 52), 5)") },
    { moves: go("if not m.n then error('here') end", "n = optional(number(1, 9))") },
    { view: "function(s, seat) if not seat and s.turns == 5 then error('here') end return s end" },
    ...["easy", "normal", "hard"].map((level) => ({
      bot: `function(_, _, level) if level == "${level}" then error('here') end return { type = "go" } end`,
    })),
  ];
  for (const parts of cases) await assertFault(t, rulesWith(parts), "error('here')", /here/, 400);
});

test("check reports matches that never end, or get stuck", async (t) => {
  const endless = await assertFault(
    t,
    rulesWith({ result: "function() end" }),
    "result =",
    /never ends: result is still nil after 10020 moves/,
  );
  assert.ok(endless.split("\n").length < 45);
  const refuses = `{ go = { fields = { n = number(1, 50) }, play = function(s, _, m)
    if s.turns == 3 or m.n ~= 37 then refuse("no") end s.turns = s.turns + 1 end } }`;
  const stuck = await assertFault(t, rulesWith({ moves: refuses }), "moves =", /stuck.*every move/);
  assert.equal(stuck.match(/seat 0: go \{ n = 37 \}/g).length, 3);
  const legal = `function(v) return { v.turns < 2 and { type = "go" } or nil } end`;
  await assertFault(t, rulesWith({ legal }), "legal =", /stuck.*legal lists nothing/);
  await assertFault(t, rulesWith({ bot: "function() end" }), "bot =", /stuck.*bot gives no move/);
});

test("check reports moves of legal and of a bot that the rules refuse", async (t) => {
  const careless = edited(RULES, "if mark == EMPTY then", "if mark ~= 1 then");
  const reason = /legal lists place \{ x = \d, y = \d \} for seat \d.*square is taken \(occupied\)/;
  await assertFault(t, careless, "legal = function", reason);
  const bot = `bot = function() return { type = "place", x = 0, y = 0 } end,`;
  await assertFault(t, edited(RULES, "seats = 2,", `$& ${bot}`), bot, /easy bot chose place/);
});

test("check says when bots cannot search", async (t) => {
  const partial = edited(RULES, "      free = state.free,\n", "");
  const said = await assertPasses(t, partial, 3);
  assert.match(
    said,
    /warning: bots cannot search.*imagine.*\n {2}mine.rules.lua:\d+: .*field 'free'/,
  );
  assert.match(said, /but see the warnings/);
  const imagine = "imagine = function(view) return view end,";
  const faulty = edited(partial, "seats = 2,", `$& ${imagine}`);
  assert.match(
    await assertFault(t, faulty, "state.free - 1", /field 'free'/, 3),
    /made by imagine/,
  );
});

test("check warns of a step that is near its limit", async (t) => {
  const moves = "{ go = { play = function(s) for _ = 1, 300000 do end s.turns = 6 end } }";
  assert.match(await assertPasses(t, rulesWith({ moves }), 1), /lua:4: warning: .* took 6\d%/);
});

test("check does not blame a game whose moves it cannot guess, and says how far it got", async (t) => {
  const words = (test) => `{ say = { fields = { word = text(20) }, play = function(s, _, m)
    ${test} s.turns = s.turns + 1 end } }`;
  const closed = words(`if m.word ~= ("zq"):rep(4) then refuse("no") end`);
  const none = await assertPasses(t, rulesWith({ moves: closed }), 1);
  assert.match(none, /rules.lua:4: warning: no "say" was ever accepted/);
  assert.match(none, /The check could not play this game/);
  assert.doesNotMatch(none, /No fault/);
  const timer = "function() set_timer(9) return { turns = 0 } end";
  const ticking = rulesWith({ moves: closed, setup: timer, timeout: timer });
  assert.match(await assertPasses(t, ticking, 1), /did not end.*could not play this game/s);

  const open = rulesWith({ moves: words(""), result: "function(s) return s.found end" });
  const some = await assertPasses(t, open, 2);
  assert.match(some, /rules.lua:6: warning: random play did not end/);
  assert.match(some, /incomplete: 0 of 2 matches were played to an end/);

  const known = words(
    `if not (" apple pear "):find(" " .. m.word .. " ", 1, true) then refuse() end`,
  );
  assert.match(
    await assertPasses(t, rulesWith({ moves: known }), 10),
    /^No fault found in the rules\.$/m,
  );
});
