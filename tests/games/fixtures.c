#include "games/fixtures.h"

#include "base/alloc.h"
#include "games/snake/snake.h"
#include "support/check.h"

#include <stdlib.h>

extern const struct game_fixture minesweeper_fixture, auction_fixture, snake_fixture,
    pingpong_fixture, omok_fixture, dice_fixture, brittle_fixture, botless_fixture;

static void fold_by_replacing(json_t *view, const json_t *diff) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)diff, key, value)
        if (json_object_get(view, key))
            json_object_set_new(view, key, json_deep_copy(value));
}

/* A drop-in's view may gain fields. */
static void fold_dropin(json_t *view, const json_t *diff) {
    static const char *const envelope[] = {"type", "seq", "by", "at", "step"};
    json_object_update_new(view, json_deep_copy(diff));
    for (size_t i = 0; i < COUNT_OF(envelope); i++)
        json_object_del(view, envelope[i]);
}

static void fold_minesweeper(json_t *view, const json_t *diff) {
    fold_by_replacing(view, diff);
    size_t index;
    json_t *run;
    json_array_foreach(json_object_get(diff, "cells"), index, run) {
        size_t x = (size_t)json_integer_value(json_array_get(run, 0));
        size_t y = (size_t)json_integer_value(json_array_get(run, 1));
        const json_t *cells = json_array_get(run, 2);
        json_t *row = json_array_get(json_object_get(view, "board"), y);
        assert_true(x + json_string_length(cells) <= json_string_length(row));
        char *text = alloc_text(json_string_value(row));
        memcpy(text + x, json_string_value(cells), json_string_length(cells));
        json_string_set(row, text);
        free(text);
    }
}

static const struct entry {
    const char *id;
    const struct game_fixture *fixture;
    void (*fold)(json_t *view, const json_t *diff);
} entries[] = {
    {"minesweeper", &minesweeper_fixture, fold_minesweeper},
    {"auction", &auction_fixture, fold_by_replacing},
    {"snake", &snake_fixture, snake_fold},
    {"pingpong", &pingpong_fixture, fold_by_replacing},
    {"omok", &omok_fixture, fold_dropin},
    {"dice", &dice_fixture, fold_dropin},
    {"brittle", &brittle_fixture, fold_dropin},
    {"botless", &botless_fixture, fold_dropin},
    {"costly", NULL, fold_dropin},
};

static const struct entry *find_entry(const struct game *game) {
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (strcmp(entries[i].id, game->id) == 0)
            return &entries[i];
    fail_msg("%s has no fixture", game->id);
    abort();
}

const struct game_fixture *fixtures_find(const struct game *game) {
    return find_entry(game)->fixture;
}

void fixtures_fold(const struct game *game, json_t *view, const json_t *diff) {
    find_entry(game)->fold(view, diff);
}

json_t *fixtures_random_message(const struct game *game, const json_t *view, int seat,
                                struct rng *rng) {
    if (fixtures_find(game)->random_message)
        return fixtures_find(game)->random_message(view, seat, rng);
    struct move move = {0};
    fixtures_find(game)->random_move(view, seat, rng, &move);
    const struct move_type *type = &game->moves[move.type];
    json_t *message = json_pack("{ss}", "type", type->name);
    for (int i = 0; i < MOVE_MAX_FIELDS && type->fields[i].name; i++) {
        const struct move_field *field = &type->fields[i];
        json_t *value = field->list_max ? json_array() : NULL;
        for (int arg = i; value && arg < move.arg_count; arg++)
            json_array_append_new(value, json_integer(move.args[arg]));
        if (!value && move.args[i] != MOVE_ABSENT)
            value = field->choices ? json_string(field->choices[move.args[i]])
                                   : json_integer(move.args[i]);
        if (value)
            json_object_set_new(message, field->name, value);
    }
    return message;
}

json_t *fixtures_view(const struct match *match, int viewer) {
    struct buffer text = {0};
    match_write_view(match, viewer, match->reached, NULL, &text);
    json_t *view = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, NULL);
    if (!view)
        fail_msg("a view is not JSON: %s", buffer_text(&text));
    buffer_free(&text);
    return view;
}

static bool is_within(const json_t *one, const json_t *other) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)one, key, value) {
        size_t length = strlen(key);
        bool is_clock = length > 3 && strcmp(key + length - 3, "_ms") == 0;
        if (!is_clock && !json_equal(value, json_object_get(other, key)))
            return false;
    }
    return true;
}

bool fixtures_equal_but_for_clocks(const json_t *one, const json_t *other) {
    return is_within(one, other) && is_within(other, one);
}

void fixtures_assert_same_view(const json_t *one, const json_t *other, const char *what) {
    if (fixtures_equal_but_for_clocks(one, other))
        return;
    json_dumpf(one, stderr, JSON_COMPACT | JSON_SORT_KEYS);
    fputc('\n', stderr);
    json_dumpf(other, stderr, JSON_COMPACT | JSON_SORT_KEYS);
    fputc('\n', stderr);
    fail_msg("%s", what);
}
