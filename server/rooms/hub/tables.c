/* Rooms that code above the hub opens, with seats reserved. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/common/room_code.h"
#include "rooms/common/storage.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/linger.h"
#include "rooms/hub/rooms.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"

static void tell_opened(const struct hub *hub, const char *code, const struct refusal *why) {
    if (hub->ports.tables.opened)
        hub->ports.tables.opened(hub->ports.tables.self, code, why);
}

static void code_claimed(void *owner, uint64_t packed_code, const json_t *answer) {
    struct hub *hub = owner;
    char code[sizeof packed_code];
    memcpy(code, &packed_code, sizeof code);
    struct room *room = map_remove_text(&hub->new_rooms, code);
    if (!room)
        return;
    hub_read_clock(hub);
    struct refusal why;
    bool claimed = storage_check_answer(answer, &why);
    if (claimed) {
        room_open(room);
        room_mark(room, CHANGE_ROOM);
        flush(hub);
    } else {
        rooms_forget(room);
    }
    tell_opened(hub, code, claimed ? NULL : &why);
}

static bool reserve_seats(struct room *room, const json_t *players, struct refusal *why) {
    const struct game_terms *terms = &room->next.terms;
    int count = (int)json_array_size(players);
    if (count < terms->min_seats || count > terms->max_seats)
        return refuse(why, "bad_field", "players", "this game seats from %d to %d \"players\"",
                      terms->min_seats, terms->max_seats);
    for (int seat = 0; seat < count; seat++) {
        struct identity *player = identity_from_json(json_array_get(players, (size_t)seat));
        struct person *person =
            player->id[0] && !people_find(room, player->id) ? people_add(room, player) : NULL;
        identity_release(player);
        if (!person)
            return refuse(why, "bad_field", "players",
                          "each of the \"players\" needs an id of their own");
        struct member *member = members_add(person);
        person->reserved = member->wants_seat = true;
        member->seat = seat;
    }
    return true;
}

static bool describe(struct room *room, const json_t *description, struct refusal *why) {
    const char *title = "", *tag = "";
    char clean_title[TEXT_SIZE(TITLE_MAX_CHARACTERS)];
    int wait_s = 0;
    if (!json_read_text(description, "title", REQUIRED, &title, why) ||
        !text_clean(title, "title", TITLE_MAX_CHARACTERS, clean_title, why) ||
        !json_read_text(description, "tag", REQUIRED, &tag, why) ||
        !json_read_int(description, "wait_s", REQUIRED, 0, TABLE_MAX_WAIT_S, &wait_s, why))
        return false;
    if (strlen(tag) >= TABLE_TAG_SIZE)
        return refuse(why, "too_long", "tag", "\"tag\" has at most %d bytes", TABLE_TAG_SIZE - 1);
    if (room->next.terms.daily)
        return refuse(why, "bad_field", "options", "the daily board is not played at a table");
    room_set_title(room, clean_title);
    room->is_private = true;
    room->table = alloc_zeroed(1, sizeof *room->table);
    room->table->starts_at = room->created_at + wait_s * INT64_C(1000);
    text_copy(room->table->tag, sizeof room->table->tag, tag);
    return reserve_seats(room, json_object_get(description, "players"), why);
}

static bool check_is_same(const struct room *room, const json_t *description, struct refusal *why) {
    return (room->table && strcmp(room->table->tag, json_text_at(description, "tag")) == 0) ||
           refuse(why, "code_taken", "room", "another room has that code");
}

bool hub_open_table(struct hub *hub, const json_t *description, struct refusal *why) {
    hub_read_clock(hub);
    char code[ROOM_CODE_SIZE];
    if (!room_code_read(description, code, why))
        return false;
    const struct room *opening = map_get_text(&hub->new_rooms, code), *open = room_find(hub, code);
    if (opening || open) {
        bool same = check_is_same(open ? open : opening, description, why);
        if (same && open)
            tell_opened(hub, code, NULL);
        return same;
    }
    struct game_choice choice;
    if (!linger_make_space(hub, hub->payer, why) ||
        !game_choice_read(description, NULL, &choice, why))
        return false;
    struct room *room = room_create(hub, choice, hub->payer);
    memcpy(room->code, code, sizeof code);
    if (!describe(room, description, why)) {
        rooms_forget(room);
        return false;
    }
    map_add_text(&hub->new_rooms, code, room);
    uint64_t packed_code = 0;
    _Static_assert(sizeof code <= sizeof packed_code, "a code fits a reply's id");
    memcpy(&packed_code, code, sizeof code);
    rooms_claim_code(room, code_claimed, packed_code);
    return true;
}
