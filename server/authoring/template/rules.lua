-- The rules of a game: two seats take turns to mark a square, and a full line wins.
-- They run on the server, which adds rooms, replays, ratings and the rest.
-- Seats count from 0. docs/game-reference.md in Nolpan's source has all that they can use.

local SIZE = 3 -- Squares a side. A first edit: make it 6, and LINE 4.
local LINE = 3 -- Marks in a line that win.
local EMPTY = -1

--- Where a square is in the board's list. x and y count from 0, and a Lua list from 1.
---@param x integer
---@param y integer
---@return integer
local function square(x, y)
  return y * SIZE + x + 1
end

--- Whether the mark at x, y is part of a full line.
---@param board integer[]
---@param x integer
---@param y integer
---@return boolean
local function completes_line(board, x, y)
  local seat = board[square(x, y)]
  for _, way in ipairs({ { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }) do
    local length = 1
    for sign = -1, 1, 2 do
      local dx, dy = way[1] * sign, way[2] * sign
      local u, v = x + dx, y + dy
      while u >= 0 and u < SIZE and v >= 0 and v < SIZE and board[square(u, v)] == seat do
        length, u, v = length + 1, u + dx, v + dy
      end
    end
    if length >= LINE then return true end
  end
  return false
end

return {
  title = "New game", -- Any text for people may also be { en = "...", ko = "..." }.
  pitch = { en = "Make a line before your rival does.", ko = "상대보다 먼저 한 줄을 만드세요." },
  color = "#7fd8be",
  seats = 2, -- Or a range, such as { min = 2, max = 6 }.

  -- What a room's host can choose. Events and quick play get `in_events` in place of 0.
  options = {
    {
      name = "turn_seconds",
      label = { en = "Seconds a turn", ko = "제한 시간(초)" },
      min = 0, max = 600, default = 0, in_events = 30,
    },
  },

  -- The state of a new match. Only the seat in `to_move` may move. `first` is the seat whose
  -- turn it is to begin: the next one in each match of a room.
  setup = function(seats, options, first)
    local board = {}
    for i = 1, SIZE * SIZE do board[i] = EMPTY end
    set_timer(options.turn_seconds)
    return { board = board, free = #board, to_move = first, turn_seconds = options.turn_seconds }
  end,

  -- The server checks the turn and the fields, and then `play` changes the state.
  moves = {
    place = {
      fields = { x = number(0, SIZE - 1), y = number(0, SIZE - 1) },
      play = function(state, seat, move)
        local at = square(move.x, move.y)
        if state.board[at] ~= EMPTY then refuse("occupied", "That square is taken") end
        state.board[at] = seat
        state.free = state.free - 1
        if completes_line(state.board, move.x, move.y) then state.winner = seat end
        state.to_move = 1 - seat
        set_timer(state.turn_seconds)
      end,
    },
  },

  -- The timer ran out.
  timeout = function(state)
    state.winner = 1 - state.to_move
  end,

  -- nil while the match goes on.
  result = function(state)
    if state.winner then return { winner = state.winner } end
    if state.free == 0 then return {} end -- A draw.
  end,

  -- All that players and spectators are sent: view.js gets it as `state`. For a game with secrets,
  -- take (state, seat), and return only what that seat may know; a spectator's seat is nil.
  view = function(state)
    return {
      board = state.board,
      size = SIZE,
      free = state.free,
      to_move = state.to_move,
      turn_seconds = state.turn_seconds,
      turn_ms = time_left(),
    }
  end,

  -- A list of the moves that a seat can make gives the game bots at three levels. They try moves
  -- out on a copy of the view, so it must hold all that `play` reads, or else see `imagine`.
  legal = function(view, seat)
    local moves = {}
    for i, mark in ipairs(view.board) do
      if mark == EMPTY then
        moves[#moves + 1] = { type = "place", x = (i - 1) % SIZE, y = (i - 1) // SIZE }
      end
    end
    return moves
  end,
}
