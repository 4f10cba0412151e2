/* What is played, with whom and when: `configure`, `invite`, `add_bot` and `start`. */
#include "rooms/room/setup.h"
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/hub/commands.h"
#include "rooms/room/announce.h"
#include "rooms/room/ending.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/seats.h"
#include "rooms/room/start.h"

#include <stdio.h>

enum outcome command_configure(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client_room(client);
    struct game_choice choice;
    bool at_once = false;
    ending_catch_up(room);
    if (!json_read_bool(message, "now", OPTIONAL, &at_once, why) ||
        (at_once && !start_check_may_abandon(room, why)) ||
        !game_choice_read(message, room->next.game, &choice, why))
        return OUTCOME_REFUSED;
    if (room->keeping && !keeping_check_game(&choice.terms, why)) {
        game_choice_free(&choice);
        return OUTCOME_REFUSED;
    }
    setup_adopt(room, choice, at_once);
    return OUTCOME_DONE;
}

enum outcome command_invite(struct client *client, const json_t *message, struct refusal *why) {
    bool on_arrival = false;
    return outcome_of(json_read_bool(message, "on_arrival", OPTIONAL, &on_arrival, why) &&
                      setup_invite(client_room(client), on_arrival, why));
}

static bool is_name_in_use(const struct room *room, const char *name) {
    FOR_EACH_PERSON(person, room)
        if (strcmp(person->player->name, name) == 0)
            return true;
    return false;
}

static struct identity *make_bot(const struct room *room) {
    static const char *const stars[] = {"Vega",  "Sirius", "Altair", "Rigel",
                                        "Deneb", "Mira",   "Spica",  "Castor"};
    struct player bot = {.guest = true};
    id_generate(&room->hub->rng, bot.id);
    for (size_t i = 0; i == 0 || is_name_in_use(room, bot.name); i++) {
        const char *star = stars[i % COUNT_OF(stars)];
        if (i < COUNT_OF(stars))
            snprintf(bot.name, sizeof bot.name, "%s", star);
        else
            snprintf(bot.name, sizeof bot.name, "%s %zu", star, i / COUNT_OF(stars) + 1);
    }
    return identity_create(&bot);
}

static bool check_bot_fits(const struct room *room, struct refusal *why) {
    const struct game_terms *terms = room_terms(room);
    if (!terms->bots)
        return refuse(why, "no_bots", "type", "this game takes no bots");
    if (play_is_on(&room->play) && !terms->late_join)
        return refuse(why, "match_in_play", "type", "a bot can be added between matches");
    return seats_are_open(room) || refuse_past(why, terms->max_seats, "room_full", "type",
                                               "all %d seats are taken", terms->max_seats);
}

enum outcome command_add_bot(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client_room(client);
    int level = BOT_NORMAL;
    if (!json_read_choice(message, "level", OPTIONAL, bot_level_names, &level, why) ||
        !check_bot_fits(room, why))
        return OUTCOME_REFUSED;
    struct identity *player = make_bot(room);
    struct member *bot = members_add(people_add(room, player));
    identity_release(player);
    bot->is_bot = true;
    bot->level = (enum bot_level)level;
    if (!seats_offer(bot)) {
        members_remove(bot);
        return outcome_of(refuse(why, "match_in_play", "type", "the match takes nobody now"));
    }

    return OUTCOME_DONE;
}

enum outcome command_start(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    struct room *room = client_room(client);
    ending_catch_up(room);
    return start_check_host_may(room, why) ? start_request(room, client->socket, why)
                                           : OUTCOME_REFUSED;
}
