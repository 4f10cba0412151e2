/* A bot weighs its three possible steps: the room that each leaves, the way to food, and rivals'
 * heads. Levels differ in how far they look and in what they notice.
 */
#include "games/snake/snake.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <limits.h>
#include <stdlib.h>

enum {
    WALL_WARNING_TICKS = 12,
    UNITS_A_CELL = 4,
    CLEARED_CELLS_A_UNIT = 3,
    MARK_RIVALS = SNAKE_DIR_COUNT + 1,
    COST_TRAPPED = 100000,
    COST_HEAD_RISK = 20000,
    COST_CLOSING_RING = 5000,
    COST_A_MISSING_CELL = 100,
    COST_A_STEP_TO_FOOD = 8,
    GAIN_HEAD_THREAT = 20,
    COST_LAST_MOMENT = 6,
    COST_TURN = 3
};

struct skill {
    int sight;           /* How many cells it explores. */
    int careless_in_100; /* How often it forgets rivals' heads. */
    int whim;            /* Random weight on each choice. */
    bool hunts;          /* Foresees being cut off, and goes for shorter snakes' heads. */
};

static const struct skill skills[] = {
    [BOT_EASY] = {.sight = 2, .careless_in_100 = 70, .whim = 26},
    [BOT_NORMAL] = {.sight = 40, .careless_in_100 = 25, .whim = 10},
    [BOT_HARD] = {.sight = 700, .whim = 3, .hunts = true},
};

struct cell_outlook {
    int clear_in; /* The first step on which a head may enter. */
    int rival_in; /* The first step on which a rival's head could; 0 if unknown. */
    int reached_by;
    bool food;
};

struct reached_cell {
    struct snake_cell cell;
    int steps;
};

struct search {
    int mark, count;
};

struct outlook {
    const json_t *view;
    int seat, length, width, height, margin, closes_in;
    struct cell_outlook *spots;
    struct reached_cell *queue;
};

static struct cell_outlook *spot_at(const struct outlook *outlook, struct snake_cell cell) {
    return &outlook->spots[cell.y * outlook->width + cell.x];
}

static struct snake_cell head_of(const json_t *snake) {
    return snake_cell_from_json(json_array_get(json_object_get(snake, "body"), 0));
}

static bool is_open(const struct outlook *outlook, struct snake_cell cell, int steps) {
    int margin = outlook->margin + (steps >= outlook->closes_in);
    return snake_within(cell, outlook->width, outlook->height, margin) &&
           spot_at(outlook, cell)->clear_in <= steps;
}

static void survey(struct outlook *outlook) {
    size_t cells = (size_t)outlook->width * (size_t)outlook->height, i;
    outlook->spots = alloc_zeroed(cells, sizeof *outlook->spots);
    outlook->queue = alloc_zeroed(cells, sizeof *outlook->queue);
    const json_t *entry;
    json_array_foreach(json_object_get(outlook->view, "food"), i, entry)
        spot_at(outlook, snake_cell_from_json(entry))->food = true;
    json_array_foreach(json_object_get(outlook->view, "snakes"), i, entry) {
        const json_t *body = json_object_get(entry, "body");
        size_t length = json_bool_at(entry, "alive") ? json_array_size(body) : 0;
        for (size_t from_tail = 1; from_tail <= length; from_tail++)
            spot_at(outlook, snake_cell_from_json(json_array_get(body, length - from_tail)))
                ->clear_in = (int)from_tail;
    }
}

static int distance(struct snake_cell a, struct snake_cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static int distance_to_food(const struct outlook *outlook, struct snake_cell from) {
    int nearest = outlook->width + outlook->height;
    size_t i;
    const json_t *food;
    json_array_foreach(json_object_get(outlook->view, "food"), i, food) {
        int steps = distance(from, snake_cell_from_json(food));
        nearest = steps < nearest ? steps : nearest;
    }
    return nearest;
}

/* Queues the cells that one more step reaches, through bodies that will have moved on by then. */
static void spread(struct search *search, const struct outlook *outlook, struct reached_cell from) {
    for (enum snake_dir dir = SNAKE_UP; dir < SNAKE_DIR_COUNT; dir++) {
        struct reached_cell to = {snake_neighbour(from.cell, dir), from.steps + 1};
        if (is_open(outlook, to.cell, to.steps) &&
            spot_at(outlook, to.cell)->reached_by != search->mark) {
            spot_at(outlook, to.cell)->reached_by = search->mark;
            outlook->queue[search->count++] = to;
        }
    }
}

static void map_rivals_reach(const struct outlook *outlook, int sight) {
    struct search search = {.mark = MARK_RIVALS};
    size_t seat;
    const json_t *rival;
    json_array_foreach(json_object_get(outlook->view, "snakes"), seat, rival)
        if ((int)seat != outlook->seat && json_bool_at(rival, "alive"))
            spread(&search, outlook, (struct reached_cell){head_of(rival), 0});
    for (int next = 0; next < search.count && next < sight; next++) {
        spot_at(outlook, outlook->queue[next].cell)->rival_in = outlook->queue[next].steps;
        spread(&search, outlook, outlook->queue[next]);
    }
}

/* Weighs the room beyond a first step, the part of it that no rival gets to first, and its food. */
static int cost_of_room(const struct outlook *outlook, struct snake_cell first, int mark,
                        int sight) {
    struct search search = {.mark = mark, .count = 1};
    int wanted = 2 * outlook->length < sight ? 2 * outlook->length : sight;
    int own = 0, to_food = -1;
    outlook->queue[0] = (struct reached_cell){first, 1};
    spot_at(outlook, first)->reached_by = mark;
    for (int next = 0; next < search.count && next < sight && (to_food < 0 || own < wanted);
         next++) {
        struct reached_cell reached = outlook->queue[next];
        const struct cell_outlook *spot = spot_at(outlook, reached.cell);
        bool is_own = !spot->rival_in || reached.steps < spot->rival_in;
        own += is_own;
        if (to_food < 0 && spot->food && is_own)
            to_food = reached.steps - 1;
        spread(&search, outlook, reached);
    }
    if (to_food < 0)
        to_food = distance_to_food(outlook, first);
    bool trapped = search.count < wanted && search.count <= outlook->length;
    return (trapped ? COST_TRAPPED : 0) + COST_A_MISSING_CELL * (own < wanted ? wanted - own : 0) +
           COST_A_STEP_TO_FOOD * to_food;
}

static int cost_of_rivals(const struct outlook *outlook, struct snake_cell to, bool hunts) {
    int cost = 0;
    size_t seat;
    const json_t *rival;
    json_array_foreach(json_object_get(outlook->view, "snakes"), seat, rival) {
        const json_t *body = json_object_get(rival, "body");
        if ((int)seat == outlook->seat || !json_bool_at(rival, "alive") ||
            distance(to, head_of(rival)) != 1)
            continue;
        if ((int)json_array_size(body) >= outlook->length)
            cost += COST_HEAD_RISK;
        else if (hunts)
            cost -= GAIN_HEAD_THREAT;
    }
    return cost;
}

static int cost_of_walls(const struct outlook *outlook, struct snake_cell to, enum snake_dir dir) {
    int cost = 0;
    if (outlook->closes_in <= WALL_WARNING_TICKS &&
        !snake_within(to, outlook->width, outlook->height, outlook->margin + 1))
        cost += COST_CLOSING_RING;
    /* An answer may come a tick late, so it is better not to need the next one. */
    if (!is_open(outlook, snake_neighbour(to, dir), 2))
        cost += COST_LAST_MOMENT;
    return cost;
}

static enum snake_dir choose(const struct outlook *outlook, struct snake_cell head,
                             enum snake_dir heading, const struct skill *skill, struct rng *rng) {
    bool careful = (int)rng_below(rng, 100) >= skill->careless_in_100;
    enum snake_dir best = heading;
    int least = INT_MAX;
    for (enum snake_dir dir = SNAKE_UP; dir < SNAKE_DIR_COUNT; dir++) {
        struct snake_cell to = snake_neighbour(head, dir);
        if (dir == snake_opposite(heading) || !is_open(outlook, to, 1))
            continue;
        int cost = cost_of_room(outlook, to, (int)dir + 1, skill->sight) +
                   cost_of_walls(outlook, to, dir) + (dir == heading ? 0 : COST_TURN) +
                   (careful ? cost_of_rivals(outlook, to, skill->hunts) : 0) +
                   (int)rng_below(rng, (uint32_t)skill->whim + 1);
        if (cost < least) {
            least = cost;
            best = dir;
        }
    }
    return best;
}

bool snake_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
               struct rng *rng, struct budget *budget, struct bot_move *out) {
    (void)game;
    const json_t *own = json_array_get(json_object_get(view, "snakes"), (size_t)seat);
    if (!json_bool_at(own, "alive"))
        return false;
    const json_t *body = json_object_get(own, "body");
    int tick = (int)json_int_at(view, "tick");
    int closes_on_tick = (int)json_int_at(view, "closes_on_tick");
    struct outlook outlook = {.view = view,
                              .seat = seat,
                              .length = (int)json_array_size(body),
                              .width = (int)json_int_at(view, "width"),
                              .height = (int)json_int_at(view, "height"),
                              .margin = (int)json_int_at(view, "margin"),
                              .closes_in = closes_on_tick ? closes_on_tick - tick : INT_MAX};
    survey(&outlook);
    enum snake_dir heading = snake_dir_from_letter(*json_text_at(own, "dir"));
    const struct skill *skill = &skills[level];
    /* `sight` bounds the work to microseconds, so there is nothing to cut short. */
    budget_spend(budget, (int64_t)skill->sight * SNAKE_DIR_COUNT * UNITS_A_CELL +
                             outlook.width * outlook.height / CLEARED_CELLS_A_UNIT);
    if (skill->hunts)
        map_rivals_reach(&outlook, skill->sight);
    enum snake_dir dir = choose(&outlook, head_of(own), heading, skill, rng);
    free(outlook.spots);
    free(outlook.queue);
    *out = (struct bot_move){
        .move = {.type = SNAKE_MOVE_STEER,
                 .arg_count = 2,
                 .args = {[SNAKE_ARG_DIR] = (int32_t)dir, [SNAKE_ARG_TICK] = MOVE_ABSENT}}};
    return dir != heading;
}
