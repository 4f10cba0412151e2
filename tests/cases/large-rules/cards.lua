-- Tricks for eight, from two decks. Each seat sees its own hand, and every card played so far.
local SEATS, SUITS = 8, { "clubs", "diamonds", "hearts", "spades" }

---@type fun(a: table, b: table): boolean
local function in_order(a, b) return a.suit < b.suit or (a.suit == b.suit and a.rank < b.rank) end

return {
  seats = SEATS,
  setup = function()
    local state, deck = { to_move = 0, hands = {}, tricks = {}, played = {} }, {}
    for card = 0, 103 do deck[card + 1] = { suit = SUITS[card % 4 + 1], rank = card // 8 + 2 } end
    shuffle(deck)
    for seat = 0, SEATS - 1 do
      state.hands[seat], state.tricks[seat] = table.move(deck, seat * 13 + 1, seat * 13 + 13, 1, {}), 0
      table.sort(state.hands[seat], in_order)
    end
    return state
  end,
  moves = {
    put = {
      fields = { card = number(1, 13) },
      play = function(state, seat, move)
        if move.card > #state.hands[seat] then refuse("no_card") end
        local card = table.remove(state.hands[seat], move.card)
        card.seat, state.to_move = seat, (seat + 1) % SEATS
        table.insert(state.played, card)
        if #state.played % SEATS > 0 then return end
        local trick = { table.unpack(state.played, #state.played - SEATS + 1) }
        table.sort(trick, in_order)
        state.to_move = trick[SEATS].seat
        state.tricks[state.to_move] = state.tricks[state.to_move] + 1
      end,
    },
  },
  view = function(state, seat)
    return { hand = state.hands[seat], played = state.played, tricks = state.tricks,
      to_move = state.to_move }
  end,
  result = function(state) return #state.played == 104 and { scores = state.tricks } end,
  bot = function(view) return { type = "put", card = math.random(#view.hand) } end,
}
