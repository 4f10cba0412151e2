/* What a room is, and whose: `edit_room`, `make_host`, `new_night` and `close_room`. */
#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/kept.h"
#include "rooms/hub/rooms.h"
#include "rooms/room/access.h"
#include "rooms/room/ending.h"
#include "rooms/room/host.h"
#include "rooms/room/people.h"
#include "rooms/room/start.h"

/* The client, if it still waits and the store has agreed. */
static struct client *follow_store(struct hub *hub, uint64_t socket, const json_t *answer) {
    struct refusal why;
    bool agreed = storage_check_answer(answer, &why);
    hub_read_clock(hub);
    if (agreed && !hub->stopping)
        kept_follow(hub, answer);
    struct client *client = client_find(hub, socket);
    if (client && !agreed)
        client_finish(client, &why);
    return agreed ? client : NULL;
}

static void go_on_editing(void *hub, uint64_t socket, const json_t *answer) {
    struct client *client = follow_store(hub, socket, answer);
    if (client)
        client_retry(client);
}

/* A kept room's stand-in is whoever came first with its link. */
static bool check_may_edit(const struct room *room, const struct room_edit *edit,
                           struct refusal *why) {
    const struct person *host = room->host->person;
    if (host != room->owner && (room->keeping || edit->keep))
        return refuse(why, "not_owner", room->keeping ? "type" : "keep",
                      "only its owner may keep a room, or edit one that is kept");
    return !host->muted || strcmp(edit->title, room->title) == 0 ||
           refuse(why, "muted", "title", "you are muted, so the \"title\" stays");
}

enum outcome command_edit_room(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client_room(client);
    struct person *host = room->host->person;
    struct room_edit edit;
    if (!access_read_edit(room, message, host->player, &edit, why) ||
        !check_may_edit(room, &edit, why))
        return OUTCOME_REFUSED;
    if (edit.keep != (room->keeping != NULL)) {
        if (edit.keep)
            kept_ask(room, host->player, go_on_editing, client->socket);
        else
            kept_release(client->hub, room->code, go_on_editing, client->socket);
        return OUTCOME_PENDING;
    }
    if (strcmp(room->title, edit.title) != 0)
        room->namesake = NULL;
    access_apply_edit(room, &edit);
    people_offer_title(host);
    room_mark(room, CHANGE_ROOM);
    return OUTCOME_DONE;
}

static void finish_handover(void *hub, uint64_t socket, const json_t *answer) {
    struct client *client = follow_store(hub, socket, answer);
    if (client)
        flush_and_finish(client, NULL);
}

enum outcome command_make_host(struct client *client, const json_t *message, struct refusal *why) {
    const struct room *room = client_room(client);
    const struct person *person = moderation_read_other_person(client, message, why);
    if (!person)
        return OUTCOME_REFUSED;
    if (!person->member || !member_is_person(person->member))
        return outcome_of(refuse(why, "no_such_player", "player",
                                 "the host must be a person who is in the room"));
    if (room->keeping && room->host->person == room->owner) {
        kept_ask(room, person->player, finish_handover, client->socket);
        return OUTCOME_PENDING;
    }
    host_give(person->member);
    return OUTCOME_DONE;
}

enum outcome command_new_night(struct client *client, const json_t *message, struct refusal *why) {
    (void)message, (void)why;
    struct room *room = client_room(client);
    ending_catch_up(room);
    FOR_EACH_PERSON(person, room)
        person->points = 0;
    room_mark(room, CHANGE_PEOPLE);
    return OUTCOME_DONE;
}

enum outcome command_close_room(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    struct room *room = client_room(client);
    ending_catch_up(room);
    if (!start_check_may_abandon(room, why))
        return OUTCOME_REFUSED;
    rooms_close(room);
    return OUTCOME_DONE;
}
