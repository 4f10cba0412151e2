#include "rooms/room/saved_people.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"

static void write_member(const struct member *member, struct buffer *out) {
    json_write_object(out, NULL);
    identity_write_fields(member->person->player, out);
    json_write_int(out, "seat", member->seat);
    json_write_bool(out, "in_match", member->in_match);
    json_write_bool(out, "wants_seat", member->wants_seat);
    json_write_bool(out, "bot", member->is_bot);
    json_write_bool(out, "covered", member->covered);
    json_write_int(out, "level", member->level);
    json_write_int(out, "points", member->person->points);
    json_end_object(out);
}

/* Most people are only an id: a room that wakes asks the store for their names. */
static void write_person(const struct person *person, struct buffer *out) {
    const struct identity *player = person->player;
    bool named = person->muted || person->removed || person == person->room->owner ||
                 person == person->room->namesake;
    if (!named && !person->points && !person->twin && !person->stranger && !person->reserved &&
        !person->watches) {
        json_write_text(out, NULL, player->id);
        return;
    }
    json_write_object(out, NULL);
    if (named)
        identity_write_fields(player, out);
    else
        json_write_text(out, "id", player->id);
    if (person->muted && person->muted_for_now)
        json_write_bool(out, "muted_for_now", true);
    if (person->removed && person->removed_for_now)
        json_write_bool(out, "removed_for_now", true);
    if (person->points)
        json_write_int(out, "points", person->points);
    if (person->twin)
        json_write_int(out, "twin", person->twin);
    if (person->stranger)
        json_write_bool(out, "stranger", true);
    if (person->reserved)
        json_write_bool(out, "reserved", true);
    if (person->came)
        json_write_bool(out, "came", true);
    if (person->watches)
        json_write_bool(out, "watches", true);
    json_end_object(out);
}

void saved_people_write(const struct room *room, struct buffer *out) {
    json_write_text(out, "owner", room->owner ? room->owner->player->id : "");
    if (room->namesake)
        json_write_text(out, "namesake", room->namesake->player->id);
    json_write_text(out, "host", room->host ? room->host->person->player->id : "");
    json_write_bool(out, "host_stands_in", room->host_stands_in);
    json_write_array(out, "people");
    FOR_EACH_PERSON(person, room)
        write_person(person, out);
    json_end_array(out);
    json_write_array(out, "kicked");
    FOR_EACH_PERSON(person, room)
        if (person->removed)
            json_write_text(out, NULL, person->player->id);
    json_end_array(out);
    json_write_array(out, "muted");
    FOR_EACH_PERSON(person, room)
        if (person->muted)
            json_write_text(out, NULL, person->player->id);
    json_end_array(out);
    json_write_array(out, "members");
    int spectators = 0;
    FOR_EACH_MEMBER(member, room)
        if (members_is_listed(member, &spectators))
            write_member(member, out);
    json_end_array(out);
}

/* `saved` is an id, or an object that has one. */
static struct identity *read_identity(const json_t *saved) {
    if (!json_is_string(saved))
        return identity_from_json(saved);
    struct player player = {0};
    text_copy(player.id, sizeof player.id, json_string_value(saved));
    return identity_create(&player);
}

static void read_person(struct room *room, const json_t *saved) {
    struct identity *player = read_identity(saved);
    struct person *person = people_add_first(room, player);
    identity_release(player);
    person->points = (int)json_int_at(saved, "points");
    person->muted_for_now = json_bool_at(saved, "muted_for_now");
    person->removed_for_now = json_bool_at(saved, "removed_for_now");
    person->twin = (int)json_int_at(saved, "twin");
    person->stranger = json_bool_at(saved, "stranger");
    person->reserved = json_bool_at(saved, "reserved");
    person->came = json_bool_at(saved, "came");
    person->watches = json_bool_at(saved, "watches");
}

/* A document of format 1 has no "people": they are those whom its other lists mention. */
static struct person *find_or_add(struct room *room, const json_t *saved) {
    struct identity *player = read_identity(saved);
    struct person *person = people_find(room, player->id);
    if (!person) {
        person = people_add(room, player);
        person->stranger = room->quick;
    } else if (player->name[0]) {
        people_assign(person, player);
    }
    identity_release(player);
    return person;
}

static void read_member(struct room *room, const json_t *saved) {
    struct refusal why;
    int seat = NO_SEAT, level = BOT_NORMAL;
    json_read_int(saved, "seat", OPTIONAL, NO_SEAT, GAME_MAX_SEATS - 1, &seat, &why);
    json_read_int(saved, "level", OPTIONAL, BOT_EASY, BOT_HARD, &level, &why);
    bool in_match =
        json_bool_at(saved, "in_match") && seat != NO_SEAT && seat < room->play.lineup_count;
    if (json_bool_at(saved, "covered") && !in_match)
        return;
    struct person *person = find_or_add(room, saved);
    if (person->member)
        return;
    struct member *member = members_add(person);
    member->seat = seat;
    member->in_match = person->played = in_match;
    member->level = (enum bot_level)level;
    member->wants_seat = json_bool_at(saved, "wants_seat");
    member->is_bot = json_bool_at(saved, "bot");
    member->covered = json_bool_at(saved, "covered");
    member->person->points = (int)json_int_at(saved, "points");
}

void saved_people_read(struct room *room, const json_t *saved) {
    const json_t *people = json_object_get(saved, "people");
    for (size_t i = json_array_size(people); i-- > 0;)
        read_person(room, json_array_get(people, i));
    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(saved, "members"), index, entry)
        read_member(room, entry);
    json_array_foreach(json_object_get(json_object_get(saved, "match"), "lineup"), index, entry)
        if (json_text_at(entry, "id")[0] && !json_bool_at(entry, "bot"))
            find_or_add(room, entry)->played = room->play.match;
    json_array_foreach(json_object_get(saved, "kicked"), index, entry)
        find_or_add(room, entry)->removed = true;
    json_array_foreach(json_object_get(saved, "muted"), index, entry)
        find_or_add(room, entry)->muted = true;
    room->host = members_find(room, json_text_at(saved, "host"));
    room->host_stands_in = json_bool_at(saved, "host_stands_in");
    room->owner = people_find(room, json_text_at(saved, people ? "owner" : "host"));
    room->namesake = people_find(room, json_text_at(saved, "namesake"));
    if (!people)
        FOR_EACH_PERSON(person, room)
            people_offer_title(person);
}
