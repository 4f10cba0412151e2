#include "terminal/offline.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "games/snake/snake.h"
#include "terminal/scene.h"
#include "terminal/screen.h"

#include <sodium.h>
#include <stdio.h>

enum {
    LONGEST_WAIT_MS = 100,
    /* Further behind than this, the process was suspended: catching up would be a sure death. */
    SUSPENDED_MS = 1000
};

struct offline {
    const json_t *options;
    int seats;
    enum bot_level level;
    struct rng rng;
    json_t *players;
    struct game_state *state;
    struct game_events events;
    json_t *view;
    int64_t began_ms;
    match_ms played_ms; /* The time of the last input or tick. */
    bool paused, quit;
    int best;
};

static match_ms now(const struct offline *game) {
    return screen_now_ms() - game->began_ms;
}

static struct game_wait waiting(const struct offline *game) {
    return snake_game.waiting(game->state);
}

static void refresh_view(struct offline *game) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    snake_game.view(game->state, 0, game->played_ms, &text);
    json_end_object(&text);
    json_decref(game->view);
    game->view = json_loadb(text.data, text.length, 0, NULL);
    buffer_free(&text);
    game_events_clear(&game->events);
}

static void start_match(struct offline *game) {
    if (game->state)
        snake_game.destroy(game->state);
    game->state = snake_game.create(&(struct game_setup){.rules = snake_game.rules,
                                                         .options = game->options,
                                                         .seats = game->seats,
                                                         .rng = &game->rng,
                                                         .game = &snake_game});
    game->began_ms = screen_now_ms();
    game->played_ms = 0;
    game->paused = false;
    refresh_view(game);
}

static void apply(struct offline *game, enum game_input_kind kind, int seat,
                  const struct move *move) {
    struct refusal why;
    struct game_input input = {.kind = kind, .seat = seat, .at = game->played_ms, .move = move};
    snake_game.apply(game->state, &input, &game->events, &why);
}

static void resume(struct offline *game) {
    game->paused = false;
    game->began_ms = screen_now_ms() - game->played_ms;
    apply(game, INPUT_RESUME, -1, NULL);
    refresh_view(game);
}

static void run_tick(struct offline *game) {
    for (int seat = 1; seat < game->seats; seat++) {
        struct bot_move bot;
        struct budget budget = {.units_left = BUDGET_UNITS_A_MS};
        if (snake_game.bot(&snake_game, game->view, seat, game->level, &game->rng, &budget, &bot))
            apply(game, INPUT_MOVE, seat, &bot.move);
    }
    game->played_ms = waiting(game).wake_at;
    snake_game.wake(game->state, &game->events);
    refresh_view(game);
}

static void catch_up(struct offline *game) {
    while (!game->paused && !waiting(game).over && waiting(game).wake_at <= now(game)) {
        if (now(game) - waiting(game).wake_at > SUSPENDED_MS)
            resume(game);
        else
            run_tick(game);
    }
}

static const json_t *own_snake(const struct offline *game) {
    return json_array_get(json_object_get(game->view, "snakes"), 0);
}

static bool is_playing(const struct offline *game) {
    return !waiting(game).over && json_bool_at(own_snake(game), "alive");
}

static void handle_key(struct offline *game, struct keypress key) {
    bool toggles = key.command == 'p' || key.command == ' ';
    if (key.command == 'q')
        game->quit = true;
    else if (!is_playing(game) && (key.command == ' ' || key.command == 'r'))
        start_match(game);
    else if (toggles && game->paused)
        resume(game);
    else if (toggles && is_playing(game))
        game->paused = true;
    else if (key.dir != SNAKE_DIR_COUNT && is_playing(game))
        apply(game, INPUT_MOVE, 0,
              &(struct move){.type = SNAKE_MOVE_STEER,
                             .arg_count = 2,
                             .args = {(int32_t)key.dir, MOVE_ABSENT}});
}

static bool draw(struct offline *game) {
    int score = (int)json_int_at(own_snake(game), "score");
    game->best = score > game->best ? score : game->best;
    char title[SCENE_LINE_SIZE];
    snprintf(title, sizeof title, "Best: %d", game->best);
    bool counting = json_object_get(game->view, "starts_in_ms");
    return scene_draw(
        &(struct scene){.state = game->view,
                        .players = game->players,
                        .over = waiting(game).over,
                        .starts_in_ms = counting ? waiting(game).wake_at - now(game) : 0,
                        .title = title,
                        .banner = game->paused ? "Paused" : NULL,
                        .keys = !is_playing(game) ? "Space: play again   Q: quit"
                                : game->paused    ? "P: go on   Q: quit"
                                                  : "Arrows: steer   P: pause   Q: quit"});
}

static void run(struct offline *game) {
    while (!game->quit && !screen_must_close()) {
        catch_up(game);
        for (struct keypress key; (key = screen_read_key()).kind != PRESS_NONE;)
            handle_key(game, key);
        bool visible = draw(game);
        /* The match waits for a window that can show it, then counts down again. */
        if (!visible && !waiting(game).over && !game->paused)
            resume(game);
        match_ms wait_ms = game->paused ? GAME_NEVER : waiting(game).wake_at - now(game);
        if (wait_ms > 0 && !game->quit)
            screen_wait(wait_ms < LONGEST_WAIT_MS ? (int)wait_ms : LONGEST_WAIT_MS);
    }
}

bool offline_play(const json_t *options, int bots, enum bot_level level, struct refusal *why) {
    struct screen_session *session = screen_open(why);
    if (!session)
        return false;
    struct offline game = {.options = options, .seats = 1 + bots, .level = level};
    uint8_t seed[RNG_SEED_SIZE];
    randombytes_buf(seed, sizeof seed);
    rng_seed(&game.rng, seed);
    game.players = json_pack("[{siss}]", "seat", 0, "name", "You");
    for (int seat = 1; seat <= bots; seat++)
        json_array_append_new(
            game.players, json_pack("{siso}", "seat", seat, "name", json_sprintf("Bot %d", seat)));
    start_match(&game);
    run(&game);
    screen_close(session);
    printf("Best score: %d\n", game.best);
    snake_game.destroy(game.state);
    game_events_free(&game.events);
    json_decref(game.view);
    json_decref(game.players);
    return true;
}
