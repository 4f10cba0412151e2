#include "games/dropin/search_parts.h"

#include "games/dropin/callbacks.h"

#include <stdlib.h>

static uint64_t bytes_drawn(const struct rng *rng) {
    return rng->next_block * RNG_BLOCK_SIZE + rng->used;
}

enum line_end {
    LINE_OPEN,   /* Play goes on, or it has ended in some other way than these. */
    LINE_WON,    /* By whoever moved last, alone. */
    LINE_UNSURE, /* Chance had a part. */
    LINE_BLIND   /* Nothing is to be learnt from any line. */
};

static bool has_won_alone(const struct search *search, int seat) {
    const struct game_result *result = world_result(search->world);
    int seats = world_seats(search->world);
    if (!result || seats == 1)
        return false;
    for (int rival = 0; rival < seats; rival++)
        if (rival != seat && result->seat[rival].rank <= result->seat[seat].rank)
            return false;
    return true;
}

/* Plays the bot's choice, and then the rival's reply unless that is NULL. */
static enum line_end play_line(const struct search *search, int choice, int rival,
                               const struct move *reply) {
    struct world *world = search->world;
    uint64_t drawn = bytes_drawn(search->rng);
    if (world_imagine(world) != WORLD_OK || bytes_drawn(search->rng) != drawn)
        return LINE_BLIND;
    enum world_status status = world_play_move(world, search->seat, &search->choices.moves[choice]);
    if (status == WORLD_OK && reply && !world_result(world))
        status = world_play_move(world, rival, reply);
    if (status == WORLD_FAILED || status == WORLD_SPENT)
        return LINE_BLIND;
    if (status == WORLD_REFUSED || bytes_drawn(search->rng) != drawn)
        return LINE_UNSURE;
    return has_won_alone(search, reply ? rival : search->seat) ? LINE_WON : LINE_OPEN;
}

int search_find_win(const struct search *search, int64_t units_to_leave) {
    for (int i = 0; i < search->choices.count && search->budget->units_left > units_to_leave; i++) {
        enum line_end end = play_line(search, i, -1, NULL);
        if (end == LINE_WON)
            return i;
        if (end == LINE_BLIND)
            break;
    }
    return -1;
}

/* The reply that beat the last choice beats most others too, so it is tried first. */
struct threat {
    int rival; /* -1 until there is one. */
    struct move reply;
};

/* The one rival who is to move, or -1. */
static int find_rival(const struct search *search) {
    for (int seat = 0; seat < world_seats(search->world); seat++)
        if (seat != search->seat && world_to_move(search->world) == AUDIENCE_OF(seat))
            return seat;
    return -1;
}

static bool loses_at_once(const struct search *search, int choice, struct threat *threat) {
    if (play_line(search, choice, -1, NULL) != LINE_OPEN || world_result(search->world))
        return false;
    int rival = find_rival(search);
    if (rival < 0)
        return false;
    if (threat->rival == rival) {
        if (play_line(search, choice, rival, &threat->reply) == LINE_WON)
            return true;
        if (play_line(search, choice, -1, NULL) != LINE_OPEN)
            return false;
    }
    struct move_list replies;
    enum line_end end =
        search_list_moves(search, rival, &replies) == WORLD_OK ? LINE_OPEN : LINE_BLIND;
    for (int i = 0; i < replies.count && end != LINE_WON && end != LINE_BLIND; i++) {
        end = play_line(search, choice, rival, &replies.moves[i]);
        if (end == LINE_WON)
            *threat = (struct threat){rival, replies.moves[i]};
    }
    free(replies.moves);
    return end == LINE_WON;
}

/* A rival cannot reply to a move that is secret, or that is made at the same time as their own. */
static bool moves_in_the_open(const struct search *search) {
    return !callback_line(search->game, CALLBACK_IMAGINE) &&
           world_imagine(search->world) == WORLD_OK &&
           world_to_move(search->world) == AUDIENCE_OF(search->seat);
}

int search_find_safe(const struct search *search, const int *order) {
    if (!moves_in_the_open(search))
        return order[0];
    struct threat threat = {.rival = -1};
    for (int i = 0; i < search->choices.count; i++)
        if (!loses_at_once(search, order[i], &threat))
            return order[i];
    return order[0];
}
