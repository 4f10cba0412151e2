#include "rooms/play.h"

#include "base/alloc.h"
#include "rooms/announce.h"
#include "rooms/bots.h"
#include "rooms/deal.h"
#include "rooms/members.h"
#include "rooms/results.h"
#include "rooms/seats.h"

#include <stdlib.h>

/* The rows of a finished match, besides its replay and its `over`. */
enum { STORED_BYTES_A_MATCH = 512 };

match_ms play_clock_ms(const struct room *room) {
    return room->suspended ? room->match->reached : room->hub->now_ms - room->clock_origin_ms;
}

static void wake_up(struct task *task) {
    play_catch_up(CONTAINER_OF(task, struct room, wake));
}

static void finish_match(struct room *room) {
    struct hub *hub = room->hub;
    outbox_weigh(&hub->outbox, (int64_t)room->lineup_count * WRITE_WEIGHT +
                                   (int64_t)room->match->journal_bytes * STORED_BYTE_WEIGHT);
    results_finish(room);
    allowances_charge_stored(hub, STORED_BYTES_A_MATCH + (room->over ? strlen(room->over) : 0));
}

void play_publish_step(struct room *room, int by) {
    struct hub *hub = room->hub;
    const struct match_step *step = &hub->step;
    const struct game_wait *wait = &room->match->wait;
    if (step->rows.length) {
        hub->ports.store.append(hub->ports.store.self, room->match_id, step->rows.data,
                                step->rows.length);
        outbox_weigh(&hub->outbox, (int64_t)step->rows.length * STORED_BYTE_WEIGHT);
        allowances_charge_stored(hub, step->rows.length);
    }
    announce_events(room, &step->events, by);
    /* From the origin, not from now, so that a late tick does not delay the next. */
    if (wait->over || wait->wake_at == GAME_NEVER || room->suspended)
        scheduler_cancel(&hub->scheduler, &room->wake);
    else
        scheduler_set(&hub->scheduler, &room->wake, &room->payer,
                      room->clock_origin_ms + wait->wake_at, wake_up);
    if (wait->over)
        finish_match(room);
    else
        bots_prompt(room);
}

void play_catch_up(struct room *room) {
    while (room->match && !room->suspended && match_wake_is_due(room->match, play_clock_ms(room))) {
        match_wake(room->match, &room->hub->step);
        play_publish_step(room, NO_SEAT);
    }
}

static bool apply_now(struct room *room, struct game_input input, struct refusal *why) {
    play_catch_up(room);
    if (!room_is_playing(room))
        return refuse(why, "not_playing", "type", "no match is in play");
    input.at = play_clock_ms(room);
    if (!match_apply(room->match, &input, &room->hub->step, why))
        return false;
    room->hub->moves += input.kind == INPUT_MOVE;
    play_publish_step(room, input.kind == INPUT_MOVE ? input.seat : NO_SEAT);
    return true;
}

bool play_input(struct room *room, struct game_input input, struct refusal *why) {
    play_resume(room);
    return apply_now(room, input, why);
}

enum outcome play_move(struct member *member, const struct move *move, struct client *requester,
                       struct refusal *why) {
    struct room *room = member->room;
    if (room->deal)
        return OUTCOME_BLOCKED;
    play_catch_up(room);
    if (!room_is_playing(room))
        return outcome_of(refuse(why, "not_playing", "type", "the match is over"));
    if (!member->in_match)
        return outcome_of(refuse(why, "not_seated", "type", "a spectator cannot move"));
    const struct match *match = room->match;
    struct game_input input = {
        .kind = INPUT_MOVE, .seat = member->seat, .at = play_clock_ms(room), .move = move};
    if (match->game->deal_request) {
        struct deal_request request = match->game->deal_request(match->state, &input);
        if (request.body)
            return deal_for_move(room, request, &input, requester, why);
    }
    return outcome_of(play_input(room, input, why));
}

void play_suspend(struct room *room) {
    play_catch_up(room);
    if (!room_is_playing(room) || room->suspended)
        return;
    match_mark_time(room->match, play_clock_ms(room), &room->hub->step);
    room->suspended = true;
    play_publish_step(room, NO_SEAT);
}

void play_resume(struct room *room) {
    if (!room->suspended || !room_is_playing(room))
        return;
    room->suspended = false;
    room->clock_origin_ms = room->hub->now_ms - room->match->reached;
    struct refusal why;
    apply_now(room, (struct game_input){.kind = INPUT_RESUME, .seat = NO_SEAT}, &why);
}

void play_discard(struct room *room) {
    for (struct member *member = room->members, *next; member; member = next) {
        next = member->next;
        bots_stop(member);
        member->in_match = member->ready = false;
        if (member->covered)
            members_remove(member);
    }
    scheduler_cancel(&room->hub->scheduler, &room->wake);
    match_destroy(room->match);
    for (int seat = 0; seat < room->lineup_count; seat++)
        identity_release(room->lineup[seat].player);
    free(room->lineup);
    free(room->over);
    room->match = NULL;
    room->lineup = NULL;
    room->over = NULL;
    room->lineup_count = 0;
    room->match_id[0] = room->date[0] = '\0';
    room->suspended = room->rated = room->assisted = false;
}

void play_abandon(struct room *room) {
    play_discard(room);
    seats_arrange_for_plan(room);
    room_mark_unsaved(room);
    room_settle(room);
    announce_room(room);
}
