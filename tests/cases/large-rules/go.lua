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

return {
  seats = 2,
  setup = function()
    local board = {}
    for point = 1, SIZE * SIZE do board[point] = EMPTY end
    return { board = board, to_move = 0, turns = 0, seen = {} }
  end,
  moves = {
    place = {
      fields = { point = number(1, SIZE * SIZE) },
      play = function(state, seat, move)
        local board = state.board
        if board[move.point] ~= EMPTY then refuse("occupied") end
        board[move.point] = seat
        for _, near in ipairs(neighbours(move.point)) do
          if board[near] == 1 - seat then remove_if_dead(board, near) end
        end
        remove_if_dead(board, move.point)
        local position = table.concat(board)
        if state.seen[position] then refuse("repeats") end
        state.seen[position], state.to_move, state.turns = true, 1 - seat, state.turns + 1
      end,
    },
  },
  view = function(state) return { board = state.board, to_move = state.to_move } end,
  result = function(state)
    if state.turns < 500 then return nil end
    local stones = { [0] = 0, 0, 0 }
    for _, stone in ipairs(state.board) do stones[stone] = stones[stone] + 1 end
    return { scores = stones }
  end,
  bot = function(view)
    local point
    repeat point = math.random(#view.board) until view.board[point] == EMPTY
    return { type = "place", point = point }
  end,
}
