#include "rooms/recovery.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "rooms/members.h"
#include "rooms/presence.h"

/* After a restart everyone is away, and pages come back in no particular order. */
enum { HOST_SAFE_AFTER_RESTORE_MS = 10000 };

static void write_member(const struct member *member, struct buffer *out) {
    json_write_object(out, NULL);
    identity_write_fields(member->player, out);
    json_write_int(out, "seat", member->seat);
    json_write_bool(out, "in_match", member->in_match);
    json_write_bool(out, "wants_seat", member->wants_seat);
    json_write_bool(out, "bot", member->is_bot);
    json_write_bool(out, "covered", member->covered);
    json_write_int(out, "level", member->level);
    json_write_int(out, "points", member->points);
    json_end_object(out);
}

static void write_match(const struct room *room, struct buffer *out) {
    json_write_object(out, "match");
    json_write_text(out, "id", room->match_id);
    json_write_int(out, "started_at", room->started_at);
    json_write_bool(out, "rated", room->rated);
    json_write_bool(out, "assisted", room->assisted);
    json_write_text(out, "date", room->date);
    json_write_array(out, "lineup");
    for (int seat = 0; seat < room->lineup_count; seat++) {
        json_write_object(out, NULL);
        identity_write_fields(room->lineup[seat].player, out);
        json_write_bool(out, "bot", room->lineup[seat].is_bot);
        json_write_bool(out, "left", room->lineup[seat].left);
        json_write_bool(out, "never_came", room->lineup[seat].never_came);
        json_end_object(out);
    }
    json_end_array(out);
    if (room->over)
        json_write_raw(out, "over", room->over, strlen(room->over));
    json_end_object(out);
}

static void write_room(const struct room *room, int64_t expires_at, struct buffer *out) {
    json_write_object(out, NULL);
    if (expires_at)
        json_write_int(out, "expires_at", expires_at);
    json_write_text(out, "title", room->title);
    json_write_int(out, "created_at", room->created_at);
    json_write_bool(out, "private", room->is_private);
    json_write_bool(out, "locked", room->locked);
    json_write_bool(out, "quick", room->quick);
    json_write_text(out, "password_hash", room->password ? room->password->hash : "");
    json_write_text(out, "password_salt", room->password ? room->password->salt : "");
    json_write_value(out, "kicked", room->kicked);
    json_write_value(out, "muted", room->muted);
    json_write_text(out, "game", room->plan.game->id);
    json_write_value(out, "options", room->plan.options);
    json_write_text(out, "host", room->host ? room->host->player->id : "");
    json_write_bool(out, "host_stands_in", room->host_stands_in);
    json_write_array(out, "members");
    int spectators = 0;
    FOR_EACH_MEMBER(member, room)
        if (members_is_listed(member, &spectators))
            write_member(member, out);
    json_end_array(out);
    if (room->match)
        write_match(room, out);
    json_end_object(out);
}

static void save(struct room *room, bool resting, int64_t expires_at) {
    struct buffer state = {0};
    write_room(room, expires_at, &state);
    outbox_weigh(&room->hub->outbox, (int64_t)state.length * STORED_BYTE_WEIGHT);
    hub_write(room->hub, "save_room",
              json_pack("{ss so ss? sb sI}", "code", room->code, "state",
                        json_stringn_nocheck(state.data, state.length), "match",
                        room->match ? room->match_id : NULL, "resting", resting, "at",
                        (json_int_t)hub_unix_ms(room->hub)),
              NULL, 0);
    buffer_free(&state);
}

void recovery_save(struct room *room, bool resting) {
    save(room, resting, 0);
}

void recovery_save_until(struct room *room, int64_t expires_at) {
    save(room, true, expires_at);
}

static void read_match(struct room *room, const json_t *saved, struct match *match) {
    const json_t *lineup = json_object_get(saved, "lineup");
    const json_t *over = json_object_get(saved, "over");

    if (!match || match->wait.over != json_is_object(over) ||
        json_array_size(lineup) > GAME_MAX_SEATS) {
        log_warning("the journal of match %s is damaged; its room goes on without it",
                    json_text_at(saved, "id"));
        match_destroy(match);
        return;
    }
    match_share_options(match, room->plan.options);
    room->match = match;
    room->suspended = true;
    text_copy(room->match_id, sizeof room->match_id, json_text_at(saved, "id"));
    text_copy(room->date, sizeof room->date, json_text_at(saved, "date"));
    room->started_at = json_int_at(saved, "started_at");
    room->rated = json_bool_at(saved, "rated");
    room->assisted = json_bool_at(saved, "assisted");
    room->over = match->wait.over ? json_dumps(over, JSON_COMPACT) : NULL;
    room->lineup_count = (int)json_array_size(lineup);
    room->lineup = alloc_zeroed(json_array_size(lineup), sizeof *room->lineup);
    for (int seat = 0; seat < room->lineup_count; seat++) {
        const json_t *entrant = json_array_get(lineup, (size_t)seat);
        room->lineup[seat] = (struct entrant){.player = identity_from_json(entrant),
                                              .is_bot = json_bool_at(entrant, "bot"),
                                              .left = json_bool_at(entrant, "left"),
                                              .never_came = json_bool_at(entrant, "never_came")};
    }
}

static void read_member(struct room *room, const json_t *saved) {
    struct refusal why;
    int seat = NO_SEAT, level = BOT_NORMAL;
    json_read_int(saved, "seat", OPTIONAL, NO_SEAT, GAME_MAX_SEATS - 1, &seat, &why);
    json_read_int(saved, "level", OPTIONAL, BOT_EASY, BOT_HARD, &level, &why);
    bool in_match = json_bool_at(saved, "in_match") && seat != NO_SEAT && seat < room->lineup_count;
    if (json_bool_at(saved, "covered") && !in_match)
        return;
    struct identity *player = identity_from_json(saved);
    struct member *member = members_add(room, player);
    identity_release(player);
    member->seat = seat;
    member->in_match = in_match;
    member->level = (enum bot_level)level;
    member->wants_seat = json_bool_at(saved, "wants_seat");
    member->is_bot = json_bool_at(saved, "bot");
    member->covered = json_bool_at(saved, "covered");
    member->points = (int)json_int_at(saved, "points");
}

static json_t *read_id_list(const json_t *saved, const char *key) {
    json_t *list = json_object_get(saved, key);
    return json_is_array(list) ? json_incref(list) : NULL;
}

static void read_room(struct room *room, const json_t *saved, struct match *match) {
    room_set_title(room, json_text_at(saved, "title"));
    room_set_password(room, json_text_at(saved, "password_salt"),
                      json_text_at(saved, "password_hash"));
    room->created_at = json_int_at(saved, "created_at");
    room->is_private = json_bool_at(saved, "private");
    room->locked = json_bool_at(saved, "locked");
    room->quick = json_bool_at(saved, "quick");
    room->kicked = read_id_list(saved, "kicked");
    room->muted = read_id_list(saved, "muted");
    if (json_object_get(saved, "match"))
        read_match(room, json_object_get(saved, "match"), match);
    else
        match_destroy(match);
    const json_t *members = json_object_get(saved, "members");
    for (size_t i = 0; i < json_array_size(members); i++)
        read_member(room, json_array_get(members, i));
    room->host = members_find(room, json_text_at(saved, "host"));
    room->host_stands_in = json_bool_at(saved, "host_stands_in");
    room->host_safe_until_ms = room->hub->now_ms + HOST_SAFE_AFTER_RESTORE_MS;
}

json_t *recovery_read(const struct hub *hub, const char *state) {
    json_t *saved = json_loads(state, 0, NULL);
    int64_t expires_at = json_int_at(saved, "expires_at");
    struct plan plan;
    struct refusal why;
    bool readable = plan_read(saved, NULL, &plan, &why);
    if (readable)
        plan_free(&plan);
    else
        log_warning("a stored room cannot be read: %s", why.message);
    if (readable && (!expires_at || expires_at > hub_unix_ms(hub)))
        return saved;
    json_decref(saved);
    return NULL;
}

struct room *recovery_open(struct hub *hub, const char *code, const json_t *saved,
                           struct match *match, struct payer payer) {
    struct plan plan;
    struct refusal why;
    plan_read(saved, NULL, &plan, &why);
    struct room *room = room_create(hub, plan, payer);
    text_copy(room->code, sizeof room->code, code);
    read_room(room, saved, match);
    room_open(room);
    presence_hold_seats(room);
    room_settle(room);
    return room;
}
