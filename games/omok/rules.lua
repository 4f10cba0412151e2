-- Omok: two players place stones in turn, and five or more in a line win.
local SIZE, DIRECTIONS = 15, { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

---@type fun(board: string[], x: integer, y: integer): any  "." or a seat's digit, if on the board
local function at(board, x, y) return x >= 0 and board[y + 1] and board[y + 1]:sub(x + 1, x + 1) end

---@type fun(state: table, how: string, seat: integer?)  Ends the match, with that seat as winner
local function finish(state, how, seat) state.ending, state.winner, state.to_move = how, seat end

---@type fun(board: string[], x: integer, y: integer): table?  The ends of a five through x, y
local function line_through(board, x, y)
  for _, direction in ipairs(DIRECTIONS) do
    local stone, dx, dy, a, b = at(board, x, y), direction[1], direction[2], 0, 0
    while at(board, x + (a - 1) * dx, y + (a - 1) * dy) == stone do a = a - 1 end
    while at(board, x + (b + 1) * dx, y + (b + 1) * dy) == stone do b = b + 1 end
    if b - a >= 4 then return { { x + a * dx, y + a * dy }, { x + b * dx, y + b * dy } } end
  end
end

-- The bot numbers the points row by row, with a wall after each row, so a direction is a step.
local ROW, STEPS, WON = SIZE + 1, { 1, SIZE, SIZE + 1, SIZE + 2 }, 9000
-- A line of 1 to 5 stones, with 1, 2 or more ways to become five. A lone four is best kept back.
local WORTH = { { 0, 1, 2 }, { 4, 17, 23 }, { 12, 12, 150 }, { 10, 11e3, 11e3 }, { 1e8, 1e8, 1e8 } }
local SLIPS, fours_to_try = { easy = 9, normal = 2, hard = 0 }, 150 -- a bound on a move's search

---@return number, integer? # a stone's worth there, and where the rival must answer if it is a four
local function worth(cells, point, stone)
  local total, threes, block = 0, 0, nil
  for _, step in ipairs(STEPS) do
    local most, ways = 1, 0
    for first = point - 4 * step, point, step do -- each row of five that holds the point
      local count, gap = 0, nil
      for p = first, first + 4 * step, step do
        if p == point or cells[p] == stone then count = count + 1
        elseif cells[p] == "." then gap = p else count = 0 break end
      end
      if count > most then most, ways = count, 1 elseif count == most then ways = ways + 1 end
      if count == 4 then block = gap end
    end
    if most == 3 and ways > 1 then threes = threes + 1 end
    total = total + WORTH[most][math.max(1, math.min(ways, 3))]
  end
  return threes > 1 and total + 1100 or total, block -- two open threes cannot both be blocked
end

---@return number # its worth, which is WON or more if four after four leads from there to five
local function foresee(cells, point, stone, rival, depth)
  local value, block = worth(cells, point, stone)
  if value >= WON or not block or depth == 0 or fours_to_try == 0 then return value end
  cells[point], cells[block], fours_to_try = stone, rival, fours_to_try - 1
  local wins, _, counter = false, worth(cells, block, rival)
  for _, step in ipairs(counter and {} or STEPS) do
    for p = point - 4 * step, point + 4 * step, step do
      wins = wins or cells[p] == "." and foresee(cells, p, stone, rival, depth - 1) >= WON
    end
  end
  cells[point], cells[block] = ".", "."
  return wins and value + WON or value
end

return {
  title = { en = "Omok", ko = "오목" }, color = "#ffb86b", seats = 2,
  pitch = { en = "Five stones in a line win.", ko = "돌 다섯 개를 먼저 이으면 이겨요." },
  options = { { name = "turn_seconds", min = 0, max = 600, default = 0, in_events = 30 } },
  setup = function(_, options, first)
    local board, seconds = {}, options.turn_seconds
    for row = 1, SIZE do board[row] = ("."):rep(SIZE) end
    set_timer(seconds)
    return { board = board, black = first, to_move = first, stones = 0, seconds = seconds }
  end,
  moves = {
    place = { fields = { x = number(0, 14), y = number(0, 14) }, play = function(state, seat, move)
      local x, y, board = move.x, move.y, state.board
      if at(board, x, y) ~= "." then refuse("occupied", "That point is taken") end
      board[y + 1] = board[y + 1]:sub(1, x) .. seat .. board[y + 1]:sub(x + 2)
      state.last, state.line = { x, y }, line_through(board, x, y)
      state.stones, state.to_move = state.stones + 1, 1 - seat
      if state.line then finish(state, "five", seat)
      elseif state.stones == SIZE * SIZE then finish(state, "full")
      else set_timer(state.seconds) end
    end },
    resign = { any_time = true, play = function(state, by) finish(state, "resigned", 1 - by) end },
  },
  timeout = function(state) finish(state, "time", 1 - state.to_move) end,
  leave = function(state, seat) finish(state, "left", 1 - seat) end,
  result = function(state) return state.ending and { winner = state.winner } end,
  view = function(state) state.turn_left_ms = time_left(); return state end, -- nothing is secret
  bot = function(view, seat, level)
    local cells, own, rival, best, pick = {}, tostring(seat), tostring(1 - seat), -1, nil
    for p = 0, SIZE * ROW - 1 do cells[p] = at(view.board, p % ROW, p // ROW) end
    for p = 0, SIZE * ROW - 1 do
      local far, depth = (p % ROW - 7) ^ 2 + (p // ROW - 7) ^ 2, level == "hard" and 6 or 0
      local score = cells[p] == "." and math.random() ^ SLIPS[level] * (math.random(9) / (4 + far)
        + 2.4 * foresee(cells, p, own, rival, depth) + foresee(cells, p, rival, own, depth))
      if score and score > best then best, pick = score, p end
    end
    return { type = "place", x = pick % ROW, y = pick // ROW }
  end,
}
