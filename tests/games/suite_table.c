#include "games/suite_table.h"

#include "support/check.h"

static void assert_is_sound(const struct table *table) {
    if (table->match->fault)
        fail_msg("%s", table->match->fault);
}

static void keep_step(struct table *table) {
    assert_is_sound(table);
    buffer_append(&table->journal, table->step.rows.data, table->step.rows.length);
    if (table->after_step)
        table->after_step(table);
}

static bool apply(struct table *table, struct game_input input) {
    table->why = (struct refusal){0};
    input.at = table->now;
    if (match_apply(table->match, &input, &table->step, &table->why)) {
        table->accepted++;
        keep_step(table);
        return true;
    }
    assert_is_sound(table);
    assert_true(table->why.code[0] && table->why.message[0]);
    table->refused++;
    if (table->after_refusal)
        table->after_refusal(table);
    return false;
}

static bool deal_if_asked(struct table *table, const struct game_input *input) {
    const struct game *game = table->game;
    json_t *request =
        game->deal_request ? game->deal_request(table->match->state, input).body : NULL;
    if (!request)
        return true;
    struct budget budget = {.units_left = 1000 * BUDGET_UNITS_A_MS};
    struct refusal why;
    json_t *body = game->deal(request, &table->rng, &budget, &why);
    bool dealt = body;
    if (dealt) {
        if (table->match->terms.daily)
            json_object_set_new(body, "date", json_string("2030-01-01"));
        assert_true(
            apply(table, (struct game_input){.kind = INPUT_DEAL, .seat = -1, .body = body}));
        assert_int_equal(table->step.events.count, 0);
    }
    json_decref(request);
    json_decref(body);
    return dealt;
}

void table_open(struct table *table, const struct game *game, const struct game_example *example,
                uint64_t seed) {
    *table = (struct table){.game = game, .seats = example->seats};
    rng_seed_number(&table->rng, seed);
    json_t *options = json_loads(example->options, 0, NULL);
    struct match_setup setup = {
        .game = game, .rules = game->rules, .seats = example->seats, .options = options};
    rng_fill(&table->rng, setup.seed, sizeof setup.seed);
    table->match = match_create(&setup, &table->step);
    json_decref(options);
    if (!table->match)
        fail_msg("%s refuses its own example %s", game->id, example->options);
    keep_step(table);
    assert_true(deal_if_asked(table, NULL));
}

void table_close(struct table *table) {
    match_destroy(table->match);
    match_step_free(&table->step);
    buffer_free(&table->journal);
}

void table_wait(struct table *table, match_ms duration) {
    table->now += duration;
    while (match_wake_is_due(table->match, table->now)) {
        match_ms due = table->match->wait.wake_at;
        match_wake(table->match, &table->step);
        assert_true(table->match->wait.over || table->match->wait.wake_at > due);
        keep_step(table);
    }
}

bool table_move(struct table *table, int seat, const struct move *move) {
    struct game_input input = {.kind = INPUT_MOVE, .seat = seat, .at = table->now, .move = move};
    return deal_if_asked(table, &input) && apply(table, input);
}

bool table_send(struct table *table, int seat, json_t *message) {
    const struct move_type *types = table->game->moves;
    const char *type = json_string_value(json_object_get(message, "type"));
    struct move move;
    struct refusal why;
    assert_true(move_read(types, move_find_type(types, type), message, &move, &why));
    json_decref(message);
    return table_move(table, seat, &move);
}

static void move_at_random(struct table *table, int seat) {
    json_t *view = fixtures_view(table->match, seat);
    table_send(table, seat, fixtures_random_message(table->game, view, seat, &table->rng));
    json_decref(view);
}

static void invite_friends(struct table *table) {
    json_t *options = table->game->with_friends(table->match->options);
    if (options)
        apply(table, (struct game_input){.kind = INPUT_OPTIONS, .seat = -1, .body = options});
    json_decref(options);
}

void table_act_at_random(struct table *table) {
    table_wait(table, rng_below(&table->rng, 400));
    const struct match *match = table->match;
    if (match->wait.over)
        return;
    int seat = (int)rng_below(&table->rng, (uint32_t)table->seats);
    bool seated = match->seated & AUDIENCE_OF(seat);
    bool others_stay = match->seated & ~AUDIENCE_OF(seat);
    uint32_t roll = rng_below(&table->rng, 100);
    if (roll == 0)
        apply(table, (struct game_input){.kind = INPUT_RESUME, .seat = -1});
    else if (roll == 1 && seated && others_stay && !match->terms.bots_cover)
        apply(table, (struct game_input){.kind = INPUT_LEAVE, .seat = seat});
    else if (roll == 2 && match->terms.max_seats == 1 && table->game->with_friends)
        invite_friends(table);
    else if (roll == 3 && match->terms.late_join && table->seats < match->terms.max_seats)
        apply(table, (struct game_input){.kind = INPUT_JOIN, .seat = table->seats++});
    else if (seated)
        move_at_random(table, seat);
    else if (match->terms.late_join)
        apply(table, (struct game_input){.kind = INPUT_JOIN, .seat = seat});
}
