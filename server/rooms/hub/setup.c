/* What is played, with whom and when: `configure`, `invite`, `add_bot` and `start`. */
#include "rooms/room/setup.h"
#include "base/json_read.h"
#include "rooms/hub/commands.h"
#include "rooms/room/ending.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/new_bot.h"
#include "rooms/room/seats.h"
#include "rooms/room/start.h"

enum outcome command_configure(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client_room(client);
    struct game_choice choice;
    bool at_once = false;
    ending_catch_up(room);
    if (!json_read_bool(message, "now", OPTIONAL, &at_once, why) ||
        (at_once && !start_check_may_abandon(room, why)) ||
        !game_choice_read(client->hub->settings.games, message, room->next.game, &choice, why))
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
    struct member *bot = new_bot_add(room, (enum bot_level)level);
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
