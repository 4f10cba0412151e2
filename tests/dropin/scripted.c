#include "dropin/scripted.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "games/dropin/dropin.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *why) {
    fprintf(stderr, "%s\n", why);
    abort();
}

static char *swap_quotes(char *text, char from, char to) {
    for (char *at = text; (at = strchr(at, from));)
        *at = to;
    return text;
}

struct game *scripted_compile(const char *rules, struct refusal *why) {
    static const char *const reserved[] = {"chat", NULL};
    return dropin_compile(&(struct dropin_source){"test", rules, strlen(rules), reserved, false},
                          why);
}

static void keep_rows(struct scripted *table) {
    buffer_append(&table->journal, table->step.rows.data, table->step.rows.length);
}

void scripted_restart(struct scripted *table, int seats) {
    json_t *options = json_object();
    match_destroy(table->match);
    table->match = match_create(
        &(struct match_setup){.game = table->game, .rules = 1, .options = options, .seats = seats},
        &table->step);
    json_decref(options);
    if (!table->match)
        give_up("the game does not take that many seats");
    table->now = 0;
    table->journal.length = 0;
    keep_rows(table);
}

void scripted_open(struct scripted *table, const char *rules, int seats) {
    *table = (struct scripted){0};
    table->game = scripted_compile(rules, &table->why);
    if (!table->game)
        give_up(table->why.message);
    scripted_restart(table, seats);
}

void scripted_close(struct scripted *table) {
    match_destroy(table->match);
    match_step_free(&table->step);
    table->game->release(table->game);
    buffer_free(&table->journal);
    buffer_free(&table->text);
}

bool scripted_input(struct scripted *table, struct game_input input) {
    input.at = table->now;
    bool applied = match_apply(table->match, &input, &table->step, &table->why);
    keep_rows(table);
    return applied;
}

bool scripted_move(struct scripted *table, int seat, const char *message) {
    char *text = swap_quotes(alloc_text(message), '\'', '"');
    json_t *parsed = json_loads(text, 0, NULL);
    const char *name = json_string_value(json_object_get(parsed, "type"));
    int type = name ? move_find_type(table->game->moves, name) : -1;
    if (type < 0)
        give_up(message);
    struct move move;
    bool is_read = move_read(table->game->moves, type, parsed, &move, &table->why);
    json_decref(parsed);
    free(text);
    return is_read && scripted_input(table, (struct game_input){INPUT_MOVE, seat, .move = &move});
}

void scripted_wake(struct scripted *table) {
    if (table->match->wait.wake_at == GAME_NEVER)
        give_up("no timer runs");
    table->now = table->match->wait.wake_at;
    match_wake(table->match, &table->step);
    keep_rows(table);
}

bool scripted_ask_bot(struct scripted *table, int seat, struct rng *rng, struct bot_move *out) {
    struct budget budget = {.units_left = 100 * BUDGET_UNITS_A_MS};
    table->text.length = 0;
    match_write_bot_view(table->match, seat, table->now, &table->text);
    json_t *view = game_read_view(table->game, &table->text, &budget);
    *out = (struct bot_move){0};
    bool moved = table->game->bot(table->game, view, seat, BOT_EASY, rng, &budget, out);
    json_decref(view);
    return moved;
}

static const char *finish_text(struct scripted *table) {
    buffer_text(&table->text);
    return swap_quotes(table->text.data, '"', '\'');
}

const char *scripted_view(struct scripted *table, int viewer) {
    table->text.length = 0;
    match_write_view(table->match, viewer, table->now, NULL, &table->text);
    return finish_text(table);
}

const char *scripted_diff(struct scripted *table, int viewer) {
    for (int i = 0; i < table->step.events.count; i++) {
        if (table->step.events.list[i].to & AUDIENCE_OF(viewer)) {
            table->text.length = 0;
            json_write_object(&table->text, NULL);
            game_events_write(&table->step.events, i, &table->text);
            json_end_object(&table->text);
            return finish_text(table);
        }
    }
    return NULL;
}

char *scripted_read_file(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0)
        give_up(path);
    fclose(file);
    return text;
}
