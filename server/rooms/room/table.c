#include "rooms/room/table.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/room/members.h"
#include "rooms/room/new_bot.h"
#include "rooms/room/people.h"

bool table_check_description(const json_t *description, const struct game_terms *terms,
                             struct refusal *why) {
    int64_t people = (int64_t)json_array_size(json_object_get(description, "players"));
    int64_t bots = json_int_at(description, "bots");
    return (people > 0 && bots >= 0 && people + bots >= terms->min_seats &&
            people + bots <= terms->max_seats) ||
           refuse(why, "bad_field", "players", "its game seats from %d to %d", terms->min_seats,
                  terms->max_seats);
}

static void make_table(struct room *room, const json_t *fields) {
    struct table *table = alloc_zeroed(1, sizeof *table);
    *table = (struct table){.room = room,
                            .round = (int)json_int_at(fields, "round"),
                            .number = (int)json_int_at(fields, "number"),
                            .limit_s = (int)json_int_at(fields, "limit_s"),
                            .began_at = json_int_at(fields, "began_at"),
                            .starts_at = json_int_at(fields, "starts_at"),
                            .skipped_ms = json_int_at(fields, "skipped_ms"),
                            .started = json_bool_at(fields, "started")};
    text_copy(table->event, sizeof table->event, json_text_at(fields, "event"));
    holdings_change(room_holdings(room), room->channel.payer.address, -1);
    room->table = table;
    holdings_change(room_holdings(room), room->channel.payer.address, 1);
    room->play.table_code = room->code;
}

void table_lay(struct room *room, const json_t *description) {
    make_table(room, description);
    room_set_title(room, json_text_at(description, "title"));
    room->is_private = true;
    size_t index;
    json_t *entry;
    int seat = 0;
    json_array_foreach(json_object_get(description, "players"), index, entry) {
        struct identity *player = identity_from_json(entry);
        struct member *member = members_add(people_add(room, player));
        identity_release(player);
        member->person->reserved = member->wants_seat = true;
        member->seat = seat++;
    }
    for (int64_t bots = json_int_at(description, "bots"); bots > 0 && room->next.terms.bots; bots--)
        new_bot_add(room, BOT_NORMAL)->seat = seat++;
}

void table_read(struct room *room, const json_t *saved) {
    make_table(room, saved);
    room->table->restored_at = hub_unix_ms(room->hub);
}

static void write_place(const struct table *table, struct buffer *out) {
    json_write_text(out, "event", table->event);
    json_write_int(out, "round", table->round);
    json_write_int(out, "number", table->number);
    json_write_int(out, "starts_at", table->starts_at);
    json_write_int(out, "limit_s", table->limit_s);
}

void table_write(const struct room *room, struct buffer *out) {
    json_write_object(out, "table");
    write_place(room->table, out);
    json_write_int(out, "began_at", room->table->began_at);
    json_write_int(out, "skipped_ms", room->table->skipped_ms);
    json_write_bool(out, "started", room->table->started);
    json_end_object(out);
}

void table_write_public(const struct room *room, struct buffer *out) {
    json_write_object(out, "table");
    write_place(room->table, out);
    if (room_is_gathering(room))
        json_write_int(out, "starts_in_ms", table_starts_in_ms(room));
    else if (play_is_on(&room->play))
        json_write_int(out, "ends_in_ms", table_ends_in_ms(room));
    json_end_object(out);
}

static int64_t larger(int64_t one, int64_t other) {
    return one > other ? one : other;
}

int64_t table_grace_ms(const struct room *room) {
    const struct table *table = room->table;
    int64_t serving_since = room->hub->serving_since;
    int64_t back_at =
        larger(table->restored_at, table->began_at < serving_since ? serving_since : 0);
    return larger(back_at + RECONNECT_MS - hub_unix_ms(room->hub), 0);
}

int64_t table_starts_in_ms(const struct room *room) {
    return larger(room->table->starts_at - hub_unix_ms(room->hub), table_grace_ms(room));
}

int64_t table_ends_in_ms(const struct room *room) {
    const struct table *table = room->table;
    return larger(table->limit_s * INT64_C(1000) + table->skipped_ms - play_clock_ms(&room->play),
                  0);
}

void table_note_arrival(struct member *member) {
    struct room *room = member->room;
    member->person->has_left = member->person->banned = false;
    if (member->person->came || room->play.over)
        return;
    member->person->came = room->table->has_news = true;
    if (member->in_match)
        room->play.lineup[member->seat].never_came = false;
    room_mark(room, CHANGE_UNSAVED);
}
