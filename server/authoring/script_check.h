/* What can be told of a game's JavaScript from its text alone. It is never run here. */
#ifndef AUTHORING_SCRIPT_CHECK_H
#define AUTHORING_SCRIPT_CHECK_H

#include "games/dropin/folder.h"
#include "games/game.h"

/* Refuses what is sure to keep view.js from loading. Adds a line to `warnings` for each name of a
 * move, a text or a file that seems to lead nowhere. */
bool script_check(const struct game_folder *folder, const struct game *game,
                  struct buffer *warnings, struct refusal *why);

#endif
