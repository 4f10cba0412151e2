/* A match driven as a room would drive it, on a clock that the test moves. JSON in arguments is
 * written with single quotes. */
#ifndef TESTS_MINESWEEPER_SESSION_H
#define TESTS_MINESWEEPER_SESSION_H

#include "games/minesweeper/mode_state.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

extern const struct game minesweeper_game;

struct session {
    struct rng rng;
    json_t *options;
    struct game_terms terms;
    struct game_state *state;
    const struct mode_state *common; /* The same, to peek at the mines. */
    match_ms now;
    struct game_events events; /* Of the last step. */
    struct refusal why;
    struct game_result result;
};

json_t *quoted_json(const char *text);
/* Takes `actual`. Every field of `expected` must be in it, with that value. */
void assert_fields(json_t *actual, const char *expected);

void session_start(struct session *session, const char *options, int seats, uint64_t seed);
void session_free(struct session *session);

/* These give the code of the refusal, or "ok". */
const char *session_input(struct session *session, struct game_input input);
const char *session_play(struct session *session, int seat, const struct move *move);
const char *session_move(struct session *session, int seat, enum mines_move type, int x, int y);

/* Runs the wakes that fall due meanwhile. */
void session_wait(struct session *session, match_ms ms);
/* Clicks each safe cell that a seat has not opened, `pause_ms` apart. */
void session_clear_board(struct session *session, int seat, match_ms pause_ms);
/* Lets bots of these levels play every seat to the end. Returns the shortest pause of any. */
int session_run_bots(struct session *session, const enum bot_level *levels);

bool session_is_over(const struct session *session);
json_t *session_view(const struct session *session, int viewer);
/* What the last step told a viewer; NULL if nothing. */
json_t *session_diff(const struct session *session, int viewer);
const struct game_result *session_result(struct session *session);
/* As clients get it. */
json_t *session_summary(struct session *session);

#endif
