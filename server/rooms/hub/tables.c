#include "rooms/hub/tables.h"

#include "base/alloc.h"
#include "rooms/hub/rooms.h"
#include "rooms/hub/table_reports.h"
#include "rooms/room/ending.h"
#include "rooms/room/presence.h"
#include "rooms/room/seats.h"
#include "rooms/room/start.h"
#include "rooms/room/table.h"

enum {
    TICK_MS = 1000,
    START_TRIES = 5,
    START_RETRY_MS = 500,
    HURRIED_TURN_TICKS = 5,
    RESULT_SHOWN_MS = 60000
};

static bool is_expelled(const struct person *person) {
    return person->removed || person->banned;
}

static bool is_anyone_awaited(const struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member->person->reserved && !member->listener && !is_expelled(member->person))
            return true;
    return false;
}

/* For one who dropped, a seat is held as usual. */
static bool stays_away(const struct member *member) {
    const struct person *person = member->person;
    return person->reserved && !member->covered && !member->listener &&
           (!person->came || person->has_left || is_expelled(person));
}

static struct member *find_absentee(const struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member->in_match && stays_away(member))
            return member;
    return NULL;
}

static bool has_player(const struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT && member_is_person(member) && !stays_away(member) &&
            !member->hold_expired)
            return true;
    return false;
}

/* Where the game has no bots to fill it. It ends as a draw with the seats that stayed empty. */
static bool is_bye(const struct room *room) {
    return !room->next.terms.bots && seats_count_taken(room) < room->next.terms.min_seats;
}

static void start(struct room *room) {
    struct refusal why;
    if (!has_player(room) || is_bye(room) || room->table->failed_starts >= START_TRIES)
        rooms_close(room);
    else if (start_request(room, 0, &why) == OUTCOME_REFUSED)
        start_give_up(room);
}

/* Seats leave one by one, so that gives a fair result only where their order cannot matter. */
static void cut_short(struct room *room) {
    struct play *play = &room->play;
    struct refusal why;
    if (play->lineup_count == 1 || play->match->wait.finished)
        for (int seat = 0; seat < play->lineup_count && play_is_on(play); seat++)
            if (play->match->seated & AUDIENCE_OF(seat))
                play_input(play, (struct game_input){.kind = INPUT_LEAVE, .seat = seat}, &why);
    if (play_is_on(play))
        rooms_close(room);
}

static void go_on_playing(struct room *room) {
    ending_catch_up(room);
    if (play_is_on(&room->play) && (!has_player(room) || table_ends_in_ms(room) == 0)) {
        cut_short(room);
        return;
    }
    for (struct member *absent; play_is_on(&room->play) && (absent = find_absentee(room));)
        presence_leave(absent);
}

static int64_t next_step_in_ms(const struct room *room) {
    const struct table *table = room->table;
    if (table->called_off && !room->play.over)
        return 0;
    if (room_is_gathering(room) && is_anyone_awaited(room) && table_starts_in_ms(room) > 0)
        return table_starts_in_ms(room);
    if (room_is_gathering(room))
        return table->failed_starts ? START_RETRY_MS : 0;
    if (play_is_on(&room->play))
        return has_player(room) && !find_absentee(room) ? table_ends_in_ms(room) : 0;
    /* With no match, that was void, or its journal damaged. */
    return room->play.over ? RESULT_SHOWN_MS : 0;
}

/* A step may find that its time has not come, since downtime stops its clocks. */
static void take_step(struct task *task) {
    struct room *room = CONTAINER_OF(task, struct table, step)->room;
    room_mark(room, CHANGE_STATE);
    if (room->table->has_result || room->table->called_off ||
        (room->table->started && !room->play.match))
        rooms_close(room);
    else if (room->table->started)
        go_on_playing(room);
    else if (!room->play.deal && (!is_anyone_awaited(room) || table_starts_in_ms(room) == 0))
        start(room);
}

/* Where several are to move, one who has stopped must not cut the others' time short. */
static bool is_held_up_by_idlers(const struct play *play) {
    const struct game_wait *wait = &play->match->wait;
    return play->match->terms.by_turns && wait->wake_at != GAME_NEVER && wait->to_move &&
           !(wait->to_move & ~play->missed_twice);
}

/* Where the timer moves for a player for ever, one who has stopped would cost the others a whole
 * turn's wait each time round. */
static void hurry_idle_seat(struct room *room) {
    struct table *table = room->table;
    struct play *play = &room->play;
    if (!play_is_on(play) || play->suspended || !is_held_up_by_idlers(play))
        return;
    match_ms turn_ends_at = play->match->wait.wake_at;
    table->hurried_ticks = turn_ends_at == table->hurried_turn ? table->hurried_ticks + 1 : 0;
    table->hurried_turn = turn_ends_at;
    if (table->hurried_ticks < HURRIED_TURN_TICKS)
        return;
    table->skipped_ms += play_skip_to_wake(play);
    room_mark(room, CHANGE_STATE | CHANGE_UNSAVED);
}

static void tick(struct task *task);

/* On the second, so that all tables share a few writes. News cannot wait for that: if the
 * organiser ended the table first, an arrival would count as absent, and a finish not at all. */
static void set_tick(struct room *room) {
    hub_set_task(room->hub, &room->table->tick, &room->channel.payer,
                 room->table->has_news ? 0 : TICK_MS - room->hub->now_ms % TICK_MS, tick);
}

static void tick(struct task *task) {
    struct room *room = CONTAINER_OF(task, struct table, tick)->room;
    room->table->has_news = false;
    set_tick(room);
    table_reports_add(room);
    hurry_idle_seat(room);
}

static void note_done_seats(struct room *room) {
    const struct play *play = &room->play;
    if (!play_is_on(play))
        return;
    audience done = play->match->wait.finished;
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (play->lineup[seat].left)
            done |= AUDIENCE_OF(seat);
    room->table->has_news |= done != room->table->done_seats;
    room->table->done_seats = done;
}

void tables_settle(struct room *room) {
    struct hub *hub = room->hub;
    struct table *table = room->table;
    if (!table || table->has_result)
        return;
    table->has_result = room->play.over;
    note_done_seats(room);
    if (table->has_result)
        scheduler_cancel(&hub->scheduler, &table->tick);
    else if (table->has_news || !task_is_set(&table->tick))
        set_tick(room);
    if (room_is_gathering(room) && room->play.deal && !table->called_off)
        scheduler_cancel(&hub->scheduler, &table->step);
    else
        hub_set_task(hub, &table->step, &room->channel.payer, next_step_in_ms(room), take_step);
}
