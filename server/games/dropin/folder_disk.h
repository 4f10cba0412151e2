/* Games' folders on the disk. These calls block. */
#ifndef GAMES_DROPIN_FOLDER_DISK_H
#define GAMES_DROPIN_FOLDER_DISK_H

#include "games/dropin/folder.h"

/* Leaves `folder` empty when it refuses. The message names the file at fault, and its line. */
bool folder_read(const char *path, struct game_folder *folder, struct refusal *why);
/* Whether it has a rules.lua, whatever the letter case. */
bool folder_holds_game(const char *path);
/* Whether it is one game, if perhaps a broken one, rather than a folder of games. */
bool folder_is_meant_as_game(const char *path);
/* Adds to `why` what the folder has in place of a rules.lua or a view.js that it lacks, such as
 * rules.lua.txt. False if there is no such thing. */
bool folder_name_near_miss(const char *path, struct refusal *why);
/* Whether a name in a folder is a tool's own, such as ".git" or "node_modules". */
bool folder_passes_over(const char *name);

#endif
