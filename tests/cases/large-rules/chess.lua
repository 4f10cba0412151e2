-- Chess without castling or en passant, written with no thought for speed: each move is tried on a
-- copy of the board, against all of the rival's replies.
local STRAIGHT = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local DIAGONAL = { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }
local EVERY = table.move(DIAGONAL, 1, 4, 5, { table.unpack(STRAIGHT) })
local JUMPS = { { 1, 2 }, { 2, 1 }, { -1, 2 }, { -2, 1 }, { 1, -2 }, { 2, -1 }, { -1, -2 }, { -2, -1 } }
local WAYS = { rook = STRAIGHT, bishop = DIAGONAL, queen = EVERY, king = EVERY, knight = JUMPS }
local BACK_ROW = { "rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook" }

---@alias Board (false|{ seat: integer, kind: string })[]

---@type fun(board: Board, from: integer, moves: table[])
local function add_moves(board, from, moves)
  local piece, x, y = board[from], from % 8, from // 8
  if piece.kind == "pawn" then
    local ahead = piece.seat == 0 and 8 or -8
    for side = math.max(-1, -x), math.min(1, 7 - x) do
      local target = board[from + ahead + side]
      if (side == 0 and not target) or (side ~= 0 and target and target.seat ~= piece.seat) then
        table.insert(moves, { from = from, to = from + ahead + side })
      end
    end
    return
  end
  for _, way in ipairs(WAYS[piece.kind]) do
    for distance = 1, (piece.kind == "king" or piece.kind == "knight") and 1 or 7 do
      local to_x, to_y = x + way[1] * distance, y + way[2] * distance
      if to_x < 0 or to_x > 7 or to_y < 0 or to_y > 7 then break end
      local target = board[to_y * 8 + to_x]
      if not target or target.seat ~= piece.seat then
        table.insert(moves, { from = from, to = to_y * 8 + to_x })
      end
      if target then break end
    end
  end
end

---@type fun(board: Board, seat: integer): table[]
local function all_moves(board, seat)
  local moves = {}
  for from = 0, 63 do
    if board[from] and board[from].seat == seat then add_moves(board, from, moves) end
  end
  return moves
end

---@type fun(board: Board, move: table): Board
local function after(board, move)
  local copy, piece = table.move(board, 0, 63, 0, {}), board[move.from]
  local promotes = piece.kind == "pawn" and (move.to < 8 or move.to > 55)
  copy[move.from], copy[move.to] = false, promotes and { seat = piece.seat, kind = "queen" } or piece
  return copy
end

---@type fun(board: Board, seat: integer): boolean
local function in_check(board, seat)
  for _, reply in ipairs(all_moves(board, 1 - seat)) do
    if board[reply.to] and board[reply.to].kind == "king" then return true end
  end
  return false
end

---@type fun(board: Board, seat: integer): table[]
local function safe_moves(board, seat)
  local safe = {}
  for _, move in ipairs(all_moves(board, seat)) do
    move.type = "move"
    if not in_check(after(board, move), seat) then table.insert(safe, move) end
  end
  return safe
end

return {
  seats = 2,
  setup = function()
    local board = {}
    for square = 0, 63 do
      local row = square // 8
      local kind = (row == 0 or row == 7) and BACK_ROW[square % 8 + 1] or "pawn"
      board[square] = (row < 2 or row > 5) and { seat = row // 4, kind = kind }
    end
    return { board = board, to_move = 0, history = {}, allowed = safe_moves(board, 0) }
  end,
  moves = {
    move = {
      fields = { from = number(0, 63), to = number(0, 63) },
      play = function(state, seat, move)
        local found = false
        for _, allowed in ipairs(state.allowed) do
          found = found or (allowed.from == move.from and allowed.to == move.to)
        end
        if not found then refuse("illegal_move") end
        state.board, state.to_move = after(state.board, move), 1 - seat
        state.allowed = safe_moves(state.board, state.to_move)
        table.insert(state.history, ("%d-%d"):format(move.from, move.to))
      end,
    },
  },
  view = function(state) return state end,
  result = function(state)
    if #state.history == 200 then return {} end
    if #state.allowed > 0 then return nil end
    return { winner = in_check(state.board, state.to_move) and 1 - state.to_move }
  end,
  bot = function(view) return view.allowed[math.random(#view.allowed)] end,
}
