/* Two tables of liar's dice are played alike, but for one roll, which gives a viewer the same hand
 * at both and everyone else another. Until the cups are lifted, that viewer must not be able to
 * tell the tables apart: not by a view, a diff, a refusal, what their bot is given, or an event's
 * screen.
 */
#include "games/suite_dice.h"

#include "base/json_read.h"
#include "games/suite_table.h"
#include "support/check.h"
#include "support/test_games.h"

enum { SEATS = 3, MAX_TRIES = 1000, MOVES = 30, REVEAL_MS = 10000 };

static const struct game_example example = {"{\"dice\":2,\"turn_seconds\":0}", SEATS};

static int64_t read_number(const struct table *table, const char *field) {
    json_t *view = fixtures_view(table->match, VIEWER_SPECTATOR);
    int64_t number = json_int_at(view, field);
    json_decref(view);
    return number;
}

/* Takes the message, and gives it the turn's number and the seat that is to move. */
static bool send_move(struct table *table, json_t *message) {
    json_object_set_new(message, "turn", json_integer(read_number(table, "turn")));
    return table_send(table, (int)read_number(table, "to_move"), message);
}

static void challenge(struct table *table) {
    assert_true(send_move(table, json_pack("{ss}", "type", "challenge")));
}

/* At the start of round 1 or 2, whose dice come from `roll` alone. */
static void open_at_round(struct table *table, int round, uint64_t roll) {
    table_open(table, registry_find_game(test_games(), "dice"), &example, round == 1 ? roll : 1);
    if (round == 1)
        return;
    assert_true(send_move(table, json_pack("{ss si si}", "type", "bid", "count", 1, "face", 2)));
    challenge(table);
    rng_seed_number(&table->match->rng, roll);
    table_wait(table, REVEAL_MS);
    assert_int_equal(read_number(table, "round"), 2);
}

static bool have_same(const struct table pair[2], int viewer, const char *field) {
    json_t *one = fixtures_view(pair[0].match, viewer),
           *other = fixtures_view(pair[1].match, viewer);
    assert_non_null(json_object_get(one, field));
    bool same = json_equal(json_object_get(one, field), json_object_get(other, field));
    json_decref(one);
    json_decref(other);
    return same;
}

static bool differ_in_secrets_alone(const struct table pair[2], int viewer) {
    for (int seat = 0; seat < SEATS; seat++)
        if (have_same(pair, seat, "hand") != (seat == viewer))
            return false;
    return have_same(pair, VIEWER_SPECTATOR, "to_move");
}

static void open_pair(struct table pair[2], int round, int viewer) {
    open_at_round(&pair[0], round, 1);
    for (uint64_t roll = 2;; roll++) {
        assert_true(roll < MAX_TRIES);
        open_at_round(&pair[1], round, roll);
        if (differ_in_secrets_alone(pair, viewer))
            return;
        table_close(&pair[1]);
    }
}

static void write_all_told(const struct table *table, int viewer, struct buffer *out) {
    const struct game_events *events = &table->step.events;
    match_write_view(table->match, viewer, table->now, NULL, out);
    if (viewer < GAME_MAX_SEATS)
        match_write_bot_view(table->match, viewer, table->now, out);
    for (int i = 0; i < events->count; i++)
        if (events->list[i].to & AUDIENCE_OF(viewer))
            game_events_write(events, i, out);
    buffer_printf(out, " %s %s", table->why.code, table->why.message);
    struct game_progress progress = game_read_progress(table->game, table->match->state);
    for (int seat = 0; seat < SEATS; seat++)
        buffer_printf(out, " %d %d", progress.done, progress.seat[seat].score);
}

static bool look_alike(const struct table pair[2], int viewer) {
    struct buffer one = {0}, other = {0};
    write_all_told(&pair[0], viewer, &one);
    write_all_told(&pair[1], viewer, &other);
    bool alike = strcmp(buffer_text(&one), buffer_text(&other)) == 0;
    buffer_free(&one);
    buffer_free(&other);
    return alike;
}

static void check_round(int round, int viewer) {
    struct table pair[2];
    open_pair(pair, round, viewer);
    assert_true(look_alike(pair, viewer));
    for (int move = 0; move < MOVES; move++) {
        int count = 1 + move / 5, face = 1 + (int)rng_below(&pair[0].rng, 6);
        for (int i = 0; i < 2; i++)
            send_move(&pair[i],
                      json_pack("{ss si si}", "type", "bid", "count", count, "face", face));
        assert_true(look_alike(pair, viewer));
    }
    assert_true(pair[0].accepted > SEATS && pair[0].refused > 0);
    challenge(&pair[0]);
    challenge(&pair[1]);
    assert_false(look_alike(pair, viewer));
    table_close(&pair[0]);
    table_close(&pair[1]);
}

void dice_stay_under_their_cups(void **state) {
    (void)state;
    for (int round = 1; round <= 2; round++) {
        check_round(round, VIEWER_SPECTATOR);
        for (int seat = 0; seat < SEATS; seat++)
            check_round(round, seat);
    }
}
