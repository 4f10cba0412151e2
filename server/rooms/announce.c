#include "rooms/announce.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "rooms/members.h"
#include "rooms/play.h"

enum { CROWD_UPDATE_MS = 1000 };

const char *const bot_level_names[] = {"easy", "normal", "hard", NULL};

const char *announce_phase(const struct room *room) {
    return !room->match ? "waiting" : room_is_playing(room) ? "playing" : "over";
}

void announce_write_game(const struct room *room, struct buffer *out) {
    if (room->match)
        plan_write_public(room->match->game, room->match->options, out);
    else
        plan_write_public(room->plan.game, room->plan.options, out);
}

void announce_send(struct room *room, const struct member *except) {
    struct outbox *outbox = &room->hub->outbox;
    outbox_end(outbox);
    FOR_EACH_MEMBER(member, room)
        if (member->client && member != except)
            outbox_to(outbox, member->socket);
}

static struct buffer *begin_numbered(const struct room *room, const char *type) {
    struct buffer *out = outbox_begin(&room->hub->outbox, type);
    json_write_int(out, "seq", room->seq);
    return out;
}

static void write_seat(int seat, struct buffer *out) {
    if (seat == NO_SEAT)
        json_write_null(out, "seat");
    else
        json_write_int(out, "seat", seat);
}

static void write_member(const struct member *member, struct buffer *out) {
    json_write_object(out, NULL);
    identity_write_fields(member->player, out);
    write_seat(member->seat, out);
    json_write_bool(out, "online", member->client || member->is_bot);
    json_write_bool(out, "bot", !member_is_person(member));
    json_write_int(out, "points", member->points);
    if (member->is_bot)
        json_write_text(out, "level", bot_level_names[member->level]);
    if (member->ready)
        json_write_bool(out, "ready", true);
    if (id_list_has(member->room->muted, member->player->id))
        json_write_bool(out, "muted", true);
    json_end_object(out);
}

static void write_people(const struct room *room, struct buffer *out) {
    const struct member *by_seat[GAME_MAX_SEATS] = {0};
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT)
            by_seat[member->seat] = member;
    json_write_text(out, "host", room->host ? room->host->player->id : NULL);
    json_write_array(out, "players");
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (by_seat[seat])
            write_member(by_seat[seat], out);
    int spectators = 0;
    FOR_EACH_MEMBER(member, room)
        if (member->seat == NO_SEAT && members_is_listed(member, &spectators))
            write_member(member, out);
    json_end_array(out);
    json_write_int(out, "spectators", spectators);
}

static void write_room(const struct room *room, struct buffer *out) {
    const struct game_terms *terms = room_terms(room);
    json_write_object(out, NULL);
    json_write_text(out, "code", room->code);
    json_write_text(out, "title", room->title);
    announce_write_game(room, out);
    json_write_text(out, "phase", announce_phase(room));
    json_write_text(out, "match", room->match ? room->match_id : NULL);
    write_people(room, out);
    json_write_int(out, "min_players", terms->min_seats);
    json_write_int(out, "capacity", terms->max_seats);
    json_write_bool(out, "bots", terms->bots);
    json_write_bool(out, "private", room->is_private);
    json_write_bool(out, "password", room->password);
    json_write_bool(out, "locked", room->locked);
    json_write_bool(out, "quick", room->quick);
    json_write_bool(out, "rated", room->rated);
    if (room->match && !plan_is(&room->plan, room->match->game, room->match->options)) {
        json_write_object(out, "next");
        plan_write_public(room->plan.game, room->plan.options, out);
        json_end_object(out);
    }
    json_end_object(out);
}

/* Writes the fields of `over` into an open object. Only the summary is parsed: 32 results would
 * take ten times as long as the rest of a snapshot. */
static void write_over(const struct room *room, struct buffer *out) {
    static const char key[] = ",\"summary\":";
    const struct game *game = room->match->game;
    const char *fields = room->over + 1, *end = fields + strlen(fields) - 1;
    const char *found = game->write_summary ? strstr(fields, key) : NULL;
    json_write_raw(out, NULL, fields, (size_t)((found ? found : end) - fields));
    if (!found)
        return;
    const char *value = found + strlen(key);
    json_error_t parsed;
    json_t *summary = json_loads(value, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &parsed);
    game_write_summary(game, summary, "summary", out);
    json_decref(summary);
    buffer_append(out, value + parsed.position, (size_t)(end - value - parsed.position));
}

/* The parts of a snapshot that are the same for everyone. */
struct common_parts {
    struct buffer room, over;
};

static struct common_parts write_common_parts(const struct room *room) {
    struct common_parts parts = {0};
    write_room(room, &parts.room);
    if (room->over) {
        json_write_object(&parts.over, NULL);
        write_over(room, &parts.over);
        json_end_object(&parts.over);
    }
    return parts;
}

static void free_common_parts(struct common_parts *parts) {
    buffer_free(&parts->room);
    buffer_free(&parts->over);
}

static void write_snapshot(const struct room *room, const struct common_parts *parts, int seat,
                           int viewer) {
    struct buffer *out = begin_numbered(room, "room");
    json_write_raw(out, "room", parts->room.data, parts->room.length);
    write_seat(seat, out);
    if (room->match)
        match_write_view(room->match, viewer, play_clock_ms(room), "state", out);
    else
        json_write_null(out, "state");
    if (room->over)
        json_write_raw(out, "over", parts->over.data, parts->over.length);
}

void announce_room_to(const struct member *member) {
    struct common_parts parts = write_common_parts(member->room);
    write_snapshot(member->room, &parts, member->seat, member_viewer(member));
    client_send(member->client);
    free_common_parts(&parts);
}

void announce_room(struct room *room) {
    struct outbox *outbox = &room->hub->outbox;
    struct common_parts parts = write_common_parts(room);
    bool watched = false;
    FOR_EACH_MEMBER(member, room) {
        watched |= member->client && member->seat == NO_SEAT;
        if (member->client && member->seat != NO_SEAT) {
            write_snapshot(room, &parts, member->seat, member_viewer(member));
            client_send(member->client);
        }
    }
    if (watched) {
        write_snapshot(room, &parts, NO_SEAT, VIEWER_SPECTATOR);
        outbox_end(outbox);
        FOR_EACH_MEMBER(member, room)
            if (member->client && member->seat == NO_SEAT)
                outbox_to(outbox, member->socket);
    }
    free_common_parts(&parts);
}

void announce_players(struct room *room, const struct member *except) {
    if (room->online_count <= (except ? 1 : 0))
        return;
    room->seq++;
    write_people(room, begin_numbered(room, "players"));
    announce_send(room, except);
}

bool announce_is_crowded(const struct room *room) {
    return room->member_count > GAME_MAX_SEATS + ROOM_LISTED_SPECTATORS;
}

static void update_crowd(struct task *task) {
    announce_players(CONTAINER_OF(task, struct room, crowd_update), NULL);
}

void announce_movement(struct room *room, int seat, const struct member *except) {
    if (seat != NO_SEAT || !announce_is_crowded(room))
        announce_players(room, except);
    else if (!task_is_set(&room->crowd_update))
        hub_set_task(room->hub, &room->crowd_update, &room->payer, CROWD_UPDATE_MS, update_crowd);
}

void announce_events(struct room *room, const struct game_events *events, int by) {
    struct outbox *outbox = &room->hub->outbox;
    room->seq += events->count > 0;
    for (int i = 0; i < events->count; i++) {
        if (events->list[i].to == AUDIENCE_OF(VIEWER_REPLAY))
            continue;
        struct buffer *out = begin_numbered(room, "diff");
        if (by != NO_SEAT)
            json_write_int(out, "by", by);
        game_events_write(events, i, out);
        outbox_end(outbox);
        FOR_EACH_MEMBER(member, room)
            if (member->client && (events->list[i].to & AUDIENCE_OF(member_viewer(member))))
                outbox_to(outbox, member->socket);
    }
}

void announce_over(struct room *room) {
    room->seq++;
    write_over(room, begin_numbered(room, "over"));
    announce_send(room, NULL);
}

void announce_left(const struct member *member, const char *reason) {
    if (!member->client)
        return;
    struct buffer *out = outbox_begin(&member->room->hub->outbox, "left");
    json_write_text(out, "room", member->room->code);
    json_write_text(out, "reason", reason);
    client_send(member->client);
}
