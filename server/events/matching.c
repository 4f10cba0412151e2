#include "events/matching.h"

#include <stdbool.h>

/* A tree of paths from one unmatched root, whose steps are by turns outside and inside a pair. An
 * odd cycle (a blossom) can be left from any of its members, and so counts as one, its base. */
struct search {
    struct matching *matching;
    int came_from[MATCHING_MAX], base[MATCHING_MAX];
    uint64_t outer; /* Reached by an even number of steps: a path may go on from these. */
    int queue[MATCHING_MAX], queued;
};

static uint64_t bit(int member) {
    return UINT64_C(1) << member;
}

static void go_on_from(struct search *search, int member) {
    if (search->outer & bit(member))
        return;
    search->outer |= bit(member);
    search->queue[search->queued++] = member;
}

/* The next base towards the root, or the root itself. */
static int base_above(const struct search *search, int base) {
    int partner = search->matching->partner[base];
    return partner == UNMATCHED ? base : search->base[search->came_from[partner]];
}

static int common_base(const struct search *search, int a, int b) {
    uint64_t above_a = 0;
    for (int base = search->base[a]; !(above_a & bit(base)); base = base_above(search, base))
        above_a |= bit(base);
    int base = search->base[b];
    while (!(above_a & bit(base)))
        base = base_above(search, base);
    return base;
}

/* Lets one side of a cycle be walked the other way round. Gives the bases on that side. */
static uint64_t turn_side(struct search *search, int member, int across, int base) {
    uint64_t bases = 0;
    while (search->base[member] != base) {
        int partner = search->matching->partner[member];
        bases |= bit(search->base[member]) | bit(search->base[partner]);
        search->came_from[member] = across;
        across = partner;
        member = search->came_from[partner];
    }
    return bases;
}

static void shrink_cycle(struct search *search, int a, int b) {
    int base = common_base(search, a, b);
    uint64_t bases = turn_side(search, a, b, base);
    bases |= turn_side(search, b, a, base);
    for (int member = 0; member < search->matching->count; member++) {
        if (bases & bit(search->base[member])) {
            search->base[member] = base;
            go_on_from(search, member);
        }
    }
}

static void change_partners(const struct search *search, int end) {
    int *partner = search->matching->partner;
    while (end != UNMATCHED) {
        int taken = search->came_from[end], freed = partner[taken];
        partner[end] = taken;
        partner[taken] = end;
        end = freed;
    }
}

static void find_partner(struct matching *matching, int root) {
    struct search search = {.matching = matching};
    for (int member = 0; member < matching->count; member++) {
        search.came_from[member] = UNMATCHED;
        search.base[member] = member;
    }
    go_on_from(&search, root);
    for (int next = 0; next < search.queued; next++) {
        int from = search.queue[next];
        for (int to = 0; to < matching->count; to++) {
            bool is_step = (matching->allowed[from] & bit(to)) && matching->partner[from] != to;
            if (!is_step || search.base[from] == search.base[to])
                continue;
            if (search.outer & bit(to)) {
                shrink_cycle(&search, from, to);
            } else if (search.came_from[to] == UNMATCHED) {
                search.came_from[to] = from;
                if (matching->partner[to] == UNMATCHED) {
                    change_partners(&search, to);
                    return;
                }
                go_on_from(&search, matching->partner[to]);
            }
        }
    }
}

void matching_grow(struct matching *matching) {
    for (int member = 0; member < matching->count; member++)
        if (matching->partner[member] == UNMATCHED)
            find_partner(matching, member);
}
