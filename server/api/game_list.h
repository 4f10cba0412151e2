/* GET /api/games. Every page asks for it, so its text is kept until a game is offered anew. */
#ifndef API_GAME_LIST_H
#define API_GAME_LIST_H

#include "base/buffer.h"

#include <stdint.h>

struct call;

struct game_list {
    struct buffer plain, gzip;
    uint64_t catalog_version;
};

void game_list_answer(struct call *call);
void game_list_free(struct game_list *list);

#endif
