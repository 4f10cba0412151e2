-- Liar's dice. Everyone rolls in secret, then bids in turn on how many dice of the whole table show
-- a face, until someone challenges. Whoever was wrong loses a die, and the last with dice wins.
-- A table with one entry a seat counts from 0, as seats do.

local REVEAL_SECONDS = 10
-- A move names the turn that it answers, so one that comes late or twice is refused.
local TURN = number(0, 99999)

---@alias Bid { seat: integer, count: integer, face: integer }

---@param counts integer[] each seat's dice
---@return integer
local function dice_in_play(counts)
  local total = 0
  for seat = 0, #counts do total = total + counts[seat] end
  return total
end

---@param hand integer[]
---@param face integer
---@param wild boolean whether ones count as every face
---@return integer
local function matching(hand, face, wild)
  local found = 0
  for _, die in ipairs(hand) do
    if die == face or (wild and die == 1) then found = found + 1 end
  end
  return found
end

---@param wild boolean wild ones are not bid on
---@return integer
local function lowest_face(wild) return wild and 2 or 1 end

---@param last Bid?
---@param face integer
---@return integer count the fewest of `face` that beat `last`
local function fewest(last, face)
  if not last then return 1 end
  return face > last.face and last.count or last.count + 1
end

---@param state table
---@param seat integer
---@return integer seat the next one that has dice
local function seat_after(state, seat)
  repeat seat = (seat + 1) % state.seats until state.counts[seat] > 0
  return seat
end

---@param state table
---@param seat integer
local function begin_turn(state, seat)
  state.turn, state.to_move = state.turn + 1, seat
  set_timer(state.turn_seconds)
end

---@param state table
local function begin_round(state)
  state.round, state.bids, state.reveal, state.hands = state.round + 1, {}, nil, {}
  for seat = 0, state.seats - 1 do
    local hand = {}
    for die = 1, state.counts[seat] do hand[die] = math.random(6) end
    table.sort(hand)
    state.hands[seat] = hand
  end
  begin_turn(state, state.opener)
end

---@param state table
---@param bid Bid
local function raise(state, bid)
  table.insert(state.bids, bid)
  begin_turn(state, seat_after(state, bid.seat))
end

---Lifts the cups. They stay up until everyone is ready, or for REVEAL_SECONDS.
---@param state table
---@param challenger integer
local function challenge(state, challenger)
  local bid, found, everyone = state.bids[#state.bids], 0, {}
  for seat = 0, state.seats - 1 do
    found = found + matching(state.hands[seat], bid.face, state.wild)
    if not state.gone[seat] then table.insert(everyone, seat) end
  end
  local loser = found >= bid.count and challenger or bid.seat
  state.reveal = { hands = state.hands, found = found, challenger = challenger, loser = loser }
  state.counts[loser], state.leaver = state.counts[loser] - 1, nil
  if state.counts[loser] == 0 then table.insert(state.out, loser) end
  state.opener = state.counts[loser] > 0 and loser or seat_after(state, loser)
  state.turn, state.to_move = state.turn + 1, #state.out < state.seats - 1 and everyone or nil
  set_timer(REVEAL_SECONDS)
end

---@param state table
---@param move { turn: integer }
---@param revealed boolean whether the move is one for when the cups are up
local function check_turn(state, move, revealed)
  if move.turn ~= state.turn then refuse("stale_turn", "That turn is over") end
  if revealed ~= (state.reveal ~= nil) then
    refuse("wrong_phase", revealed and "The bidding is not over" or "The bidding is over")
  end
end

---The next round no longer waits for this seat.
---@param state table
---@param seat integer
local function excuse(state, seat)
  for index, awaited in ipairs(state.to_move) do
    if awaited == seat then table.remove(state.to_move, index) end
  end
  if #state.to_move == 0 then begin_round(state) end
end

---A leaver is out. Bids that counted on their dice are void, so the others roll again.
local function leave(state, seat)
  local had_dice = state.counts[seat] > 0
  state.gone[seat], state.counts[seat] = true, 0
  if had_dice then table.insert(state.out, seat) end
  if state.opener == seat then state.opener = seat_after(state, seat) end
  if #state.out == state.seats - 1 then
    state.leaver, state.to_move = seat, nil
  elseif state.reveal then
    excuse(state, seat)
  elseif had_dice then
    state.leaver = seat
    begin_round(state)
  end
end

local moves = {
  bid = {
    fields = { turn = TURN, count = number(1, 36), face = number(1, 6) },
    play = function(state, seat, move)
      check_turn(state, move, false)
      if state.wild and move.face == 1 then refuse("wild_face", "Wild ones are not bid on") end
      if move.count > dice_in_play(state.counts) then
        refuse("too_many_dice", "There are not that many dice")
      end
      if move.count < fewest(state.bids[#state.bids], move.face) then
        refuse("low_bid", "Bid more dice, or as many of a higher face")
      end
      raise(state, { seat = seat, count = move.count, face = move.face })
    end,
  },
  challenge = {
    fields = { turn = TURN },
    play = function(state, seat, move)
      check_turn(state, move, false)
      if #state.bids == 0 then refuse("no_bid", "There is no bid to challenge") end
      challenge(state, seat)
    end,
  },
  roll = {
    fields = { turn = TURN },
    play = function(state, seat, move)
      check_turn(state, move, true)
      excuse(state, seat)
    end,
  },
}

local function legal(view, seat)
  if view.reveal then return { { type = "roll", turn = view.turn } } end
  local last = view.bids[#view.bids]
  local list = { last and { type = "challenge", turn = view.turn } }
  for face = lowest_face(view.wild), 6 do
    for count = fewest(last, face), dice_in_play(view.counts) do
      table.insert(list, { type = "bid", turn = view.turn, count = count, face = face })
    end
  end
  return list
end

-- `noise` blurs a bot's judgement, `trust` is how far it believes that rivals hold what they bid,
-- and `bluff` is how often it bids as if it held dice that it does not.
local LEVELS = {
  easy = { noise = 1.2, trust = 0, bluff = 0.3 },
  normal = { noise = 0.35, trust = 0.05, bluff = 0.2 },
  hard = { noise = 0.05, trust = 0.3, bluff = 0.15 },
}

---@param view table
---@param seat integer
---@param face integer
---@param trust number
---@return number[] odds odds[n] is the chance that the other seats hold at least n of `face`
local function odds_of(view, seat, face, trust)
  local named = {}
  for _, bid in ipairs(view.bids) do named[bid.seat] = named[bid.seat] or bid.face == face end
  local odds = { [0] = 1 }
  for rival = 0, #view.counts do
    for die = 1, rival == seat and 0 or view.counts[rival] do
      local chance = (view.wild and 2 or 1) / 6 + (named[rival] and trust / die or 0)
      for n = #odds + 1, 1, -1 do odds[n] = chance * odds[n - 1] + (1 - chance) * (odds[n] or 0) end
    end
  end
  return odds
end

---Picks the move that seems least likely to cost a die.
local function bot(view, seat, level)
  if view.reveal then return legal(view, seat)[1] end
  local style, last, odds, held = LEVELS[level], view.bids[#view.bids], {}, {}
  for face = lowest_face(view.wild), 6 do
    odds[face] = odds_of(view, seat, face, style.trust)
    held[face] = matching(view.hand, face, view.wild)
  end
  local pretended = math.random() < style.bluff and math.random(lowest_face(view.wild), 6)
  local function truth(bid, extra)
    return odds[bid.face][math.max(0, bid.count - held[bid.face] - extra)] or 0
  end
  -- A bid far below what the table must hold is safe, but only makes the round long.
  local timid = dice_in_play(view.counts) * (view.wild and 2 or 1) // 6 - 2
  local best, least = nil, math.huge
  for _, move in ipairs(legal(view, seat)) do
    local risk
    if move.type == "challenge" then
      risk = truth(last, 0)
    elseif move.count <= math.max(timid, fewest(last, move.face)) + 1 then
      risk = 0.8 * (1 - truth(move, move.face == pretended and 1 or 0))
      if move.face == pretended then risk = risk - 0.1 end
      if move.count < timid then risk = risk + 0.2 end
    end
    risk = risk and risk + style.noise * math.random()
    if risk and risk < least then best, least = move, risk end
  end
  return best
end

return {
  title = { en = "Liar's Dice", ko = "라이어 다이스" },
  pitch = {
    en = "Bid on hidden dice, or call the bluff.",
    ko = "숨긴 주사위로 속이고, 거짓말을 잡아내요.",
  },
  color = "#c6a2ff",
  seats = { min = 2, max = 6 },
  options = { -- strings.json has their labels
    { name = "dice", min = 1, max = 6, default = 5 },
    { name = "wild", default = true },
    { name = "turn_seconds", min = 0, max = 600, default = 45, in_events = 30 },
  },

  setup = function(seats, options, first)
    local state = {
      seats = seats, dice = options.dice, wild = options.wild, turn_seconds = options.turn_seconds,
      counts = {}, out = {}, gone = {}, round = 0, turn = -1, opener = first,
    }
    for seat = 0, seats - 1 do state.counts[seat] = options.dice end
    begin_round(state)
    return state
  end,

  moves = moves,
  leave = leave,

  -- What the timer plays does not depend on the player's dice, so it gives none of them away.
  timeout = function(state)
    if state.reveal then
      begin_round(state)
    elseif #state.bids > 0 then
      challenge(state, state.to_move)
    else
      raise(state, { seat = state.to_move, count = 1, face = lowest_face(state.wild) })
    end
  end,

  -- Of `state.hands`, a seat sees its own and a spectator none, until they are in `reveal`.
  view = function(state, seat)
    return {
      turn = state.turn, to_move = state.to_move, left_ms = time_left(), round = state.round,
      dice = state.dice, wild = state.wild, counts = state.counts, out = state.out,
      bids = state.bids, reveal = state.reveal, leaver = state.leaver,
      hand = seat and state.hands[seat],
    }
  end,

  result = function(state)
    if #state.out < state.seats - 1 then return nil end
    local ranks = { [state.opener] = 1 }
    for order, seat in ipairs(state.out) do ranks[seat] = state.seats + 1 - order end
    return { ranks = ranks }
  end,

  progress = function(view)
    local dealt, out = (#view.counts + 1) * view.dice, {}
    for seat = 0, #view.counts do out[seat] = view.counts[seat] == 0 end
    local lost = dealt - dice_in_play(view.counts)
    return { done = lost / (dealt - 1), scores = view.counts, out = out }
  end,

  legal = legal,
  bot = bot,
}
