/* What the store can tell of a drop-in that a server no longer offers. */
#ifndef STORE_EDITIONS_H
#define STORE_EDITIONS_H

#include "store/operations.h"

/* If it keeps an edition of `game`, gives the answer "titles": {GAME: {title, korean_title}}. */
void editions_add_titles(struct db *db, const char *game, json_t *answer);

#endif
