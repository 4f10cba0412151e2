#include "rooms/start.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/announce.h"
#include "rooms/commands.h"
#include "rooms/deal.h"
#include "rooms/play.h"
#include "rooms/presence.h"
#include "rooms/recovery.h"
#include "rooms/seats.h"

#include <assert.h>

/* Long enough for a third player to slip in, and to see who one is up against. */
enum { QUICK_START_DELAY_MS = 1500 };

bool start_check_may_abandon(const struct room *room, struct refusal *why) {
    return !room_is_playing(room) || !room->rated ||
           refuse(why, "rated_match", NULL, "a rated match cannot be abandoned");
}

bool start_check(const struct room *room, struct refusal *why) {
    const struct game_terms *terms = &room->plan.terms;
    if (!start_check_may_abandon(room, why))
        return false;
    if (seats_count_for_plan(room) < terms->min_seats)
        return refuse_past(why, terms->min_seats, "too_few_players", NULL,
                           "this game needs at least %d seated", terms->min_seats);
    if (terms->daily)
        FOR_EACH_MEMBER(member, room)
            if (member != room->host && member_is_person(member))
                return refuse(why, "no_spectators", NULL, "the daily board is played alone");
    return true;
}

static struct match *create_planned(const struct room *room) {
    struct hub *hub = room->hub;
    struct match_setup setup = {.game = room->plan.game,
                                .rules = room->plan.game->rules,
                                .seats = seats_count_for_plan(room),
                                .options = room->plan.options};
    rng_fill(&hub->rng, setup.seed, sizeof setup.seed);
    struct match *match = match_create(&setup, &hub->step);
    assert(match);
    return match;
}

static bool seats_hold_accounts_only(const struct room *room) {
    for (int seat = 0; seat < room->lineup_count; seat++)
        if (room->lineup[seat].is_bot || room->lineup[seat].player->guest)
            return false;
    return true;
}

static void install(struct room *room, struct match *match) {
    struct hub *hub = room->hub;
    play_discard(room);
    seats_arrange_for_plan(room);
    room->match = match;
    room->quick = false;
    room->clock_origin_ms = hub->now_ms;
    room->started_at = hub_unix_ms(hub);
    id_generate(&hub->rng, room->match_id);
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT) {
            seats_enter_lineup(member);
            room->lineup[member->seat].never_came = member_is_person(member) && !member->client;
        }
    room->rated = match->terms.ratings && room->lineup_count > 1 && seats_hold_accounts_only(room);
}

/* Leaves the setup row and the deal's row together in the hub's step. */
static bool apply_opening_deal(struct hub *hub, struct match *match, const json_t *deal,
                               struct refusal *why) {
    struct match_step dealt = {0};
    bool applied =
        match_apply(match, &(struct game_input){.kind = INPUT_DEAL, .seat = NO_SEAT, .body = deal},
                    &dealt, why);
    buffer_append(&hub->step.rows, dealt.rows.data, dealt.rows.length);
    match_step_free(&dealt);
    return applied;
}

bool start_match(struct room *room, const json_t *deal, struct refusal *why) {
    if (!start_check(room, why))
        return false;
    struct match *match = create_planned(room);
    if (deal && !apply_opening_deal(room->hub, match, deal, why)) {
        match_destroy(match);
        return false;
    }
    install(room, match);
    if (match->terms.daily)
        text_copy(room->date, sizeof room->date, json_text_at(deal, "date"));
    /* Now, not at the end of the turn: the store drops a journal when its room names another, so it
     * must hear of every match. */
    recovery_save(room, false);
    presence_hold_seats(room);
    room_settle(room);
    announce_room(room);
    play_publish_step(room, NO_SEAT);
    return true;
}

static enum outcome request_start(struct room *room, struct client *requester,
                                  struct refusal *why) {
    play_catch_up(room);
    if (!start_check(room, why))
        return OUTCOME_REFUSED;
    const struct game *game = room->plan.game;
    struct deal_request request = {0};
    if (game->deal_request) {
        struct match *trial = create_planned(room);
        request = game->deal_request(trial->state, NULL);
        match_destroy(trial);
    }
    return request.body ? deal_for_start(room, request, requester, why)
                        : outcome_of(start_match(room, NULL, why));
}

enum outcome command_start(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    return request_start(client->member->room, client, why);
}

enum outcome command_rematch(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    struct member *member = client->member;
    struct room *room = member->room;
    if (!room->over)
        return outcome_of(refuse(why, "not_over", "type", "\"rematch\" follows a finished match"));
    if (member->seat == NO_SEAT)
        return outcome_of(refuse(why, "not_seated", "type", "only a player can ask for a rematch"));
    if (!start_check(room, why))
        return OUTCOME_REFUSED;
    member->ready = true;
    room_settle(room);
    announce_players(room, NULL);
    return OUTCOME_DONE;
}

void start_give_up(struct room *room) {
    bool asked = room->quick;
    room->quick = false;
    FOR_EACH_MEMBER(member, room) {
        asked |= member->ready;
        member->ready = false;
    }
    if (asked) {
        room_mark_unsaved(room);
        announce_room(room);
    }
}

static void start_unasked(struct task *task) {
    struct room *room = CONTAINER_OF(task, struct room, auto_start);
    struct refusal why;
    if (!room->deal && request_start(room, NULL, &why) == OUTCOME_REFUSED)
        start_give_up(room);
}

void start_settle(struct room *room) {
    int people = 0, ready = 0, bots = 0;
    FOR_EACH_MEMBER(member, room) {
        bool present = member->client && member->seat != NO_SEAT;
        people += present;
        ready += present && member->ready;
        bots += member->is_bot;
    }
    int present = people + bots;
    bool rematch = room->over && ready == people;
    bool quick = room->quick && present >= 2 && present >= room->plan.terms.min_seats;
    if (people == 0 || room->deal || !(rematch || quick))
        scheduler_cancel(&room->hub->scheduler, &room->auto_start);
    else if (!task_is_set(&room->auto_start))
        hub_set_task(room->hub, &room->auto_start, &room->payer, rematch ? 0 : QUICK_START_DELAY_MS,
                     start_unasked);
}
