/* Games' folders on the disk. These calls block. */
#ifndef GAMES_DROPIN_FOLDER_DISK_H
#define GAMES_DROPIN_FOLDER_DISK_H

#include "games/dropin/folder.h"

/* Leaves `folder` empty when it refuses. The message names the file at fault, and its line. */
bool folder_read(const char *path, struct game_folder *folder, struct refusal *why);
/* Whether it has a rules.lua, whatever the letter case. */
bool folder_holds_game(const char *path);
/* Whether a name in a folder is a tool's own, such as ".git" or "node_modules". */
bool folder_passes_over(const char *name);

#endif
