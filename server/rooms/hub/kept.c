#include "rooms/hub/kept.h"

#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/hub/rooms.h"
#include "rooms/room/keeping.h"
#include "rooms/room/people.h"
#include "rooms/room/start.h"

enum { VISIT_EVERY_MS = 60 * 60 * 1000 };

void kept_ask(const struct room *room, const struct identity *player, kept_answered *answered,
              socket_id socket) {
    storage_write(room->hub, "keep_room",
                  json_pack("{ss ss ss sb sI}", "code", room->code, "player", player->id, "game",
                            room_game(room)->id, "handover", room->keeping != NULL, "at",
                            (json_int_t)hub_unix_ms(room->hub)),
                  answered, socket);
}

void kept_release(struct hub *hub, const char *code, kept_answered *answered, socket_id socket) {
    storage_write(hub, "release_kept_room", json_pack("{ss}", "code", code), answered, socket);
}

static void give_to(struct room *room, const json_t *keeper) {
    struct person *owner = people_find(room, json_text_at(keeper, "id"));
    if (!owner) {
        struct identity *player = identity_from_json(keeper);
        owner = people_add(room, player);
        identity_release(player);
        people_offer_title(owner);
    }
    if (owner != room->owner) {
        room->owner = owner;
        owner->removed = false;
        if (owner->member)
            owner->member->idle = false;
        room_mark(room, CHANGE_PEOPLE);
    }
    keeping_begin(room);
}

void kept_follow(struct hub *hub, const json_t *answer) {
    const char *code = json_text_at(answer, "code");
    const json_t *keeper = json_object_get(answer, "keeper");
    struct room *room = room_find(hub, code);
    if (!room) {
        if (json_bool_at(answer, "new"))
            kept_release(hub, code, NULL, 0);
    } else if (keeper) {
        give_to(room, keeper);
    } else if (room->keeping && json_bool_at(answer, "closed")) {
        rooms_close(room);
    } else {
        keeping_end(room);
    }
}

/* The room may have been closed through a node that did not yet know where it was. */
static void take_description_answer(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    struct hub *hub = owner;
    if (hub->stopping || json_object_get(answer, "keeper"))
        return;
    hub_read_clock(hub);
    kept_follow(hub, answer);
}

static void note_visit(struct timer *timer) {
    struct keeping *keeping = CONTAINER_OF(timer, struct keeping, next_visit);
    keeping->listed.attended = false;
    room_mark(keeping->room, CHANGE_STATE);
}

static bool is_listed_so(const struct kept_listing *listed, const struct kept_listing *now) {
    return listed->game == now->game && listed->is_private == now->is_private &&
           listed->has_password == now->has_password && listed->contested == now->contested &&
           (listed->attended || !now->attended) && strcmp(listed->title, now->title) == 0;
}

void kept_settle(struct room *room) {
    struct hub *hub = room->hub;
    struct keeping *keeping = room->keeping;
    if (!keeping)
        return;
    struct kept_listing now = {.game = room_game(room),
                               .is_private = room->is_private,
                               .has_password = room->password,
                               .attended = room_is_attended(room)};
    now.contested = now.attended && start_is_contested(room);
    text_copy(now.title, sizeof now.title, room->namesake ? "" : room->title);
    if (is_listed_so(&keeping->listed, &now))
        return;
    keeping->listed = now;
    if (now.attended)
        hub_set_timer(hub, &keeping->next_visit, VISIT_EVERY_MS, note_visit);
    if (hub->ports.cluster)
        hub->ports.cluster->note_kept_room(hub->ports.cluster->self, room->code);
    storage_write_first(hub, "describe_kept_room",
                        json_pack("{ss ss? ss sb sb sb sI}", "code", room->code, "title",
                                  now.title[0] ? now.title : NULL, "game", now.game->id, "private",
                                  now.is_private, "contested", now.contested, "attended",
                                  now.attended, "at", (json_int_t)hub_unix_ms(hub)),
                        take_description_answer);
}
