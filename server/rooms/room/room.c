#include "rooms/room/room.h"

#include "base/alloc.h"

#include <stdlib.h>

struct room *room_create(struct hub *hub, struct game_choice choice, struct payer payer) {
    struct room *room = alloc_zeroed(1, sizeof *room);
    room->hub = hub;
    room->channel = (struct channel){.hub = hub, .payer = payer};
    room->play = (struct play){.hub = hub, .channel = &room->channel};
    holdings_change(&hub->room_counts, payer.address, 1);
    room_set_next(room, choice);
    room_set_title(room, "");
    room->created_at = hub_unix_ms(hub);
    return room;
}

void room_set_next(struct room *room, struct game_choice choice) {
    game_choice_free(&room->next);
    room->next = choice;
    game_choice_share_options(&room->next, &room->hub->recent_options);
}

void room_set_title(struct room *room, const char *title) {
    char bounded[TEXT_SIZE(TITLE_MAX_CHARACTERS)];
    text_copy(bounded, sizeof bounded, title);
    free(room->title);
    room->title = alloc_text(bounded);
}

void room_set_password(struct room *room, const char *salt, const char *hash) {
    free(room->password);
    room->password = *hash ? alloc_zeroed(1, sizeof *room->password) : NULL;
    if (!room->password)
        return;
    text_copy(room->password->salt, sizeof room->password->salt, salt);
    text_copy(room->password->hash, sizeof room->password->hash, hash);
}

void room_open(struct room *room) {
    map_add_text(&room->hub->rooms, room->code, room);
}

struct room *room_find(const struct hub *hub, const char *code) {
    return map_get_text(&hub->rooms, code);
}
