#include "dropin/hostile.h"

/* Either the fuel or the backstop may end such a case, by the speed of the machine. */
#define TOO_LONG "ran too long"
#define NO_FUEL "used up its fuel"
#define NO_MEMORY "more memory than they may"
#define LONG_STRING "a string is longer than 32768 bytes"
#define LARGE_BLOCK "too long, or calls are nested too deeply"
#define SLOW_PATTERN "could take too long"
#define ABSENT(name)                                                                               \
    { name, "a nil value", .play = name "()" }

#define ZEROS "local a, b = ('\\0'):rep(32000), ('\\0'):rep(32000) "
#define LONG_CHAIN "chain = {} for i = 1, 1990 do chain = setmetatable({}, { __index = chain }) end"
/* These keys spread well in a table of 512, and all collide in one of 1,024. */
#define COLLIDING "local function fill(t) for i = 1, 512 do t[i * 1023] = true end return t end "
#define FULL_OF_COLLISIONS "n = (n or 0) + 93 for i = n - 92, n do state[i * 1023] = i end"
/* Adds strings that Lua files in one chain, by working out its hash. The first are the slowest. */
#define COLLIDING_STRINGS                                                                          \
    "n = n or 0 for _ = 1, 50 do local first repeat n = n + 1 local h = 4 "                        \
    "for shift = 0, 16, 8 do h = h ~ (h << 5) + (h >> 2) + (n >> shift & 255) end "                \
    "first = h - (h << 5) - (h >> 2) & 16383 until first < 256 "                                   \
    "state[#state + 1] = string.char(first, n >> 16, n >> 8 & 255, n & 255) end"
#define MANY "local many = {} for i = 1, 3000 do many[i] = 1 end "

static const struct hostile_case cases[] = {
    {"an error", "attempt to index a nil value", .play = "state.a.b = 1"},
    {"an error with a table", "given a table value", .play = "error({})"},
    {"an error with no place", "bare", .play = "error('bare', 0)"},
    {"an error that describes itself for ever", "given a table value",
     .play = "error(setmetatable({}, { __tostring = function() while true do end end }))"},
    {"an error with control characters", "a??[2J?", .play = "error('a\\n\\27[2J\\255')"},

    {"an endless loop", TOO_LONG, .play = "while true do end"},
    {"endless tail calls", TOO_LONG, .play = "local function f() return f() end f()"},
    {"endless recursion", LARGE_BLOCK, .play = "local function f() return 1 + f() end f()"},
    {"recursion through C", "stack overflow",
     .play = "local function f() return (('a'):gsub('a', f)) end f()"},
    {"a loop in pcall", TOO_LONG,
     .play = "while true do pcall(function() while true do end end) end"},
    {"a loop in xpcall's handler", TOO_LONG,
     .play = "local function spin() while true do end end xpcall(spin, spin)"},
    {"a handler that fails", TOO_LONG, .play = "while true do xpcall(error, error) end"},
    {"a loop in __close", TOO_LONG,
     .play = "local function spin() while true do end end "
             "local x <close> = setmetatable({}, { __close = spin }) spin()"},
    {"a loop in __gc", "cannot use __gc",
     .play = "setmetatable({}, { __gc = function() while true do end end })"},
    {"weak tables", "cannot use __mode", .play = "setmetatable({}, { __mode = 'k' })"},
    {"a table that calls itself", "attempt to call a table value",
     .play = "local t = {} setmetatable(t, t) t.__call = t t['^_call'] = t t()"},
    {"a loop in a sort's order", TOO_LONG,
     .play = "table.sort({ 1, 2 }, function() while true do end end)"},
    {"a loop in a view", TOO_LONG, .view = "while true do end"},
    {"a loop in the result", TOO_LONG, .result = "while true do end"},
    {"33 views, each within the fuel", TOO_LONG, .view = "for i = 1, 100000 do end", .seats = 32},
    {"33 views of a large state", TOO_LONG, .view = "for i = 1, 10000 do end", .seats = 32,
     .prepare = "state[#state + 1] = ('x'):rep(30):rep(1000)", .rounds = 18},

    {"runaway tables", NO_MEMORY, .play = "local t while true do t = { t } end"},
    {"runaway memory in pcall", NO_MEMORY,
     .play = "local t while true do pcall(function() while true do t = { t } end end) end"},
    {"memory that grows with each move", NO_MEMORY,
     .prepare = "state[#state + 1] = ('x'):rep(30):rep(1000)", .rounds = 18,
     .play = "for i = 1, 14 do state[#state + 1] = ('x'):rep(30):rep(1000) end"},
    {"a runaway list", LARGE_BLOCK, .play = "for i = 1, 1e9 do state[i] = i end"},
    {"runaway keys", "more than 1024 keys", .play = "for i = 1, 1e9 do state[-i] = i end"},
    {"a string that doubles", LONG_STRING, .play = "local s = 'x' while true do s = s .. s end"},
    {"a huge rep", LONG_STRING, .play = "string.rep('x', 1e9)"},
    {"a huge rep of gaps", LONG_STRING, .play = "string.rep('', math.maxinteger, 'xx')"},
    {"reps of nothing", TOO_LONG, .play = "while true do string.rep('', 1e8) end"},
    {"a huge concat", LARGE_BLOCK, .play = MANY "table.concat(many, ('x'):rep(30000))"},
    {"a huge gsub", LARGE_BLOCK, .play = "local s = ('x'):rep(20000) s:gsub('x', s)"},
    {"garbage", TOO_LONG, .play = "while true do local t = { {}, {}, {} } end"},
    {"garbage beside a large state", TOO_LONG, .play = "while true do local t = { {}, {} } end",
     .prepare = "for i = 1, 1000 do state.t = { state.t } end", .rounds = 7},

    {"a pattern that backtracks", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(120):find('.-.-.-.-b')"},
    {"a pattern of choices", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(30):match(('a?'):rep(30) .. ('a'):rep(30))"},
    {"a pattern of pairs", SLOW_PATTERN, .play = "local _ = ('('):rep(30000):gsub('%b()', '')"},
    {"a pattern of captures", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(2000):gmatch('(a*)%1%1b')"},
    {"a pattern with a long set", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(300):find('[' .. ('b'):rep(240) .. 'a]*c')"},
    {"a long pattern", "a pattern is longer", .play = "local _ = ('a'):match(('a'):rep(300))"},
    {"patterns just within the bound", TOO_LONG,
     .play = "local s = ('a'):rep(390) while true do s:find('%a-b') end"},
    {"a plain search", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(32000):find(('a'):rep(16000) .. 'b', 1, true)"},
    {"a search that is asked again", TOO_LONG,
     .play = "local f = ('a'):rep(390):gmatch('%a-b') while true do f() end"},
    {"a replacement of nothing", SLOW_PATTERN,
     .play = "local _ = ('a'):rep(9000):gsub('', ('%0'):rep(9000))"},

    {"table.move of nothing", NO_FUEL, .play = "table.move({}, 1, 2e7, 2)"},
    {"table.move of everything", NO_FUEL,
     .play = "table.move({}, math.mininteger, math.maxinteger, 1)"},
    {"table.unpack of nothing", NO_FUEL, .play = "table.unpack({}, 1, 9e5)"},
    {"table.unpack past the stack", LARGE_BLOCK, .play = "table.unpack({}, 1, 1e5)"},
    {"a list that claims to be endless", "no loop",
     .play =
         "local t = setmetatable({}, { __len = function() return math.maxinteger - 1 end }) "
         "table.insert(t, 1, 1) table.sort(t) table.concat(t) table.remove(t, 1) error('no loop')"},
    {"a list with a far end", NO_FUEL,
     .play = "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.sort(t) table.unpack(t, 1, "
             "1 << 40)"},
    {"inserts at the front", TOO_LONG, .play = "while true do table.insert(state, 1, 1) end"},
    {"sorts", TOO_LONG, .play = MANY "while true do table.sort(many) end"},
    {"next in a large table", TOO_LONG, .play = MANY "while true do next(many) end"},
    {"pairs of a large table", TOO_LONG,
     .play = "for i = 1, 1000 do state['k' .. i] = i end while true do pairs(state) end"},
    {"pairs of an emptied table", TOO_LONG,
     .play = "for i = 1, 16000 do state[i] = i end for i = 1, 16000 do state[i] = nil end "
             "while true do pairs(state) end"},
    {"shuffles", TOO_LONG, .play = MANY "while true do shuffle(many) end"},

    {"comparing long strings", TOO_LONG, .play = ZEROS "while a <= b do end"},
    {"sorting long strings", TOO_LONG,
     .play = ZEROS "for i = 1, 3000 do state[i] = i % 2 == 0 and a or b end table.sort(state)"},
    {"the greatest of long strings", "number expected",
     .play = ZEROS "for i = 1, 3000 do state[i] = a end math.max(table.unpack(state))"},
    {"long numerals", TOO_LONG, .play = "local s = '0.' .. ('1'):rep(32000) while s + 0 do end"},
    {"upper case", TOO_LONG, .play = ZEROS "while true do a:upper() end"},
    {"offsets", TOO_LONG, .play = ZEROS "while true do utf8.offset(a, 31000) end"},
    {"quoting", TOO_LONG,
     .play = "local s = ('\\1'):rep(9000) while true do _ = ('%q'):format(s) end"},
    {"huge floats as text", TOO_LONG, .play = "while true do _ = ('%99.99f'):format(1e308) end"},
    {"huge floats joined", TOO_LONG, .play = "local x = 1.1e308 while x .. x .. x .. x do end"},
    {"huge remainders", TOO_LONG, .play = "local x, y = 1e308, 3e-308 while x % y do end"},
    {"many arguments", TOO_LONG,
     .play =
         MANY "local function f(...) while true do select('#', ...) end end f(table.unpack(many))"},
    {"many characters", TOO_LONG,
     .play =
         MANY "local function f(...) while true do utf8.char(...) end end f(table.unpack(many))"},
    {"a long chain of __index", TOO_LONG, .prepare = LONG_CHAIN, .rounds = 1,
     .play = "local t = chain while not (t.a or t.a or t.a or t.a) do end"},
    {"a long chain in gsub", TOO_LONG, .prepare = LONG_CHAIN, .rounds = 1,
     .play = "while true do _ = ('a'):rep(30000):gsub('.', chain) end"},
    {"colliding keys", TOO_LONG,
     .play = COLLIDING "while true do local t = fill({}) t[-1] = 1 end"},
    {"colliding keys, moved again and again", TOO_LONG, .prepare = FULL_OF_COLLISIONS, .rounds = 11,
     .play = "for i = 1, 1e9 do state[-i] = 1 state[-i] = nil end"},
    {"colliding keys, looked up", TOO_LONG, .prepare = FULL_OF_COLLISIONS, .rounds = 11,
     .play = "while not state[0] do end"},
    {"colliding keys, in a range", TOO_LONG, .prepare = FULL_OF_COLLISIONS, .rounds = 11,
     .play = "while true do table.move(state, 1, 100000, 1, {}) end"},
    {"colliding strings as keys", TOO_LONG, .prepare = COLLIDING_STRINGS, .rounds = 160,
     .play = "local t = {} for i = 1, 1000 do t[state[i]] = 1 end while true do pairs(t) end"},
    {"colliding strings as captures", TOO_LONG, .prepare = COLLIDING_STRINGS, .rounds = 160,
     .play = "local s = table.concat(state, '', 1, 200) while true do s:gsub(('(....)'):rep(4), "
             "type) end"},
    {"printing", TOO_LONG, .play = "while true do print(state, 1.5) end"},

    ABSENT("load"),
    ABSENT("loadfile"),
    ABSENT("dofile"),
    ABSENT("require"),
    ABSENT("collectgarbage"),
    ABSENT("warn"),
    ABSENT("string.dump"),
    ABSENT("string.pack"),
    ABSENT("('').dump"),
    ABSENT("io.open"),
    ABSENT("os.time"),
    ABSENT("debug.sethook"),
    ABSENT("package.loadlib"),
    ABSENT("coroutine.close"),
    {"the metatable of strings", "attempt to index a boolean",
     .play = "getmetatable('').__close = 1"},
    {"a seed", "randomseed is not needed", .play = "math.randomseed(1)"},
    {"an address", "would show an address", .play = "local _ = ('%5p'):format(state)"},
    {"the order of addresses", "has no order", .play = "for _ in pairs({ [{}] = 1 }) do end"},
    {"the next address", "has no order", .play = "next({ [print] = 1 })"},
    {"the clock", "arithmetic on a time_left() value", .play = "local _ = time_left() + 1"},
    {"a timer that is too short", "set_timer takes from 0.05", .play = "set_timer(0.001)"},
    {"a timer that is no number", "set_timer takes from 0.05", .play = "set_timer(0 / 0)"},
    {"a view that looks at the next draw", "math.random cannot be used in view",
     .view = "pcall(math.random)"},
    {"a view that sets the timer", "set_timer cannot be used in view", .view = "set_timer(1)"},
    {"a result that refuses", "only a move can be refused", .result = "refuse('no')"},

    {"no view", "view must return a table", .view = "return nil"},
    {"a list as a view", "view must return a table of named fields", .view = "return { 1 }"},
    {"a view with a cycle", "view.a.b.b", .view = "local t = {} t.b = t return { a = t }"},
    {"a view with a function", "view.a[1] is a function", .view = "return { a = { print } }"},
    {"a view with NaN", "view.a is infinite or not a number", .view = "return { a = 0 / 0 }"},
    {"a view with a huge integer", "view.a is beyond 2^53", .view = "return { a = 1 << 60 }"},
    {"a view with half a character", "view.a is not UTF-8", .view = "return { a = ('한'):sub(2) }"},
    {"a view with a zero byte", "view.a is not UTF-8", .view = "return { a = '\\0' }"},
    {"a view with a forged name", "has a quote", .view = "return { ['a\":1,\"type'] = 1 }"},
    {"a view with a long name", "needs a shorter name", .view = "return { [('a'):rep(101)] = 1 }"},
    {"a view with a type", "view.type needs another name", .view = "return { type = 'over' }"},
    {"a view with twin keys", "read alike", .view = "return { a = { [5] = 1, ['5'] = 2 } }"},
    {"a view with a float as a key", "neither a string", .view = "return { a = { [0.5] = 1 } }"},
    {"a view with a misplaced timer", "view.left is time_left()",
     .view = "return { left = time_left() }"},
    {"a view with too many fields", "more than 128 fields",
     .view = "local t = {} for i = 1, 200 do t['f' .. i] = i end return t"},
    {"a view that unfolds", "brings the view past 32768 bytes",
     .view = "local t = {} for i = 1, 9 do t = { t, t, t, t, t, t, t, t } end return { a = t }"},
    {"views of escapes", TOO_LONG, .view = "return { a = ('\\1'):rep(5000) }", .seats = 32},
    {"views of floats", TOO_LONG, .seats = 32,
     .view = "local t = {} for i = 1, 900 do t[i] = i / 7 end return { a = t }"},

    {"a turn for no seat", "state.to_move is 2, but the seats are 0 to 1",
     .play = "state.to_move = 2"},
    {"a turn for nobody", "the match is stuck", .play = "state.to_move = {}"},
    {"a winner that is no seat", "winner is -1", .result = "return { winner = -1 }"},
    {"a misspelt winner", "gave \"win\"", .result = "return { win = 0 }"},
    {"a result that is no table", "result must return nil", .result = "return 0"},
    {"scores from 1", "seats count from 0", .result = "return { scores = { 5, 6 } }"},
    {"a score that is not whole", "scores[1] must be a whole number",
     .result = "return { scores = { [0] = 5, 0.5 } }"},
    {0},
};

const struct hostile_case *hostile_cases(void) {
    return cases;
}

static const char *or_nothing(const char *text) {
    return text ? text : "";
}

void hostile_open(struct scripted *table, const struct hostile_case *hostile) {
    struct buffer rules = {0};
    buffer_printf(&rules,
                  "local played return { seats = { min = 2, max = 32 }, timeout = function() end,\n"
                  "setup = function() return {} end, moves = { prepare = { play = function(state) "
                  "%s end },\n"
                  "go = { play = function(state) played = true; %s end } },\n"
                  "view = function(state, seat) if played then %s end return {} end,\n"
                  "result = function(state) if played then %s end end }\n",
                  or_nothing(hostile->prepare), or_nothing(hostile->play),
                  or_nothing(hostile->view), or_nothing(hostile->result));
    scripted_open(table, buffer_text(&rules), hostile->seats ? hostile->seats : 2);
    buffer_free(&rules);
    for (int round = 0; round < hostile->rounds; round++)
        scripted_move(table, 0, "{'type':'prepare'}");
}

bool hostile_play(struct scripted *table) {
    return scripted_move(table, 0, "{'type':'go'}");
}
