#include "games/auction/auction.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "games/auction/bot.h"
#include "games/auction/card.h"
#include "games/auction/view.h"

#include <stdlib.h>

enum { USUAL_TURN_SECONDS = 30, MAX_TURN_SECONDS = 3600 };

static const char *const rule_names[] = {
    [AUCTION_MINUS] = "minus", [AUCTION_CLASSIC] = "classic", NULL};

static const struct move_type moves[] = {
    [AUCTION_TAKE] = {"take", {{.name = "turn", .max = INT32_MAX}}},
    [AUCTION_PASS] = {"pass", {{.name = "turn", .max = INT32_MAX}}},
    {0},
};

static const struct leaderboard boards[] = {
    {"auction", "Minus Auction", "마이너스 경매", BOARD_RATINGS, HIGHER_WINS, "rating"},
    {0},
};

static json_t *check_options(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why) {
    (void)game;
    static const char *const keys[] = {"rules", "turn_seconds", NULL};
    int rules = AUCTION_MINUS, turn_seconds = 0;
    if (!json_check_keys(raw, keys, why) ||
        !json_read_choice(raw, "rules", OPTIONAL, rule_names, &rules, why) ||
        !json_read_int(raw, "turn_seconds", OPTIONAL, 0, MAX_TURN_SECONDS, &turn_seconds, why))
        return NULL;
    terms->min_seats = rules == AUCTION_CLASSIC ? 3 : 2;
    terms->max_seats = rules == AUCTION_CLASSIC ? AUCTION_MAX_SEATS : 6;
    terms->bots = terms->bots_cover = terms->by_turns = true;
    if (rules == AUCTION_MINUS && turn_seconds == 0)
        terms->ratings = boards[0].id;
    return json_pack("{s:s,s:i}", "rules", rule_names[rules], "turn_seconds", turn_seconds);
}

static void turn_timers_on(const struct game *game, json_t *options) {
    (void)game;
    if (json_int_at(options, "turn_seconds") == 0)
        json_object_set_new(options, "turn_seconds", json_integer(USUAL_TURN_SECONDS));
}

static void start_turn(struct auction *auction, match_ms now) {
    auction->turn_ends_at =
        auction->turn_ms && auction->table.item ? now + auction->turn_ms : GAME_NEVER;
}

static struct game_state *create(const struct game_setup *setup) {
    struct auction *auction = alloc_zeroed(1, sizeof *auction);
    bool classic = strcmp(json_text_at(setup->options, "rules"), rule_names[AUCTION_CLASSIC]) == 0;
    auction_deal(&auction->table, classic ? AUCTION_CLASSIC : AUCTION_MINUS, setup->seats,
                 setup->rng);
    auction->turn_ms = (int)json_int_at(setup->options, "turn_seconds") * 1000;
    start_turn(auction, 0);
    return (struct game_state *)auction;
}

static void destroy(struct game_state *state) {
    free(state);
}

static void play(struct auction *auction, enum auction_move move, match_ms now,
                 struct game_events *out) {
    struct auction_table before = auction->table;
    auction_play(&auction->table, move);
    auction->turn++;
    start_turn(auction, now);
    auction_emit_move(auction, &before, out);
}

static bool check_move(const struct auction *auction, int seat, const struct move *move,
                       struct refusal *why) {
    if (seat != auction->table.to_move)
        return refuse(why, "not_your_turn", NULL, "It is not your turn");
    if (move->args[0] != auction->turn)
        return refuse(why, "stale_turn", "turn", "That move is for turn %d, and this is turn %d",
                      move->args[0], auction->turn);
    if (move->type == AUCTION_PASS && auction->table.chips[seat] == 0)
        return refuse(why, "no_chips", NULL, "You have no chip to pass with, so you must take");
    return true;
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct auction *auction = (struct auction *)state;
    if (input->kind == INPUT_RESUME) {
        /* Whoever was thinking has to reconnect first, so the turn starts afresh. */
        start_turn(auction, input->at);
        if (auction->turn_ms)
            auction_emit_timer(auction, out);
        return true;
    }
    if (input->kind != INPUT_MOVE)
        return refuse(why, "match_in_play", NULL, "An auction's seats and options cannot change");
    if (!check_move(auction, input->seat, input->move, why))
        return false;
    play(auction, (enum auction_move)input->move->type, input->at, out);
    return true;
}

/* Time is up. A chip is the smaller loss, while there is one. */
static bool wake(struct game_state *state, struct game_events *out) {
    struct auction *auction = (struct auction *)state;
    bool has_chip = auction->table.chips[auction->table.to_move] > 0;
    play(auction, has_chip ? AUCTION_PASS : AUCTION_TAKE, auction->turn_ends_at, out);
    return true;
}

static struct game_wait waiting(const struct game_state *state) {
    const struct auction *auction = (const struct auction *)state;
    bool over = auction->table.item == 0;
    return (struct game_wait){.wake_at = auction->turn_ends_at,
                              .to_move = over ? 0 : AUDIENCE_OF(auction->table.to_move),
                              .over = over};
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    auction_write_view((const struct auction *)state, viewer, now, out);
}

/* No scores or leads, since they depend on the chips: the items alone would punish a good buy. */
static void progress(const struct game_state *state, struct game_progress *out) {
    const struct auction_table *table = &((const struct auction *)state)->table;
    int sold = 0;
    for (int seat = 0; seat < table->seats; seat++)
        sold += __builtin_popcountll(table->held[seat]);
    out->done = game_progress_share(sold, sold + table->left + (table->item != 0));
}

static void result(const struct game_state *state, struct game_result *out) {
    auction_write_result(&((const struct auction *)state)->table, out);
}

const struct game auction_game = {
    .id = "auction",
    .title = "Minus Auction",
    .korean_title = "마이너스 경매",
    .card = AUCTION_CARD,
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = boards,
    .check_options = check_options,
    .turn_timers_on = turn_timers_on,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .progress = progress,
    .result = result,
    .bot = auction_bot,
};
