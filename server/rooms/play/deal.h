/* Work that a game needs done before a start or a move: a board, a hint. Quick work is done at
 * once. Slow work goes to a worker, while the room's moves and starts wait.
 */
#ifndef ROOMS_DEAL_H
#define ROOMS_DEAL_H

#include "rooms/play/play.h"

struct deal {
    /* Once it is DEAL_READY, CHANGE_DEAL is marked. */
    enum { DEAL_WORKING, DEAL_CLAIMING, DEAL_READY } stage;
    json_t *body; /* NULL when it was refused. */
    struct refusal why;

    /* What it is for; its caller sets these. */
    socket_id requester; /* 0 for none. */
    bool for_start;
    char match_id[ID_SIZE];
    int seat;
    struct move move;

    struct buffer blocked_sockets; /* Whose messages wait for it. */
    char claimant[ID_SIZE];        /* Whose attempt at the daily this is. */
    uint64_t claim_serial;
    struct payer payer;
    struct play *play; /* NULL once it is not wanted. */

    struct job job;
    const struct game *game;
    json_t *request;
    struct rng rng;
    int budget_ms;
    bool cut_short;
};

/* Both take `request`, and are NULL when refused. The second becomes play->deal. */
json_t *deal_now(struct hub *hub, const struct game *game, json_t *request, struct refusal *why);
struct deal *deal_begin(struct play *play, const struct game *game, json_t *request,
                        struct refusal *why);

void deal_set_ready(struct deal *deal);
/* Forgets play->deal, whatever its stage. */
void deal_drop(struct play *play);

#endif
