#include "rooms/room/chat.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"

#include <stdlib.h>

enum { KEPT_LINES = 50 };

struct chat_line {
    struct chat_line *next; /* Later. */
    char player_id[ID_SIZE];
    size_t length;
    char fields[]; /* "player" and "text", as JSON. */
};

static void drop(struct chat_line **link) {
    struct chat_line *line = *link;
    *link = line->next;
    free(line);
}

static const struct chat_line *keep(struct room *room, const struct identity *player, int twin,
                                    const char *text) {
    struct buffer fields = {0};
    json_write_object(&fields, "player");
    identity_write_fields(player, &fields);
    if (twin)
        json_write_int(&fields, "twin", twin);
    json_end_object(&fields);
    json_write_text(&fields, "text", text);
    struct chat_line *line = alloc_zeroed(1, sizeof *line + fields.length);
    memcpy(line->player_id, player->id, sizeof line->player_id);
    memcpy(line->fields, fields.data, fields.length);
    line->length = fields.length;
    buffer_free(&fields);

    int count = 1;
    struct chat_line **link = &room->chat;
    for (; *link; link = &(*link)->next)
        count++;
    *link = line;
    if (count > KEPT_LINES)
        drop(&room->chat);
    return line;
}

void chat_say(const struct person *speaker, const char *text) {
    struct room *room = speaker->room;
    const struct chat_line *line = keep(room, speaker->player, speaker->twin, text);
    json_write_raw(outbox_begin(&room->hub->outbox, "chat"), NULL, line->fields, line->length);
    channel_send(&room->channel, AUDIENCE_ALL);
    room_mark(room, CHANGE_UNSAVED);
}

void chat_erase(struct room *room, const char *player_id) {
    chat_forget(room, player_id);
    json_write_text(outbox_begin(&room->hub->outbox, "erased"), "player", player_id);
    channel_send(&room->channel, AUDIENCE_ALL);
}

void chat_write(const struct room *room, struct buffer *out) {
    json_write_array(out, "chat");
    for (const struct chat_line *line = room->chat; line; line = line->next) {
        json_write_object(out, NULL);
        json_write_raw(out, NULL, line->fields, line->length);
        json_end_object(out);
    }
    json_end_array(out);
}

void chat_read(struct room *room, const json_t *saved) {
    for (size_t i = 0; i < json_array_size(saved); i++) {
        const json_t *line = json_array_get(saved, i), *speaker = json_object_get(line, "player");
        struct identity *player = identity_from_json(speaker);
        keep(room, player, (int)json_int_at(speaker, "twin"), json_text_at(line, "text"));
        identity_release(player);
    }
}

void chat_forget(struct room *room, const char *player_id) {
    for (struct chat_line **link = &room->chat; *link;) {
        if (strcmp((*link)->player_id, player_id) == 0)
            drop(link);
        else
            link = &(*link)->next;
    }
}

void chat_clear(struct room *room) {
    while (room->chat)
        drop(&room->chat);
}
