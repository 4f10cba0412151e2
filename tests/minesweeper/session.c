#include "minesweeper/session.h"

#include "base/alloc.h"
#include "base/json_write.h"

#include <stdlib.h>

static const struct game *const game = &minesweeper_game;

json_t *quoted_json(const char *text) {
    char *copy = alloc_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, 0, NULL);
    free(copy);
    assert_non_null(value);
    return value;
}

void assert_fields(json_t *actual, const char *expected) {
    json_t *fields = quoted_json(expected), *value;
    const char *key;
    json_object_foreach(fields, key, value) {
        if (!json_equal(json_object_get(actual, key), value))
            fail_msg("\"%s\" of %s is not as in %s", key, json_dumps(actual, JSON_COMPACT),
                     expected);
    }
    json_decref(fields);
    json_decref(actual);
}

static struct budget ample_budget(void) {
    return (struct budget){.units_left = 1000 * BUDGET_UNITS_A_MS};
}

const char *session_input(struct session *session, struct game_input input) {
    input.at = session->now;
    game_events_clear(&session->events);
    bool applied = game->apply(session->state, &input, &session->events, &session->why);
    return applied ? "ok" : session->why.code;
}

static bool deal_if_asked(struct session *session, const struct game_input *input) {
    json_t *request = game->deal_request(session->state, input).body;
    if (!request)
        return true;
    struct budget budget = ample_budget();
    json_t *deal = game->deal(request, &session->rng, &budget, &session->why);
    json_decref(request);
    if (!deal)
        return false;
    if (session->terms.daily)
        json_object_set_new(deal, "date", json_string("2030-01-02"));
    struct game_input dealt = {.kind = INPUT_DEAL, .seat = -1, .body = deal};
    assert_string_equal(session_input(session, dealt), "ok");
    json_decref(deal);
    return true;
}

void session_start(struct session *session, const char *options, int seats, uint64_t seed) {
    *session = (struct session){0};
    rng_seed_number(&session->rng, seed);
    json_t *raw = quoted_json(options);
    session->options = game->check_options(game, raw, &session->terms, &session->why);
    json_decref(raw);
    assert_non_null(session->options);
    session->state = game->create(&(struct game_setup){.rules = game->rules,
                                                       .options = session->options,
                                                       .seats = seats,
                                                       .rng = &session->rng,
                                                       .game = game});
    session->common = (const struct mode_state *)session->state;
    assert_true(deal_if_asked(session, NULL));
}

static void forget_result(struct game_result *result) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        json_decref(result->seat[seat].details);
    json_decref(result->summary);
    *result = (struct game_result){0};
}

void session_free(struct session *session) {
    forget_result(&session->result);
    game->destroy(session->state);
    game_events_free(&session->events);
    json_decref(session->options);
}

const char *session_play(struct session *session, int seat, const struct move *move) {
    struct game_input input = {.kind = INPUT_MOVE, .seat = seat, .move = move};
    assert_false(session_is_over(session));
    return deal_if_asked(session, &input) ? session_input(session, input) : session->why.code;
}

const char *session_move(struct session *session, int seat, enum mines_move type, int x, int y) {
    return session_play(session, seat,
                        &(struct move){.type = (int)type, .args = {x, y, MOVE_ABSENT}});
}

void session_wait(struct session *session, match_ms ms) {
    session->now += ms;
    while (game->waiting(session->state).wake_at <= session->now) {
        game_events_clear(&session->events);
        game->wake(session->state, &session->events);
    }
}

void session_clear_board(struct session *session, int seat, match_ms pause_ms) {
    const struct mode_state *common = session->common;
    const struct player_board *board = &common->boards[common->board_count > 1 ? seat : 0];
    for (int cell = 0, width = common->field.width; cell < common->field.cells; cell++) {
        if (common->field.mined[cell] || !player_board_can_open(board, cell))
            continue;
        session_wait(session, pause_ms);
        assert_string_equal(session_move(session, seat, MINES_CLICK, cell % width, cell / width),
                            "ok");
    }
}

static struct bot_move ask_bot(struct session *session, int seat, enum bot_level level) {
    json_t *view = session_view(session, seat);
    struct budget budget = ample_budget();
    struct bot_move choice = {0};
    assert_true(game->bot(game, view, seat, level, &session->rng, &budget, &choice));
    json_decref(view);
    return choice;
}

int session_run_bots(struct session *session, const enum bot_level *levels) {
    struct bot_move choices[GAME_MAX_SEATS] = {0};
    match_ms due[GAME_MAX_SEATS] = {0};
    int shortest_ms = INT32_MAX;
    while (!session_is_over(session)) {
        struct game_wait wait = game->waiting(session->state);
        int next = -1;
        for (int seat = 0; seat < session->common->seats; seat++) {
            if (!(wait.to_move & AUDIENCE_OF(seat)))
                continue;
            if (due[seat] == 0) {
                choices[seat] = ask_bot(session, seat, levels[seat]);
                due[seat] = session->now + choices[seat].think_ms;
                if (choices[seat].think_ms < shortest_ms)
                    shortest_ms = choices[seat].think_ms;
            }
            next = next < 0 || due[seat] < due[next] ? seat : next;
        }
        if (next < 0 || wait.wake_at <= due[next]) {
            session_wait(session, wait.wake_at - session->now);
            continue;
        }
        session->now = due[next];
        due[next] = 0;
        assert_string_equal(session_play(session, next, &choices[next].move), "ok");
    }
    return shortest_ms;
}

bool session_is_over(const struct session *session) {
    return game->waiting(session->state).over;
}

static json_t *close_and_parse(struct buffer *text) {
    json_end_object(text);
    json_t *value = json_loadb(text->data, text->length, JSON_REJECT_DUPLICATES, NULL);
    buffer_free(text);
    assert_non_null(value);
    return value;
}

json_t *session_view(const struct session *session, int viewer) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    game->view(session->state, viewer, session->now, &text);
    return close_and_parse(&text);
}

json_t *session_diff(const struct session *session, int viewer) {
    for (int i = 0; i < session->events.count; i++) {
        if (!(session->events.list[i].to & AUDIENCE_OF(viewer)))
            continue;
        struct buffer text = {0};
        json_write_object(&text, NULL);
        game_events_write(&session->events, i, &text);
        return close_and_parse(&text);
    }
    return NULL;
}

const struct game_result *session_result(struct session *session) {
    assert_true(session_is_over(session));
    forget_result(&session->result);
    game->result(session->state, &session->result);
    return &session->result;
}

json_t *session_summary(struct session *session) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    game->write_summary(session_result(session)->summary, &text);
    return close_and_parse(&text);
}
