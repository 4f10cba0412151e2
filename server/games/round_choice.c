#include "games/round_choice.h"

#include "base/json_read.h"

static bool is_against_clock(const struct game *game) {
    for (const struct leaderboard *board = game->boards; board->id; board++)
        if (board->kind == BOARD_RECORDS)
            return board->order == LOWER_WINS;
    return false;
}

static json_t *check_with_timers(const struct game *game, const json_t *raw,
                                 struct game_terms *terms, struct refusal *why) {
    json_t *options = game->check_options(game, raw, terms, why);
    if (!options || !game->turn_timers_on)
        return options;
    game->turn_timers_on(game, options);
    *terms = (struct game_terms){0};
    json_t *timed = game->check_options(game, options, terms, why);
    json_decref(options);
    return timed;
}

bool round_choice_read(const struct registry *games, const json_t *round,
                       struct round_choice *choice, struct refusal *why) {
    *choice = (struct round_choice){0};
    const char *id = "";
    const json_t *raw = NULL;
    if (!json_read_text(round, "game", REQUIRED, &id, why) ||
        !json_read_object(round, "options", OPTIONAL, &raw, why))
        return false;
    choice->game = registry_require_game(games, id, why);
    if (!choice->game)
        return false;
    json_t *none = json_object();
    choice->options = check_with_timers(choice->game, raw ? raw : none, &choice->terms, why);
    json_decref(none);
    if (!choice->options)
        return false;
    if (choice->terms.cooperative || choice->terms.daily) {
        round_choice_free(choice);
        return refuse(why, "not_competitive", "options", "%s cannot be a round of an event",
                      choice->terms.daily ? "the daily board, which has one attempt a day,"
                                          : "a game that is played as one team");
    }
    choice->public_options = game_public_options(choice->game, choice->options);
    choice->solo = choice->terms.max_seats == 1;
    choice->against_clock = choice->solo && is_against_clock(choice->game);
    return true;
}

void round_choice_free(struct round_choice *choice) {
    json_decref(choice->options);
    json_decref(choice->public_options);
    choice->options = choice->public_options = NULL;
}
