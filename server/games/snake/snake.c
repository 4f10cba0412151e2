/* A match of Snake: its options, schedule, end and result. The rules of a tick are in field.c. */
#include "games/snake/snake.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/snake/card.h"
#include "games/snake/wire.h"

#include <stdlib.h>

enum {
    DEFAULT_SIDE = 25,
    DEFAULT_TICK_MS = 100,
    MIN_TICK_MS = 50,
    MAX_TICK_MS = 1000,
    COUNTDOWN_MS = 3000,
    ARENA_START_LENGTH = 3,
    MAX_TICKS_AHEAD = 100,
    /* Against a stand-off, an arena's walls close in: first after this many ticks for each cell of
     * width plus height (a minute by default), then ring by ring. */
    OPEN_TICKS_A_CELL = 12,
    TICKS_A_RING = 40
};

struct snake_match {
    struct snake_field field;
    struct rng *rng;
    int tick_ms;
    match_ms next_tick_at;
    bool counting_down, paused;
    bool ever_steered, ever_paused;
    int closes_on_tick; /* 0 in solo. */
};

static struct snake_match *match_of(struct game_state *state) {
    return (struct snake_match *)state;
}

static const struct snake_match *const_match_of(const struct game_state *state) {
    return (const struct snake_match *)state;
}

static json_t *check_options(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why) {
    (void)game;
    static const char *const known[] = {"width", "height", "tick_ms", NULL};
    int width = DEFAULT_SIDE, height = DEFAULT_SIDE, tick_ms = DEFAULT_TICK_MS;
    if (!json_check_keys(raw, known, why) ||
        !json_read_int(raw, "width", OPTIONAL, SNAKE_MIN_SIDE, SNAKE_MAX_SIDE, &width, why) ||
        !json_read_int(raw, "height", OPTIONAL, SNAKE_MIN_SIDE, SNAKE_MAX_SIDE, &height, why) ||
        !json_read_int(raw, "tick_ms", OPTIONAL, MIN_TICK_MS, MAX_TICK_MS, &tick_ms, why))
        return NULL;
    terms->min_seats = 1;
    /* Each snake starts in a column of its own. */
    terms->max_seats = width < SNAKE_MAX_SEATS ? width : SNAKE_MAX_SEATS;
    terms->bots = terms->real_time = true;
    if (width == DEFAULT_SIDE && height == DEFAULT_SIDE && tick_ms == DEFAULT_TICK_MS)
        terms->records = "snake";
    return json_pack("{sisisi}", "width", width, "height", height, "tick_ms", tick_ms);
}

/* Evenly spaced columns, heading up and down by turns, so that nobody starts on a collision. */
static void line_up(struct snake_field *field, int seats) {
    for (int seat = 0; seat < seats; seat++) {
        enum snake_dir dir = seat % 2 ? SNAKE_DOWN : SNAKE_UP;
        int from_edge = field->height / 8 + ARENA_START_LENGTH - 1;
        struct snake_cell body[ARENA_START_LENGTH] = {
            {(2 * seat + 1) * field->width / (2 * seats),
             dir == SNAKE_DOWN ? from_edge : field->height - 1 - from_edge}};
        for (int i = 1; i < ARENA_START_LENGTH; i++)
            body[i] = snake_neighbour(body[i - 1], snake_opposite(dir));
        snake_field_add_snake(field, body, ARENA_START_LENGTH, dir);
    }
}

static void count_down(struct snake_match *match, match_ms from) {
    match->counting_down = true;
    match->next_tick_at = from + COUNTDOWN_MS;
}

static struct game_state *create(const struct game_setup *setup) {
    struct snake_match *match = alloc_zeroed(1, sizeof *match);
    int width = (int)json_int_at(setup->options, "width");
    int height = (int)json_int_at(setup->options, "height");
    match->rng = setup->rng;
    match->tick_ms = (int)json_int_at(setup->options, "tick_ms");
    snake_field_init(&match->field, width, height);
    if (setup->seats == 1) {
        struct snake_cell centre = {width / 2, height / 2};
        snake_field_add_snake(&match->field, &centre, 1, SNAKE_UP);
    } else {
        line_up(&match->field, setup->seats);
        match->closes_on_tick = OPEN_TICKS_A_CELL * (width + height);
    }
    snake_field_scatter_food(&match->field, setup->seats, match->rng);
    count_down(match, 0);
    return (struct game_state *)match;
}

static void destroy(struct game_state *state) {
    snake_field_free(&match_of(state)->field);
    free(state);
}

static bool fills_board(const struct snake_field *field) {
    return field->snake_count == 1 && field->snakes[0].length == field->width * field->height;
}

static bool steer(struct snake_match *match, int seat, const struct move *move,
                  struct refusal *why) {
    struct snake_field *field = &match->field;
    if (match->paused)
        return refuse(why, "paused", NULL, "The game is paused; resume it first");
    int tick = move->args[SNAKE_ARG_TICK], latest = field->tick + MAX_TICKS_AHEAD;
    if (tick > latest)
        return refuse_past(why, latest, "out_of_range", "tick",
                           "\"tick\" may be at most %d ahead of the match, which is on tick %d",
                           MAX_TICKS_AHEAD, field->tick);
    /* MOVE_ABSENT is before every tick. A turn shows only once it is taken, so this emits nothing,
     * and nobody can read a rival's next step. */
    snake_field_steer(field, seat,
                      (struct snake_turn){(enum snake_dir)move->args[SNAKE_ARG_DIR], tick});
    match->ever_steered = true;
    return true;
}

static void leave(struct snake_field *field, int seat, struct game_events *out) {
    if (field->snakes[seat].fate != FATE_ALIVE)
        return;
    snake_field_kill(field, seat, FATE_LEFT, SNAKE_NOBODY);
    snake_write_deaths(field, 1U << seat, game_emit(out, AUDIENCE_ALL));
}

static void count_down_again(struct snake_match *match, match_ms at, struct buffer *out) {
    /* Queued turns are dropped, since their players have been away. */
    for (int seat = 0; seat < match->field.snake_count; seat++)
        match->field.snakes[seat].turn_count = 0;
    count_down(match, at);
    json_write_int(out, "starts_in_ms", COUNTDOWN_MS);
}

static bool set_paused(struct snake_match *match, bool paused, match_ms at,
                       struct game_events *events, struct refusal *why) {
    if (match->field.snake_count > 1)
        return refuse(why, "wrong_mode", NULL,
                      "Only a solo game can be paused and resumed, and this is an arena");
    if (paused == match->paused)
        return true;
    match->paused = paused;
    match->ever_paused = true;
    struct buffer *out = game_emit(events, AUDIENCE_ALL);
    json_write_bool(out, "paused", paused);
    if (paused)
        match->counting_down = false;
    else
        count_down_again(match, at, out);
    return true;
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct snake_match *match = match_of(state);
    bool seated = input->seat >= 0 && input->seat < match->field.snake_count;
    if (input->kind == INPUT_MOVE && seated && input->move->type == SNAKE_MOVE_STEER)
        return steer(match, input->seat, input->move, why);
    if (input->kind == INPUT_MOVE && seated)
        return set_paused(match, input->move->type == SNAKE_MOVE_PAUSE, input->at, out, why);
    if (input->kind == INPUT_LEAVE && seated)
        leave(&match->field, input->seat, out);
    else if (input->kind != INPUT_RESUME)
        return refuse(why, "not_seated", NULL, "Only the snakes that started a match play in it");
    else if (!match->paused) /* The end of downtime does not end a pause. */
        count_down_again(match, input->at, game_emit(out, AUDIENCE_ALL));
    return true;
}

static void write_walls(const struct snake_match *match, struct buffer *out) {
    json_write_int(out, "margin", match->field.margin);
    json_write_int(out, "closes_on_tick", match->closes_on_tick);
}

static bool wake(struct game_state *state, struct game_events *events) {
    struct snake_match *match = match_of(state);
    struct snake_field *field = &match->field;
    bool closes = field->tick + 1 == match->closes_on_tick;
    if (closes) {
        snake_field_close_ring(field);
        match->closes_on_tick += TICKS_A_RING;
    }
    struct snake_step step = snake_field_step(field);
    bool scattered =
        !fills_board(field) && snake_field_scatter_food(field, field->snake_count, match->rng);
    match->counting_down = false;
    match->next_tick_at += match->tick_ms;

    struct buffer *out = game_emit(events, AUDIENCE_ALL);
    snake_write_step(field, step, out);
    if (step.ate || scattered || closes)
        snake_write_food(field, out);
    if (closes)
        write_walls(match, out);
    /* The steer's own row would not do: a resume drops the turns that are still waiting. */
    return step.turned || step.ate || step.died || scattered || closes;
}

static struct game_wait waiting(const struct game_state *state) {
    const struct snake_match *match = const_match_of(state);
    const struct snake_field *field = &match->field;
    struct game_wait wait = {.wake_at = match->next_tick_at};
    int alive = 0;
    for (int seat = 0; seat < field->snake_count; seat++) {
        if (field->snakes[seat].fate != FATE_ALIVE)
            continue;
        alive++;
        /* A view does not show queued turns, so a bot would only make the same one again. */
        if (field->snakes[seat].turn_count == 0)
            wait.to_move |= AUDIENCE_OF(seat);
    }
    if (alive < (field->snake_count == 1 ? 1 : 2) || fills_board(field))
        return (struct game_wait){.wake_at = GAME_NEVER, .over = true};
    return match->paused ? (struct game_wait){.wake_at = GAME_NEVER} : wait;
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    (void)viewer;
    const struct snake_match *match = const_match_of(state);
    snake_write_field(&match->field, out);
    json_write_int(out, "tick_ms", match->tick_ms);
    if (match->closes_on_tick)
        write_walls(match, out);
    if (match->ever_paused)
        json_write_bool(out, "paused", match->paused);
    if (match->counting_down && !waiting(state).over)
        json_write_int(out, "starts_in_ms",
                       match->next_tick_at > now ? match->next_tick_at - now : 0);
}

/* Leaving happens between ticks, so it ranks above dying on the tick before. */
static int64_t time_survived(const struct snake *snake) {
    if (snake->fate == FATE_ALIVE)
        return INT64_MAX;
    return 2 * (int64_t)snake->died_on_tick + (snake->fate == FATE_LEFT);
}

/* The living lead by their food, and the dead follow by how long they lasted. */
static void progress(const struct game_state *state, struct game_progress *out) {
    const struct snake_field *field = &const_match_of(state)->field;
    for (int seat = 0; seat < field->snake_count; seat++) {
        const struct snake *snake = &field->snakes[seat];
        bool alive = snake->fate == FATE_ALIVE;
        out->seat[seat].score = snake->score;
        out->seat[seat].out = !alive;
        out->seat[seat].lead = alive ? INT64_MAX / 2 + snake->score : time_survived(snake);
        out->seat[seat].played_out = !alive && snake->fate != FATE_LEFT;
    }
}

static const char *why_unranked(const struct snake_match *match) {
    if (match->ever_paused)
        return "paused";
    return match->ever_steered ? NULL : "not_steered";
}

static void result(const struct game_state *state, struct game_result *out) {
    const struct snake_match *match = const_match_of(state);
    const struct snake_field *field = &match->field;
    if (field->snake_count == 1)
        out->unranked = why_unranked(match);
    for (int seat = 0; seat < field->snake_count; seat++) {
        const struct snake *snake = &field->snakes[seat];
        bool alive = snake->fate == FATE_ALIVE;
        int outlasted = 0, rank = 1;
        for (int other = 0; other < field->snake_count; other++) {
            outlasted += time_survived(&field->snakes[other]) < time_survived(snake);
            rank += time_survived(&field->snakes[other]) > time_survived(snake);
        }
        out->seat[seat] = (struct seat_result){
            .played = true,
            .won = alive,
            .rank = rank,
            .score = field->snake_count == 1 ? snake->score : outlasted,
            .details = json_pack("{sisisiss?}", "food", snake->score, "length", snake->length,
                                 "ticks", alive ? field->tick : snake->died_on_tick, "cause",
                                 snake_fate_name(snake->fate))};
    }
}

static const struct move_type moves[] = {
    [SNAKE_MOVE_STEER] =
        {"steer",
         {[SNAKE_ARG_DIR] = {.name = "dir", .choices = snake_dir_names},
          [SNAKE_ARG_TICK] = {.name = "tick", .max = INT32_MAX, .optional = true}}},
    [SNAKE_MOVE_PAUSE] = {.name = "pause"},
    [SNAKE_MOVE_RESUME] = {.name = "resume"},
    {0}};

static const struct leaderboard boards[] = {
    {"snake", "Snake", "스네이크", BOARD_RECORDS, HIGHER_WINS, "points"}, {0}};

const struct game snake_game = {
    .id = "snake",
    .title = "Snake",
    .korean_title = "스네이크",
    .card = SNAKE_CARD,
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = boards,
    .aids = GAME_AID(SNAKE_MOVE_PAUSE),
    .check_options = check_options,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .progress = progress,
    .result = result,
    .quick_bots = true,
    .bot = snake_bot,
};
