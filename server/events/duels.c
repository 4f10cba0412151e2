#include "events/duels.h"

#include "events/matching.h"

#include <stdbool.h>
#include <string.h>

/* Among this many, each has yet to meet at least half, so all can be paired afresh (by Dirac's
 * theorem). Those above them can therefore choose with no thought for the rest. */
enum { LAST_PLAYERS = 2 * (SEATING_MAX_ROUNDS + 1) };
_Static_assert(LAST_PLAYERS + 2 <= MATCHING_MAX, "an odd player and a bot must fit as well");

/* The foot of the standings. With an odd number, the matching has one more member: the bot. */
struct foot {
    const struct seating_request *request;
    const struct meetings *meetings;
    int players[MATCHING_MAX], count;
    struct matching matching;
};

static int duels_between(const struct meetings *meetings, int a, int b) {
    return meetings_weight(meetings, a, b) / REMATCH_WEIGHT;
}

/* Moves the nearest new rival up beside order[0]. */
static void pair_leader(const struct meetings *meetings, int *order) {
    int place = 1;
    while (duels_between(meetings, order[0], order[place]) > 0)
        place++;
    int rival = order[place];
    memmove(&order[2], &order[1], (size_t)(place - 1) * sizeof *order);
    order[1] = rival;
}

/* For places a < b. */
static bool may_meet(const struct foot *foot, int a, int b, int most_duels) {
    if (b < foot->count)
        return duels_between(foot->meetings, foot->players[a], foot->players[b]) <= most_duels;
    const struct seating_player *players = foot->request->players;
    return players[foot->players[a]].bots_met == players[foot->players[b - 1]].bots_met;
}

static void pair_nearest(struct foot *foot, int most_duels) {
    int *partner = foot->matching.partner;
    for (int a = 0; a < foot->count; a++) {
        for (int b = a + 1; b < foot->count && partner[a] == UNMATCHED; b++) {
            if (partner[b] == UNMATCHED && may_meet(foot, a, b, most_duels)) {
                partner[a] = b;
                partner[b] = a;
            }
        }
    }
}

static bool is_complete(const struct matching *matching) {
    for (int place = 0; place < matching->count; place++)
        if (matching->partner[place] == UNMATCHED)
            return false;
    return true;
}

/* Finds rivals for those left over by changing other pairs, over as short a distance as will do. */
static void pair_the_rest(struct foot *foot, int most_duels) {
    struct matching *matching = &foot->matching;
    memset(matching->allowed, 0, sizeof matching->allowed);
    for (int distance = 1; distance < matching->count && !is_complete(matching); distance++) {
        for (int a = 0, b = distance; b < matching->count; a++, b++) {
            if (may_meet(foot, a, b, most_duels)) {
                matching->allowed[a] |= UINT64_C(1) << b;
                matching->allowed[b] |= UINT64_C(1) << a;
            }
        }
        matching_grow(matching);
    }
}

static void pair_foot(struct foot *foot, int *order) {
    struct matching *matching = &foot->matching;
    int *partner = matching->partner, bot = foot->count;
    matching->count = foot->count + foot->count % 2;
    for (int place = 0; place < matching->count; place++)
        partner[place] = UNMATCHED;
    if (bot < matching->count) {
        partner[bot] = bot - 1;
        partner[bot - 1] = bot;
    }
    for (int most_duels = 0; !is_complete(matching); most_duels++) {
        pair_nearest(foot, most_duels);
        pair_the_rest(foot, most_duels);
    }

    int seated = 0;
    for (int place = 0; place < foot->count; place++) {
        if (partner[place] == bot) {
            order[foot->count - 1] = foot->players[place];
        } else if (partner[place] > place) {
            order[seated++] = foot->players[place];
            order[seated++] = foot->players[partner[place]];
        }
    }
}

void duels_pair(const struct seating_request *request, const struct meetings *meetings,
                int *order) {
    struct foot foot = {.request = request, .meetings = meetings, .count = request->count};
    for (; foot.count > LAST_PLAYERS + 1; foot.count -= 2, order += 2)
        pair_leader(meetings, order);
    memcpy(foot.players, order, (size_t)foot.count * sizeof *order);
    pair_foot(&foot, order);
}
