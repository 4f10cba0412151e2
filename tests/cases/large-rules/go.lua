-- Go on 19 by 19, with captures. No position may come twice, and each is remembered whole.
local SIZE, EMPTY = 19, 2

---@type fun(point: integer): integer[]
local function neighbours(point)
  local x, near = (point - 1) % SIZE, {}
  if x > 0 then table.insert(near, point - 1) end
  if x < SIZE - 1 then table.insert(near, point + 1) end
  if point > SIZE then table.insert(near, point - SIZE) end
  if point <= SIZE * (SIZE - 1) then table.insert(near, point + SIZE) end
  return near
end

---@type fun(board: integer[], point: integer, group: table): boolean  Whether it has a liberty
local function gather(board, point, group)
  local breathes = false
  group[point] = true
  for _, near in ipairs(neighbours(point)) do
    if board[near] == EMPTY then breathes = true end
    if board[near] == board[point] and not group[near] then
      breathes = gather(board, near, group) or breathes
    end
  end
  return breathes
end

---@type fun(board: integer[], point: integer)
local function remove_if_dead(board, point)
  local group = {}
  if gather(board, point, group) then return end
  for stone in pairs(group) do board[stone] = EMPTY end
end

---@type fun(board: integer[], point: integer, seat: integer): string  The position after that stone
local function put(board, point, seat)
  board[point] = seat
  for _, near in ipairs(neighbours(point)) do
    if board[near] == 1 - seat then remove_if_dead(board, near) end
  end
  remove_if_dead(board, point)
  return table.concat(board)
end

---@type fun(position: string): string  All positions would not fit a view, so a bot gets these
local function fingerprint(position)
  local hash = 0
  for at = 1, #position, SIZE do
    hash = hash * 1000003 + tonumber(position:sub(at, at + SIZE - 1), 3)
  end
  return ("%x "):format(hash % 0xfffffffb)
end

return {
  seats = 2,
  setup = function()
    local board = {}
    for point = 1, SIZE * SIZE do board[point] = EMPTY end
    return { board = board, to_move = 0, turns = 0, seen = {}, prints = " " }
  end,
  moves = {
    place = {
      fields = { point = number(1, SIZE * SIZE) },
      play = function(state, seat, move)
        local board = state.board
        if board[move.point] ~= EMPTY then refuse("occupied") end
        local position = put(board, move.point, seat)
        if state.seen[position] then refuse("repeats") end
        state.seen[position], state.to_move, state.turns = true, 1 - seat, state.turns + 1
        state.prints = state.prints .. fingerprint(position)
      end,
    },
  },
  view = function(state)
    return { board = state.board, to_move = state.to_move, prints = state.prints }
  end,
  result = function(state)
    if state.turns < 500 then return nil end
    local stones = { [0] = 0, 0, 0 }
    for _, stone in ipairs(state.board) do stones[stone] = stones[stone] + 1 end
    return { scores = stones }
  end,
  bot = function(view, seat)
    local start = math.random(#view.board)
    for offset = 1, #view.board do
      local point = (start + offset) % #view.board + 1
      local board = view.board[point] == EMPTY and { table.unpack(view.board) }
      if board and not view.prints:find(" " .. fingerprint(put(board, point, seat)), 1, true) then
        return { type = "place", point = point }
      end
    end
  end,
}
