#include "rooms/room/announce.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "rooms/play/results.h"
#include "rooms/room/chat.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/seats.h"
#include "rooms/room/table.h"

enum { CROWD_UPDATE_MS = 1000, LISTED_ABSENT = 32 };

const char *announce_phase(const struct room *room) {
    return !room->play.match ? "waiting" : play_is_on(&room->play) ? "playing" : "over";
}

void announce_write_game(const struct room *room, struct buffer *out) {
    if (room->play.match)
        game_choice_write_public(room->play.match->game, room->play.match->options, out);
    else
        game_choice_write_public(room->next.game, room->next.options, out);
}

static void write_seat(int seat, struct buffer *out) {
    if (seat == NO_SEAT)
        json_write_null(out, "seat");
    else
        json_write_int(out, "seat", seat);
}

/* Empty while nobody has to sit out. */
struct next_players {
    struct member *members[GAME_MAX_SEATS];
    int count;
};

static void write_member(const struct member *member, const struct next_players *next,
                         struct buffer *out) {
    json_write_object(out, NULL);
    people_write_fields(member->person, out);
    write_seat(member->seat, out);
    json_write_bool(out, "online", member->listener || member->is_bot);
    json_write_bool(out, "bot", !member_is_person(member));
    json_write_int(out, "points", member->person->points);
    if (member->is_bot)
        json_write_text(out, "level", bot_level_names[member->level]);
    if (member->ready)
        json_write_bool(out, "ready", true);
    if (member->person->muted)
        json_write_bool(out, "muted", true);
    if (!member->wants_seat && !member->is_bot)
        json_write_bool(out, "watching", true);
    if (member->place)
        json_write_int(out, "place", member->place);
    for (int i = 0; i < next->count; i++)
        if (next->members[i] == member)
            json_write_bool(out, "next", true);
    json_end_object(out);
}

static bool is_absent_with_points(const struct person *person) {
    return !person->member && person->points && person->player->name[0] && !person->banned &&
           !person->removed;
}

/* A kept room's score runs over many evenings, so it also shows the best of those who are gone. */
static void write_absent(const struct room *room, struct buffer *out) {
    const struct person *best[LISTED_ABSENT + 1];
    int count = 0;
    FOR_EACH_PERSON(person, room) {
        if (!is_absent_with_points(person))
            continue;
        int at = count;
        for (; at > 0 && best[at - 1]->points < person->points; at--)
            best[at] = best[at - 1];
        best[at] = person;
        count += count < LISTED_ABSENT;
    }
    json_write_array(out, "absent");
    for (int i = 0; i < count; i++) {
        json_write_object(out, NULL);
        people_write_fields(best[i], out);
        json_write_int(out, "points", best[i]->points);
        if (best[i]->muted)
            json_write_bool(out, "muted", true);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_people(const struct room *room, struct buffer *out) {
    const struct member *by_seat[GAME_MAX_SEATS] = {0};
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT)
            by_seat[member->seat] = member;
    json_write_text(out, "host", room->host ? room->host->person->player->id : NULL);
    json_write_text(out, "owner", room->owner ? room->owner->player->id : NULL);
    json_write_bool(out, "strangers", members_are_strangers(room));
    json_write_array(out, "awaited");
    for (int seat = 0; seat < room->play.lineup_count; seat++)
        if (room->play.awaited & AUDIENCE_OF(seat))
            json_write_int(out, NULL, seat);
    json_end_array(out);

    struct next_players next;
    next.count = seats_are_short(room) ? seats_choose_for_next(room, next.members) : 0;
    json_write_array(out, "players");
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (by_seat[seat])
            write_member(by_seat[seat], &next, out);
    int spectators = 0;
    FOR_EACH_MEMBER(member, room)
        if (member->seat == NO_SEAT && members_is_listed(member, &spectators))
            write_member(member, &next, out);
    json_end_array(out);
    json_write_int(out, "spectators", spectators);
    if (room->keeping)
        write_absent(room, out);
}

static void write_room(const struct room *room, struct buffer *out) {
    const struct game_terms *terms = room_terms(room);
    json_write_object(out, NULL);
    json_write_text(out, "code", room->code);
    json_write_text(out, "title", room->title);
    announce_write_game(room, out);
    json_write_text(out, "phase", announce_phase(room));
    json_write_text(out, "match", room->play.match ? room->play.match_id : NULL);
    write_people(room, out);
    json_write_int(out, "min_players", terms->min_seats);
    json_write_int(out, "capacity", terms->max_seats);
    json_write_bool(out, "bots", terms->bots);
    json_write_bool(out, "late_join", terms->late_join);
    json_write_bool(out, "private", room->is_private);
    json_write_bool(out, "password", room->password);
    json_write_bool(out, "locked", room->locked);
    json_write_bool(out, "keep", room->keeping);
    json_write_bool(out, "quick", room->quick);
    json_write_bool(out, "rated", room->play.rated);
    if (room->voided)
        json_write_bool(out, "voided", true);
    if (room->table)
        table_write_public(room, out);
    if (room->play.match &&
        !game_choice_is(&room->next, room->play.match->game, room->play.match->options)) {
        json_write_object(out, "next");
        game_choice_write_public(room->next.game, room->next.options, out);
        json_end_object(out);
    }
    json_end_object(out);
}

/* The parts of a snapshot that are the same for everyone. */
struct common_parts {
    struct buffer room, over;
};

static struct common_parts write_common_parts(const struct room *room) {
    struct common_parts parts = {0};
    write_room(room, &parts.room);
    if (room->play.over) {
        json_write_object(&parts.over, NULL);
        results_write(&room->play, &parts.over);
        json_end_object(&parts.over);
    }
    return parts;
}

static void free_common_parts(struct common_parts *parts) {
    buffer_free(&parts->room);
    buffer_free(&parts->over);
}

/* Writes the message, and returns whose view it has. */
static audience write_snapshot(const struct room *room, const struct common_parts *parts,
                               const struct member *member) {
    int viewer = member_match_seat(member) == NO_SEAT ? VIEWER_SPECTATOR : member->seat;
    struct buffer *out = channel_begin(&room->channel, "room");
    json_write_raw(out, "room", parts->room.data, parts->room.length);
    write_seat(member->seat, out);
    if (room->play.match)
        match_write_view(room->play.match, viewer, play_clock_ms(&room->play), "state", out);
    else
        json_write_null(out, "state");
    if (room->play.over)
        json_write_raw(out, "over", parts->over.data, parts->over.length);
    if (member->listener->wants_chat)
        chat_write(room, out);
    member->listener->wants_chat = member->listener->has_outlook = false;
    outbox_end_as(&room->hub->outbox, MESSAGE_ROOM, NO_MESSAGE_ID);
    return AUDIENCE_OF(viewer);
}

static void send_snapshots(const struct room *room) {
    struct common_parts parts = write_common_parts(room);
    struct outbox *outbox = &room->hub->outbox;
    FOR_EACH_LISTENER(listener, &room->channel) {
        if (listener->hears || (listener->member->seat == NO_SEAT && !listener->wants_chat))
            continue;
        listener->hears = write_snapshot(room, &parts, listener->member);
        outbox_to(outbox, listener->socket);
    }
    audience spectators = 0;
    FOR_EACH_LISTENER(listener, &room->channel) {
        if (listener->hears)
            continue;
        if (!spectators)
            spectators = write_snapshot(room, &parts, listener->member);
        listener->hears = spectators;
        outbox_to(outbox, listener->socket);
    }
    free_common_parts(&parts);
}

static void send_players(struct room *room) {
    const struct listener *hearer = room->channel.listeners;
    while (hearer && !hearer->hears)
        hearer = hearer->next;
    if (!hearer)
        return;
    room->channel.seq++;
    write_people(room, channel_begin(&room->channel, "players"));
    channel_send(&room->channel, AUDIENCE_ALL);
}

static void update_crowd(struct task *task) {
    send_players(CONTAINER_OF(task, struct room, crowd_update));
}

void announce_changes(struct room *room, unsigned changes) {
    if (changes & CHANGE_ALL)
        FOR_EACH_LISTENER(listener, &room->channel)
            listener->hears = 0;
    /* In a crowd, a list for everyone on each arrival would grow with the square of their number.
     */
    if ((changes & CHANGE_PRESENCE) ||
        ((changes & CHANGE_CROWD) && !members_are_crowd(room) && !room_is_in_rush(room)))
        send_players(room);
    else if ((changes & CHANGE_CROWD) && !task_is_set(&room->crowd_update))
        hub_set_task(room->hub, &room->crowd_update, &room->channel.payer, CROWD_UPDATE_MS,
                     update_crowd);
    if ((changes & (CHANGE_ALL | CHANGE_SNAPSHOT)) && room_is_attended(room))
        send_snapshots(room);
}

void announce_left(const struct member *member, const char *reason) {
    if (!member->listener)
        return;
    struct outbox *outbox = &member->room->hub->outbox;
    struct buffer *out = outbox_begin(outbox, "left");
    json_write_text(out, "room", member->room->code);
    json_write_text(out, "reason", reason);
    outbox_end_as(outbox, MESSAGE_LEFT, NO_MESSAGE_ID);
    outbox_to(outbox, member->listener->socket);
}
