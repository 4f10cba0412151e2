/* A match of rules that a test writes, on the real runtime. Misuse aborts. */
#ifndef TESTS_DROPIN_SCRIPTED_H
#define TESTS_DROPIN_SCRIPTED_H

#include "match/match.h"

struct scripted {
    struct game *game;
    struct match *match;
    struct match_step step;
    struct refusal why;
    match_ms now;
    struct buffer journal, text;
};

/* As the game "test", whose moves may not be called "chat". */
struct game *scripted_compile(const char *rules, struct refusal *why);
/* With default options, and always the same seed. */
void scripted_open(struct scripted *table, const char *rules, int seats);
/* Starts another match of the same game. */
void scripted_restart(struct scripted *table, int seats);
void scripted_close(struct scripted *table);

/* `message` is a client's, in which ' stands for ". */
bool scripted_move(struct scripted *table, int seat, const char *message);
bool scripted_input(struct scripted *table, struct game_input input);
/* Lets the timer run out. */
void scripted_wake(struct scripted *table);

/* Asks the seat's bot, with a room's budget. */
bool scripted_ask_bot(struct scripted *table, int seat, struct rng *rng, struct bot_move *out);

/* These give text in which ' stands for ", and which lasts until the next call. */
const char *scripted_view(struct scripted *table, int viewer);
/* Of the last step, or NULL if that viewer got none. */
const char *scripted_diff(struct scripted *table, int viewer);

/* The caller frees it. */
char *scripted_read_file(const char *path);

#endif
