/* `nolpan game new`: copies the game in template/ into a folder. */
#ifndef AUTHORING_NEW_GAME_H
#define AUTHORING_NEW_GAME_H

#include "base/refusal.h"

#include <stdio.h>

/* Makes the folder if need be, and tells `out` what to do next. A refusal leaves no file behind. */
bool new_game_write(const char *path, FILE *out, struct refusal *why);

#endif
