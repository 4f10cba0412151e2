#include "rooms/common/game_choice.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"

static bool make_choice(const struct game *game, const json_t *raw_options,
                        struct game_choice *choice, struct refusal *why) {
    *choice = (struct game_choice){.game = game};
    json_t *none = raw_options ? NULL : json_object();
    choice->options =
        game->check_options(game, raw_options ? raw_options : none, &choice->terms, why);
    json_decref(none);
    return choice->options;
}

bool game_choice_read(const struct registry *games, const json_t *message,
                      const struct game *usual_game, struct game_choice *choice,
                      struct refusal *why) {
    const char *id = NULL;
    const json_t *options = NULL;
    if (!json_read_text(message, "game", usual_game ? OPTIONAL : REQUIRED, &id, why) ||
        !json_read_object(message, "options", OPTIONAL, &options, why))
        return false;
    const struct game *game = id ? registry_require_game(games, id, why) : usual_game;
    return game && make_choice(game, options, choice, why);
}

struct game_choice game_choice_carry_over(const struct game *game, const json_t *options) {
    struct game_choice choice;
    struct refusal why;
    if (!make_choice(game, options, &choice, &why))
        make_choice(game, NULL, &choice, &why);
    return choice;
}

bool game_choice_with_friends(const struct game *game, const json_t *options,
                              struct game_choice *choice, struct refusal *why) {
    json_t *raw = game->with_friends ? game->with_friends(options) : NULL;
    if (!raw)
        return refuse(why, "solo_only", NULL, "this game has one seat");
    bool made = make_choice(game, raw, choice, why);
    json_decref(raw);
    return made;
}

void game_choice_add_timers(struct game_choice *choice, const json_t *asked) {
    const struct game *game = choice->game;
    if (!game->turn_timers_on)
        return;
    json_t *raw = json_deep_copy(choice->options);
    game->turn_timers_on(game, raw);
    json_object_update(raw, (json_t *)asked);
    struct game_choice timed;
    struct refusal why;
    if (make_choice(game, raw, &timed, &why) && timed.terms.ratings) {
        game_choice_free(choice);
        *choice = timed;
    } else {
        game_choice_free(&timed);
    }
    json_decref(raw);
}

bool game_choice_is(const struct game_choice *choice, const struct game *game,
                    const json_t *options) {
    return choice->game == game && json_equal(choice->options, options);
}

void game_choice_free(struct game_choice *choice) {
    json_decref(choice->options);
    choice->options = NULL;
}

void game_choice_share_options(struct game_choice *choice, struct recent_options *recent) {
    /* Such an option is large, and its room's own. */
    if (choice->game->secret_option &&
        json_object_get(choice->options, choice->game->secret_option))
        return;
    for (size_t i = 0; i < COUNT_OF(recent->list); i++) {
        if (json_equal(recent->list[i], choice->options)) {
            json_decref(choice->options);
            choice->options = json_incref(recent->list[i]);
            return;
        }
    }
    json_decref(recent->list[recent->oldest]);
    recent->list[recent->oldest] = json_incref(choice->options);
    recent->oldest = (recent->oldest + 1) % COUNT_OF(recent->list);
}

void game_choice_forget_options(struct recent_options *recent) {
    for (size_t i = 0; i < COUNT_OF(recent->list); i++)
        json_decref(recent->list[i]);
    *recent = (struct recent_options){0};
}

void game_choice_write_public(const struct game *game, const json_t *options, struct buffer *out) {
    json_t *shown = game_public_options(game, options);
    json_write_text(out, "game", game->id);
    if (game->edition)
        json_write_text(out, "edition", game->edition);
    json_write_value(out, "options", shown);
    json_decref(shown);
}
