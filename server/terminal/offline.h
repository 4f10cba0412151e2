/* Snake with no server: the server's own rules and bots, on this process's clock. */
#ifndef TERMINAL_OFFLINE_H
#define TERMINAL_OFFLINE_H

#include "games/game.h"

/* Plays until the player quits. `options` are canonical. */
bool offline_play(const json_t *options, int bots, enum bot_level level, struct refusal *why);

#endif
