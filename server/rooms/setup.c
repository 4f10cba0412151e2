/* The host's choice of what is played, and with whom: `configure`, `invite` and `add_bot`. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/announce.h"
#include "rooms/commands.h"
#include "rooms/members.h"
#include "rooms/play.h"
#include "rooms/seats.h"
#include "rooms/start.h"

#include <stdio.h>

/* Takes the plan. */
static void adopt_plan(struct room *room, struct plan plan, bool at_once) {
    room_set_plan(room, plan);
    room->quick = false;
    if (at_once || !room_is_playing(room)) {
        play_abandon(room);
        return;
    }
    room_mark_unsaved(room);
    room_settle(room);
    announce_room(room);
}

enum outcome command_configure(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client->member->room;
    struct plan plan;
    bool at_once = false;
    play_catch_up(room);
    if (!json_read_bool(message, "now", OPTIONAL, &at_once, why) ||
        (at_once && !start_check_may_abandon(room, why)) ||
        !plan_read(message, room->plan.game, &plan, why))
        return OUTCOME_REFUSED;
    adopt_plan(room, plan, at_once);
    return OUTCOME_DONE;
}

enum outcome command_invite(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    struct room *room = client->member->room;
    play_catch_up(room);
    if (room_terms(room)->max_seats > 1)
        return OUTCOME_DONE;
    bool playing = room_is_playing(room);
    struct plan plan;
    if (!plan_with_friends(playing ? room->match->game : room->plan.game,
                           playing ? room->match->options : room->plan.options, &plan, why))
        return OUTCOME_REFUSED;
    struct game_input input = {.kind = INPUT_OPTIONS, .seat = NO_SEAT, .body = plan.options};
    if (playing && !play_input(room, input, why)) {
        plan_free(&plan);
        return OUTCOME_REFUSED;
    }
    if (playing)
        seats_fill(room);
    adopt_plan(room, plan, false);
    return OUTCOME_DONE;
}

static bool is_name_in_use(const struct room *room, const char *name) {
    FOR_EACH_MEMBER(member, room)
        if (strcmp(member->player->name, name) == 0)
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
    if (room_is_playing(room) && !terms->late_join)
        return refuse(why, "match_in_play", "type", "a bot can be added between matches");
    return seats_are_open(room) || refuse_past(why, terms->max_seats, "room_full", "type",
                                               "all %d seats are taken", terms->max_seats);
}

enum outcome command_add_bot(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client->member->room;
    int level = BOT_NORMAL;
    if (!json_read_choice(message, "level", OPTIONAL, bot_level_names, &level, why) ||
        !check_bot_fits(room, why))
        return OUTCOME_REFUSED;
    struct identity *player = make_bot(room);
    struct member *bot = members_add(room, player);
    identity_release(player);
    bot->is_bot = true;
    bot->level = (enum bot_level)level;
    if (!seats_offer(bot)) {
        members_remove(bot);
        return outcome_of(refuse(why, "match_in_play", "type", "the match takes nobody now"));
    }
    room_settle(room);
    announce_players(room, NULL);
    return OUTCOME_DONE;
}
