/* Monte Carlo tree search. Each playout starts from a newly imagined state, so the tree is one of
 * moves and not of states, and a move is weighed against the times that it could have been made.
 * Every seat in it plays for its own place. */
#include "games/dropin/search_parts.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

enum {
    TREE_SLOTS = 8192, /* A power of two. A playout adds one edge at most. */
    MAX_TREE_DEPTH = 32,
    MAX_PLAYOUT_STEPS = 400,
    FAILURES_TO_GIVE_UP = 8,
    UNITS_AN_EDGE = 4
};

static const double EXPLORATION = 0.8, UNDECIDED = 0.5;

struct edge {
    uint64_t key; /* Of the moves before it, the seat and the move; 0 in an empty slot. */
    int visits, chances;
    double total; /* Of what the playouts through it were worth to its seat. */
};

struct tree {
    const struct search *search;
    struct edge roots[SEARCH_MAX_MOVES], slots[TREE_SLOTS];
    int slots_used;
    double least, most; /* Of all worths so far. */
};

struct playout {
    /* Seats that move at the same time do not see each other's moves: those wait in `unseen`. */
    uint64_t history, unseen;
    audience yet_to_move;
    bool in_tree;
    int depth;
    struct {
        struct edge *edge;
        int seat;
    } path[MAX_TREE_DEPTH];
};

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ (hash >> 29)) + 1;
}

static uint64_t key_of(const struct tree *tree, const struct playout *playout, int seat,
                       const struct move *move) {
    const struct move_field *fields = tree->search->game->moves[move->type].fields;
    uint64_t key = mix(mix(playout->history, (uint64_t)seat), (uint64_t)move->type);
    for (int i = 0; i < move->arg_count; i++) {
        key = mix(key, (uint32_t)move->args[i]);
        const char *text = i < MOVE_MAX_FIELDS && fields[i].text_max ? move_text(move, i) : NULL;
        for (; text && *text; text++)
            key = mix(key, (uint8_t)*text);
    }
    return key ? key : 1;
}

/* Its edge, or the empty slot for it. */
static struct edge *find_slot(struct tree *tree, uint64_t key) {
    size_t slot = key % TREE_SLOTS;
    while (tree->slots[slot].key && tree->slots[slot].key != key)
        slot = (slot + 1) % TREE_SLOTS;
    return &tree->slots[slot];
}

/* From 0 to 1. */
static double mean_worth(const struct tree *tree, const struct edge *edge) {
    double range = tree->most - tree->least;
    return range > 0 ? (edge->total / edge->visits - tree->least) / range : UNDECIDED;
}

static double promise(const struct tree *tree, struct edge *edge) {
    edge->chances++;
    return mean_worth(tree, edge) + EXPLORATION * sqrt(log(edge->chances) / edge->visits);
}

static void follow(struct playout *playout, struct edge *edge, int seat) {
    playout->path[playout->depth].edge = edge;
    playout->path[playout->depth++].seat = seat;
    playout->in_tree = edge->visits > 0 && playout->depth < MAX_TREE_DEPTH;
    playout->unseen += edge->key;
    playout->yet_to_move &= ~AUDIENCE_OF(seat);
}

static enum world_status play_root(struct tree *tree, struct playout *playout) {
    const struct search *search = tree->search;
    int best = 0;
    double best_promise = -1;
    for (int i = 0; i < search->choices.count; i++) {
        if (tree->roots[i].visits == 0) {
            best = i;
            break;
        }
        double promised = promise(tree, &tree->roots[i]);
        if (promised > best_promise) {
            best = i;
            best_promise = promised;
        }
    }
    budget_spend(search->budget, (int64_t)search->choices.count * UNITS_AN_EDGE);
    tree->roots[best].key = mix(0, (uint64_t)best + 1);
    playout->yet_to_move = world_to_move(search->world);
    follow(playout, &tree->roots[best], search->seat);
    return world_play_move(search->world, search->seat, &search->choices.moves[best]);
}

/* Plays one of the `count` moves last listed: one that is untried, or else the most promising. */
static enum world_status play_in_tree(struct tree *tree, struct playout *playout, int seat,
                                      int count) {
    const struct search *search = tree->search;
    if (!(playout->yet_to_move & AUDIENCE_OF(seat))) {
        playout->history = mix(playout->history, playout->unseen);
        playout->unseen = 0;
        playout->yet_to_move = world_to_move(search->world);
    }
    int first = (int)rng_below(search->rng, (uint32_t)count), best = first;
    struct edge *best_edge = NULL;
    double best_promise = 0;
    for (int i = 0; i < count; i++) {
        struct move move;
        int index = (first + i) % count;
        enum world_status status = world_read_move(search->world, index, &move);
        if (status != WORLD_OK)
            return status;
        budget_spend(search->budget, UNITS_AN_EDGE);
        uint64_t key = key_of(tree, playout, seat, &move);
        struct edge *edge = find_slot(tree, key);
        bool untried = edge->visits == 0;
        double promised = untried ? INFINITY : promise(tree, edge);
        if (!best_edge || promised > best_promise) {
            best = index;
            best_edge = edge;
            best_promise = promised;
        }
        if (untried) {
            tree->slots_used += !edge->key;
            edge->key = key;
            break;
        }
    }
    if (best_edge)
        follow(playout, best_edge, seat);
    return world_play(search->world, seat, best);
}

/* A move by any seat that has one, or else the end of the timer. */
static enum world_status take_step(struct tree *tree, struct playout *playout, bool *stuck) {
    const struct search *search = tree->search;
    struct world *world = search->world;
    audience to_move = world_to_move(world);
    int seats = world_seats(world);
    bool several = to_move & (to_move - 1);
    int first = several ? (int)rng_below(search->rng, (uint32_t)seats) : 0;
    for (int i = 0; i < seats; i++) {
        int seat = (first + i) % seats, count = 0;
        enum world_status status =
            to_move & AUDIENCE_OF(seat) ? world_list_moves(world, seat, &count) : WORLD_OK;
        if (status != WORLD_OK)
            return status;
        if (count == 0)
            continue;
        playout->in_tree &= count <= SEARCH_MAX_MOVES && tree->slots_used < TREE_SLOTS / 2;
        return playout->in_tree
                   ? play_in_tree(tree, playout, seat, count)
                   : world_play(world, seat, (int)rng_below(search->rng, (uint32_t)count));
    }
    *stuck = !world_has_timer(world);
    return *stuck ? WORLD_OK : world_time_out(world);
}

static bool wants_low_scores(const struct game *game) {
    for (const struct leaderboard *board = game->boards; board && board->id; board++)
        if (board->kind == BOARD_RECORDS)
            return board->order == LOWER_WINS;
    return false;
}

/* Worths are scaled to those seen, so where all seats fare alike, even a slight term counts. */
static double worth_to(const struct search *search, const struct game_result *result, int seat) {
    const struct seat_result *own = &result->seat[seat];
    int rivals = world_seats(search->world) - 1, below = 0, level = -1;
    for (int other = 0; other <= rivals; other++) {
        below += result->seat[other].rank > own->rank;
        level += result->seat[other].rank == own->rank;
    }
    if (level < rivals)
        return ((below + level / 2.0) / rivals + (own->rank == 1)) / 2;
    double score = (double)own->score * (wants_low_scores(search->game) ? -1 : 1);
    return UNDECIDED + own->won * 1e-2 + score * 1e-9;
}

/* `result` is NULL for a playout that came to no end. */
static void learn(struct tree *tree, const struct playout *playout,
                  const struct game_result *result) {
    for (int i = 0; i < playout->depth; i++) {
        struct edge *edge = playout->path[i].edge;
        double worth = result ? worth_to(tree->search, result, playout->path[i].seat) : UNDECIDED;
        tree->least = fmin(tree->least, worth);
        tree->most = fmax(tree->most, worth);
        edge->chances += edge->visits == 0;
        edge->visits++;
        edge->total += worth;
    }
}

static enum world_status play_out(struct tree *tree) {
    struct world *world = tree->search->world;
    struct playout playout = {0};
    enum world_status status = world_imagine(world);
    if (status == WORLD_OK)
        status = play_root(tree, &playout);
    bool stuck = false;
    for (int step = 0;
         status == WORLD_OK && !world_result(world) && !stuck && step < MAX_PLAYOUT_STEPS; step++)
        status = take_step(tree, &playout, &stuck);
    if (status != WORLD_SPENT)
        learn(tree, &playout, status == WORLD_OK ? world_result(world) : NULL);
    return status;
}

void search_weigh(const struct search *search, int playouts, int64_t units_to_leave,
                  double *merits) {
    struct tree *tree = alloc_zeroed(1, sizeof *tree);
    tree->search = search;
    tree->least = INFINITY;
    tree->most = -INFINITY;
    int sound = 0;
    for (int i = 0; i < playouts && search->budget->units_left > units_to_leave; i++) {
        enum world_status status = play_out(tree);
        sound += status == WORLD_OK;
        if (status == WORLD_SPENT || (sound == 0 && i + 1 == FAILURES_TO_GIVE_UP))
            break;
    }
    /* The most tried is the best, and among equals the one that did better. */
    for (int i = 0; i < search->choices.count; i++) {
        const struct edge *root = &tree->roots[i];
        merits[i] = sound && root->visits ? root->visits + mean_worth(tree, root) * 0.99 : 0;
    }
    free(tree);
}
