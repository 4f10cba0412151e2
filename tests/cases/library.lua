-- Checks the libraries from inside. The view holds all that could differ from one run to the next.

---@type fun(t: table): string
local function keys_of(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = tostring(key) end
  return table.concat(keys, " ")
end

---@type fun(got: any, wanted: any)
local function same(got, wanted)
  if got ~= wanted then error(("got %s, and not %s"):format(got, wanted), 2) end
end

local function check_order()
  local t = { "a", "b", zoo = 1, Zoo = 1, [0] = 1, [-2] = 1, [1.5] = 1, [true] = 1, [false] = 1, ["가"] = 1 }
  same(keys_of(t), "-2 0 1 1.5 2 Zoo zoo 가 false true")
  local walked = {}
  for key in next, t do walked[#walked + 1], t[key] = tostring(key), nil end
  same(table.concat(walked, " "), "-2 0 1 1.5 2 Zoo zoo 가 false true")
  same(next(t), nil)
  t = { a = 1, b = 2, c = 3 }
  for key in pairs(t) do t.b = nil; assert(key ~= "b") end
  same(keys_of(setmetatable({}, { __pairs = function() return ipairs({ 5, 6 }) end })), "1 2")
  same(keys_of(_G), "_G _VERSION assert choice error getmetatable ipairs list math next number "
    .. "optional pairs pcall print rawequal rawget rawlen rawset refuse select set_timer "
    .. "setmetatable shuffle string table text time_left tonumber tostring type utf8 xpcall")
  assert("Z" < "a" and "a" < "가")
end

local function check_lists()
  local t = { 1, 2, 3 }
  table.insert(t, 4)
  table.insert(t, 1, 0)
  same(table.remove(t, 2), 1)
  same(table.remove(t), 4)
  same(table.remove({}), nil)
  same(table.remove(t, #t + 1), nil)
  same(table.concat(t, ","), "0,2,3")
  assert(not pcall(table.insert, t, 5, 1) and not pcall(table.remove, t, 5))
  assert(not pcall(table.concat, { {} }) and not pcall(table.sort, { 1, "a" }))
  same(table.concat(table.move({ 1, 2, 3 }, 1, 3, 2)), "1123")
  same(table.concat(table.move({ 1, 2, 3 }, 2, 3, 1), "", 2, 3), "33")
  same(table.pack(table.unpack({ 1, nil, 3 }, 1, 4)).n, 4)
  for _, count in ipairs({ 0, 1, 2, 3, 7, 300 }) do
    local items = {}
    for i = 1, count do items[i] = { place = i, rank = math.random(5) } end
    table.sort(items, function(a, b) return a.rank < b.rank end)
    same(#items, count)
    for i = 2, count do
      local a, b = items[i - 1], items[i]
      assert(a.rank < b.rank or (a.rank == b.rank and a.place < b.place))
    end
  end
end

local function check_strings()
  same(tostring({}) .. tostring(print) .. ("%s %5s %d%%"):format({}, same, 3), "tablefunctiontable function 3%")
  same(tostring(setmetatable({}, { __tostring = function() return "own" end })), "own")
  local sentence = ("  the quick brown fox"):rep(24) .. "  "
  same(#sentence:match("^%s*(.-)%s*$"), #sentence - 4)
  same(select(2, sentence:gsub("(%w+) (%w+)", "%2 %1")), 48)
  same(select(2, ("word,"):rep(1000):gsub("[^,]+", string.upper)), 1000)
  same(("a-b"):gsub("%a", { a = 1 }), "1-b")
  same(("a.b"):find(".", 1, true), 2)
  same(("x(a(b))y"):match("%b()", -7), "(a(b))")
  same(("THE (quick) fox"):find("%f[%a]%a+%f[%A]", 2), 6)
  local words = {}
  for key, value in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do words[#words + 1] = key .. value end
  same(table.concat(words), "a1b2")
  assert(not pcall(string.find, "a", "[a") and not pcall(string.match, "a", "%"))
  same(("ab"):rep(3, "-") .. ("x"):rep(-1) .. utf8.char(0xAC00) .. utf8.len("가나"), "ab-ab-ab가2")
end

local function check_objects()
  local Animal = {}
  function Animal:new()
    local animal = setmetatable({}, self)
    self.__index = self
    return animal
  end
  function Animal.legs() return 4 end
  same(Animal:new():legs(), 4)
  -- Added too late to be refused, these have no effect.
  local late = {}
  local held = setmetatable({ {} }, late)
  late.__mode, late.__gc = "v", error
  setmetatable({}, {})
  for _ = 1, 5000 do local _ = {} end
  assert(held[1])
end

-- When a table is resized, and so which end `#` finds, depends on where its strings hash to.
local function ends_of_holed_lists()
  local ends = {}
  for trial = 1, 60 do
    local t = { 1, 2, 3, 4, 5, 6, 7, 8, a = 1, b = 1, c = 1, d = 1 }
    t[2], t[3], t[4], t[5], t[6], t[7], t.a, t.b = nil
    t["key" .. trial] = 1
    ends[trial] = #t
  end
  return table.concat(ends)
end

return {
  seats = 1,
  setup = function()
    check_order()
    check_lists()
    check_strings()
    check_objects()
    local draws = { math.random(6), math.random(-3, 3), math.random(1 << 40), math.random() }
    return { draws = draws, deck = shuffle({ [0] = 0, 1, 2, 3, 4, 5 }), ends = ends_of_holed_lists() }
  end,
  moves = { pass = { play = function() end } },
  view = function(state) return state end,
  result = function() end,
}
