#include "match/journal.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/built_in.h"

#include <sodium.h>
#include <stdio.h>

enum { AT_COLUMN, SEAT_COLUMN, NAME_COLUMN, BODY_COLUMN };

/* Ten years: far past any match, and far short of overflowing a game's arithmetic. */
#define LATEST_TIME_MS (INT64_C(3650) * 24 * 3600 * 1000)

static const char time_row_name[] = "@time";
static const struct {
    const char *name;
    bool has_seat, has_body;
} input_kinds[] = {
    [INPUT_MOVE] = {"", true, false},
    [INPUT_JOIN] = {"@join", true, false},
    [INPUT_LEAVE] = {"@leave", true, false},
    [INPUT_DEAL] = {"@deal", false, true},
    [INPUT_OPTIONS] = {"@options", false, true},
    [INPUT_RESUME] = {"@resume", false, false},
};

void journal_write_setup(const struct match_setup *setup, struct buffer *out) {
    char seed[2 * RNG_SEED_SIZE + 1];
    sodium_bin2hex(seed, sizeof seed, setup->seed, RNG_SEED_SIZE);
    json_write_object(out, NULL);
    json_write_text(out, "game", setup->game->id);
    if (setup->game->edition)
        json_write_text(out, "edition", setup->game->edition);
    json_write_int(out, "rules", setup->rules);
    json_write_value(out, "options", setup->options);
    json_write_int(out, "seats", setup->seats);
    if (setup->first)
        json_write_int(out, "first", setup->first);
    json_write_text(out, "seed", seed);
    buffer_append_text(out, "}\n");
}

static void begin_row(match_ms at, int seat, struct buffer *out) {
    json_write_array(out, NULL);
    json_write_int(out, NULL, at);
    json_write_int(out, NULL, seat);
}

void journal_write_input(const struct game *game, const struct game_input *input,
                         struct buffer *out) {
    begin_row(input->at, input->seat, out);
    if (input->kind == INPUT_MOVE)
        move_write_row(game->moves, input->move, out);
    else
        json_write_text(out, NULL, input_kinds[input->kind].name);
    if (input_kinds[input->kind].has_body)
        json_write_value(out, NULL, input->body);
    buffer_append_text(out, "]\n");
}

void journal_write_time(match_ms at, struct buffer *out) {
    begin_row(at, -1, out);
    json_write_text(out, NULL, time_row_name);
    buffer_append_text(out, "]\n");
}

static const struct game *find_game(const struct registry *games, const json_t *line) {
    const char *id = json_text_at(line, "game"), *edition = json_text_at(line, "edition");
    return *edition ? registry_find_edition(games, id, edition) : built_in_find_game(id);
}

bool journal_read_setup(const struct registry *games, const json_t *line,
                        struct match_setup *setup) {
    struct refusal why;
    const char *seed = json_text_at(line, "seed");
    size_t seed_size = 0;
    setup->game = find_game(games, line);
    setup->first = 0;
    return setup->game &&
           json_read_int(line, "rules", REQUIRED, setup->game->oldest_rules, setup->game->rules,
                         &setup->rules, &why) &&
           json_read_int(line, "seats", REQUIRED, 1, GAME_MAX_SEATS, &setup->seats, &why) &&
           json_read_int(line, "first", OPTIONAL, 0, setup->seats - 1, &setup->first, &why) &&
           json_read_object(line, "options", REQUIRED, &setup->options, &why) &&
           sodium_hex2bin(setup->seed, RNG_SEED_SIZE, seed, strlen(seed), NULL, &seed_size, NULL) ==
               0 &&
           seed_size == RNG_SEED_SIZE;
}

static enum game_input_kind find_kind(const char *name) {
    for (size_t kind = 0; kind < COUNT_OF(input_kinds); kind++)
        if (strcmp(input_kinds[kind].name, name) == 0)
            return (enum game_input_kind)kind;
    return INPUT_MOVE;
}

bool journal_read_row(const struct game *game, const json_t *line, struct journal_row *row) {
    struct refusal why;
    int64_t at, seat;
    const char *name = json_string_value(json_array_get(line, NAME_COLUMN));
    if (!name ||
        !json_check_int(json_array_get(line, AT_COLUMN), "at", 0, LATEST_TIME_MS, &at, &why) ||
        !json_check_int(json_array_get(line, SEAT_COLUMN), "seat", -1, GAME_MAX_SEATS - 1, &seat,
                        &why))
        return false;
    enum game_input_kind kind = find_kind(name);
    row->input = (struct game_input){.kind = kind, .seat = (int)seat, .at = at};
    row->time_only = strcmp(name, time_row_name) == 0;
    if (row->time_only)
        return true;
    if (input_kinds[kind].has_seat != (seat >= 0))
        return false;
    if (kind == INPUT_MOVE) {
        row->input.move = &row->move;
        return move_read_row(game->moves, line, NAME_COLUMN, &row->move);
    }
    if (input_kinds[kind].has_body)
        row->input.body = json_array_get(line, BODY_COLUMN);
    return !input_kinds[kind].has_body || json_is_object(row->input.body);
}

bool journal_has_move(const char *rows, size_t length) {
    for (const char *at = rows, *end = rows + length, *newline;
         (newline = memchr(at, '\n', (size_t)(end - at))); at = newline + 1) {
        const char *name = memchr(at, '"', (size_t)(newline - at));
        if (name && name[1] != '@')
            return true;
    }
    return false;
}

bool journal_has_join(const char *rows, size_t length, int seat) {
    char ending[32];
    snprintf(ending, sizeof ending, ",%d,\"%s\"]\n", seat, input_kinds[INPUT_JOIN].name);
    return memmem(rows, length, ending, strlen(ending));
}
