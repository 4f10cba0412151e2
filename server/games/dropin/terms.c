#include "games/dropin/terms.h"

#include "base/json_read.h"
#include "games/dropin/edition.h"

/* Its canonical value, or NULL. */
static json_t *read_option(const struct option_type *option, const json_t *raw, bool *is_usual,
                           struct refusal *why) {
    int value = option->usual;
    bool on = value;
    json_t *canonical = NULL;
    if (option->kind == OPTION_NUMBER) {
        if (json_read_int(raw, option->name, OPTIONAL, option->min, option->max, &value, why))
            canonical = json_integer(value);
    } else if (option->kind == OPTION_CHOICE) {
        if (json_read_choice(raw, option->name, OPTIONAL, option->choices, &value, why))
            canonical = json_string(option->choices[value]);
    } else if (json_read_bool(raw, option->name, OPTIONAL, &on, why)) {
        value = on;
        canonical = json_boolean(on);
    }
    *is_usual &= value == option->usual;
    return canonical;
}

json_t *dropin_check_options(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why) {
    const struct edition *edition = edition_of(game);
    const char *names[DROPIN_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < edition->option_count; i++)
        names[i] = edition->options[i].name;
    if (!json_check_keys(raw, names, why))
        return NULL;
    json_t *options = json_object();
    bool is_usual = true;
    for (int i = 0; i < edition->option_count; i++) {
        json_t *value = read_option(&edition->options[i], raw, &is_usual, why);
        if (!value) {
            json_decref(options);
            return NULL;
        }
        json_object_set_new(options, names[i], value);
    }
    terms->min_seats = edition->min_seats;
    terms->max_seats = edition->max_seats;
    terms->bots = game->bot && edition->max_seats > 1;
    terms->bots_cover = terms->bots && !edition->callback_lines[CALLBACK_LEAVE];
    terms->last_wins = terms->bots_cover;
    terms->by_turns = edition->max_seats > 1;
    terms->ratings = edition->ratings ? edition->ratings->id : NULL;
    terms->records = edition->records && is_usual ? edition->records->id : NULL;
    return options;
}

void dropin_turn_timers_on(const struct game *game, json_t *options) {
    const struct edition *edition = edition_of(game);
    for (int i = 0; i < edition->option_count; i++) {
        const struct option_type *option = &edition->options[i];
        if (option->in_events && json_int_at(options, option->name) == 0)
            json_object_set_new(options, option->name, json_integer(option->in_events));
    }
}
