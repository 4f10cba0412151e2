#include "rooms/room/start.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/play/daily.h"
#include "rooms/play/lifetime.h"
#include "rooms/room/edition.h"
#include "rooms/room/ending.h"
#include "rooms/room/members.h"
#include "rooms/room/recovery.h"
#include "rooms/room/seats.h"

/* Long enough for a third player to slip in, and to see who one is up against. */
enum { QUICK_START_DELAY_MS = 1500 };

static bool check_not_rated(const struct room *room, struct refusal *why) {
    return !play_is_on(&room->play) || !room->play.rated ||
           refuse(why, "rated_match", NULL, "a rated match cannot be abandoned");
}

bool start_check_not_owners_board(const struct room *room, struct refusal *why) {
    const struct member *owner = room->owner ? room->owner->member : NULL;
    return !owner || owner == room->host || !owner->in_match || !play_is_on(&room->play) ||
           room->play.match->terms.max_seats > 1 ||
           refuse(why, "not_owner", NULL,
                  "the board is the owner's, and you only stand in as host");
}

/* A stranger keeps their say for as long as their seat. */
static bool has_vote(const struct member *member, bool among_strangers) {
    return member->seat != NO_SEAT &&
           (member->listener || (among_strangers && member_is_person(member)));
}

bool start_check_may_abandon(const struct room *room, struct refusal *why) {
    return check_not_rated(room, why) && start_check_not_owners_board(room, why) &&
           (!play_is_on(&room->play) || !members_are_strangers(room) ||
            refuse(why, "among_strangers", NULL, "a match among strangers is played to its end"));
}

bool start_is_contested(const struct room *room) {
    return play_is_on(&room->play) && (room->play.rated || members_are_strangers(room));
}

bool start_check_host_may(const struct room *room, struct refusal *why) {
    if (!start_check_may_abandon(room, why))
        return false;
    if (room->quick || !members_are_strangers(room))
        return true;
    FOR_EACH_MEMBER(member, room)
        if (member != room->host && has_vote(member, true) && !member->ready && !member->idle)
            return refuse(why, "among_strangers", NULL,
                          "among strangers, a match starts when all are \"ready\"");
    return true;
}

bool start_check(const struct room *room, struct refusal *why) {
    const struct game_terms *terms = &room->next.terms;
    if (!check_not_rated(room, why) || !edition_check_offered(room, why))
        return false;
    if (seats_count_for_next(room) < terms->min_seats)
        return refuse_past(why, terms->min_seats, "too_few_players", NULL,
                           "this game needs at least %d seated", terms->min_seats);
    if (terms->daily)
        FOR_EACH_MEMBER(member, room)
            if (member != room->host && member_is_person(member))
                return refuse(why, "no_spectators", NULL, "the daily board is played alone");
    return true;
}

static bool seats_may_be_rated(const struct room *room) {
    for (int seat = 0; seat < room->play.lineup_count; seat++)
        if (room->play.lineup[seat].is_bot || room->play.lineup[seat].player->guest ||
            room->play.lineup[seat].player->program)
            return false;
    return true;
}

static bool has_asked(const struct member *member, socket_id requester) {
    return member->listener &&
           (member->ready || member->sought_match || member->listener->socket == requester);
}

static void fill_lineup(struct room *room, socket_id requester) {
    struct play *play = &room->play;
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT)
            seats_enter_lineup(member);
    play->rated = !room->table && play->match->terms.ratings && play->lineup_count > 1 &&
                  seats_may_be_rated(room);
    FOR_EACH_MEMBER(member, room) {
        if (member->seat != NO_SEAT) {
            play->lineup[member->seat].never_came =
                member_is_person(member) &&
                !(room->table ? member->person->came : member->listener != NULL);
            play->lineup[member->seat].unstaked = play->rated && !has_asked(member, requester);
        }
        member->ready = member->sought_match = false;
    }
}

/* `deal` may be NULL. */
static bool start_match(struct room *room, const json_t *deal, socket_id requester,
                        struct refusal *why) {
    struct play *play = &room->play;
    int seats = seats_count_for_next(room);
    int first = (int)((uint64_t)json_int_at(room->firsts, room->next.game->id) % (uint64_t)seats);
    struct match *match = lifetime_create(room->hub, &room->next, seats, first, deal, why);
    if (!match)
        return false;
    ending_make_way(room);
    lifetime_install(play, match, deal);
    fill_lineup(room, requester);
    room->quick = false;
    if (room->table)
        room->table->started = true;
    /* Now, not at the end of the turn: the store drops a journal when its room names another, so it
     * must hear of every match. */
    recovery_save(room, false);
    recovery_charge(room);

    play_publish_step(play, NO_SEAT);
    return !match->fault || match_refuse_void(why);
}

enum outcome start_request(struct room *room, socket_id requester, struct refusal *why) {
    ending_catch_up(room);
    edition_follow(room);
    if (!start_check(room, why))
        return OUTCOME_REFUSED;
    struct deal_request request =
        lifetime_opening_request(room->hub, &room->next, seats_count_for_next(room));
    if (!request.body)
        return outcome_of(start_match(room, NULL, requester, why));
    if (!request.slow && !room->next.terms.daily) {
        json_t *body = deal_now(room->hub, room->next.game, request.body, why);
        bool started = body && start_match(room, body, requester, why);
        json_decref(body);
        return outcome_of(started);
    }
    struct deal *deal = deal_begin(&room->play, room->next.game, request.body, why);
    if (!deal)
        return OUTCOME_REFUSED;
    deal->requester = requester;
    deal->for_start = true;
    return OUTCOME_PENDING;
}

enum outcome start_take_deal(struct room *room, struct deal *deal, struct refusal *why) {
    if (deal->claimant[0] &&
        (!room->host || strcmp(room->host->person->player->id, deal->claimant) != 0))
        return outcome_of(
            refuse(why, "not_in_room", NULL, "you left before the daily board was dealt"));
    if (!start_check(room, why))
        return OUTCOME_REFUSED;
    if (!room->next.terms.daily || deal->claimant[0])
        return outcome_of(start_match(room, deal->body, deal->requester, why));
    daily_claim(deal, room->next.terms.records, room->host->person->player->id, room->code);
    return OUTCOME_PENDING;
}

void start_give_up(struct room *room) {
    if (room->table)
        room->table->failed_starts++;
    bool asked = room->quick;
    room->quick = false;
    FOR_EACH_MEMBER(member, room) {
        asked |= member->ready;
        member->ready = false;
    }
    if (asked)
        room_mark(room, CHANGE_ROOM);
}

static void start_unasked(struct task *task) {
    struct room *room = CONTAINER_OF(task, struct room, auto_start);
    struct refusal why;
    if (!room->play.deal && start_request(room, 0, &why) == OUTCOME_REFUSED)
        start_give_up(room);
}

static bool are_seated_ready(const struct room *room) {
    bool anyone = false, among_strangers = members_are_strangers(room);
    FOR_EACH_MEMBER(member, room) {
        if (!has_vote(member, among_strangers))
            continue;
        if (!member->ready)
            return false;
        anyone |= member->listener != NULL;
    }
    return anyone;
}

static bool are_next_ready(const struct room *room) {
    struct member *chosen[GAME_MAX_SEATS];
    int count = seats_are_short(room) ? seats_choose_for_next(room, chosen) : 0, ready = 0;
    for (int i = 0; i < count; i++)
        ready += chosen[i]->ready;
    return count > 0 && ready == count;
}

/* Before a match the host may be waiting for more to come, so their vote is needed too. */
static bool is_voted_for(const struct room *room) {
    if (room->play.over)
        return are_seated_ready(room) || are_next_ready(room);
    return !room->play.match && room->host && room->host->ready && are_seated_ready(room) &&
           seats_count_for_next(room) >= room->next.terms.min_seats;
}

static bool has_quick_players(const struct room *room) {
    int people = seats_count_online(room), bots = 0;
    FOR_EACH_MEMBER(member, room)
        bots += member->is_bot;
    return people > 0 && people + bots >= 2 && people + bots >= room->next.terms.min_seats;
}

void start_settle(struct room *room) {
    struct hub *hub = room->hub;
    struct task *task = &room->auto_start;
    const struct payer *payer = &room->channel.payer;
    bool voted = !room->table && is_voted_for(room);
    if (room->play.deal || !(voted || (room->quick && has_quick_players(room))))
        scheduler_cancel(&hub->scheduler, task);
    else if (!task_is_set(task))
        hub_set_task(hub, task, payer, voted ? 0 : QUICK_START_DELAY_MS, start_unasked);
}
