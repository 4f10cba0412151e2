/* The host's say over who is in the room: `lock`, `kick`, `unkick`, `list_removed` and `mute`. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/hub/commands.h"
#include "rooms/room/announce.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/presence.h"

/* A kept room's stand-in is whoever came first with its link, so their word is only for now. */
static bool stands_in(const struct client *client) {
    const struct person *host = client->listener.member->person;
    return host->room->keeping && host != host->room->owner;
}

static bool refuse_undoing(struct refusal *why) {
    return refuse(why, "not_owner", "type", "a stand-in cannot undo what the room's owner did");
}

static bool check_may_undo(const struct client *client, bool done, bool for_now,
                           struct refusal *why) {
    return !done || for_now || !stands_in(client) || refuse_undoing(why);
}

enum outcome command_lock(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client_room(client);
    bool locked = true;
    if (!json_read_bool(message, "locked", OPTIONAL, &locked, why) ||
        (!locked && !check_may_undo(client, room->locked, room->locked_for_now, why)))
        return OUTCOME_REFUSED;
    room->locked_for_now = stands_in(client) && (!room->locked || room->locked_for_now);
    room->locked = locked;
    room_mark(room, CHANGE_ROOM);
    return OUTCOME_DONE;
}

struct person *moderation_read_other_person(const struct client *client, const json_t *message,
                                            struct refusal *why) {
    const char *id = "";
    if (!json_read_text(message, "player", REQUIRED, &id, why))
        return NULL;
    struct person *person = people_find(client_room(client), id);
    if (person && person != client->listener.member->person)
        return person;
    refuse(why, "no_such_player", "player",
           "\"player\" must be the id of someone else in the room");
    return NULL;
}

static bool check_not_owner(const struct person *person, struct refusal *why) {
    return person != person->room->owner ||
           refuse(why, "not_owner", "player", "the room is theirs, and you only stand in as host");
}

static bool check_may_kick(const struct member *member, struct refusal *why) {
    const struct room *room = member->room;
    if (!play_is_on(&room->play) || !member->in_match)
        return true;
    if (room->play.rated)
        return refuse(why, "rated_match", "player", "nobody can be kicked out of a rated match");
    if (members_are_strangers(room) && !member->is_bot)
        return refuse(why, "among_strangers", "player",
                      "a match among strangers is played to its end");
    return !(member->is_bot && room->play.match->terms.bots_cover) ||
           refuse(why, "match_in_play", "player", "this bot can be removed between matches");
}

enum outcome command_kick(struct client *client, const json_t *message, struct refusal *why) {
    struct person *person = moderation_read_other_person(client, message, why);
    struct member *member = person ? person->member : NULL;
    if (!person || !check_not_owner(person, why) || (member && !check_may_kick(member, why)))
        return OUTCOME_REFUSED;
    if (!member || !member->is_bot) {
        if (!people_bar(person, stands_in(client)))
            return outcome_of(refuse_undoing(why));
        keeping_note_removal(person);
    }
    room_mark(person->room, person->room->keeping ? CHANGE_PEOPLE : CHANGE_UNSAVED);
    if (member && !member->covered) {
        announce_left(member, "kicked");
        presence_leave(member);
    }
    return OUTCOME_DONE;
}

enum outcome command_unkick(struct client *client, const json_t *message, struct refusal *why) {
    struct person *person = moderation_read_other_person(client, message, why);
    if (!person || !check_may_undo(client, person->removed, person->removed_for_now, why))
        return OUTCOME_REFUSED;
    person->removed = false;
    keeping_note_removal(person);
    room_mark(person->room, person->room->keeping ? CHANGE_PEOPLE : CHANGE_UNSAVED);
    return OUTCOME_DONE;
}

enum outcome command_list_removed(struct client *client, const json_t *message,
                                  struct refusal *why) {
    (void)message, (void)why;
    struct buffer *out = outbox_begin(&client->hub->outbox, "removed");
    json_write_array(out, "players");
    FOR_EACH_PERSON(person, client_room(client)) {
        if (!person->removed)
            continue;
        json_write_object(out, NULL);
        people_write_fields(person, out);
        json_end_object(out);
    }
    json_end_array(out);
    client_send(client);
    return OUTCOME_DONE;
}

static void unmute(struct person *person) {
    person->muted = false;
    if (person->member && person->member->listener)
        people_identify(person,
                        CONTAINER_OF(person->member->listener, struct client, listener)->player);
}

enum outcome command_mute(struct client *client, const json_t *message, struct refusal *why) {
    struct person *person = moderation_read_other_person(client, message, why);
    bool muted = true;
    if (!person || !json_read_bool(message, "muted", OPTIONAL, &muted, why) ||
        !(muted ? check_not_owner(person, why)
                : check_may_undo(client, person->muted, person->muted_for_now, why)))
        return OUTCOME_REFUSED;
    if (!muted)
        unmute(person);
    else if (!people_mute(person, stands_in(client)))
        return outcome_of(refuse_undoing(why));
    room_mark(person->room, CHANGE_PEOPLE);
    return OUTCOME_DONE;
}
