/* A room's last lines of chat. */
#ifndef ROOMS_CHAT_H
#define ROOMS_CHAT_H

#include "rooms/room/room.h"

/* Keeps a line, and tells the room. */
void chat_say(const struct person *speaker, const char *text);
/* Writes "chat" into an open object, oldest line first. */
void chat_write(const struct room *room, struct buffer *out);
void chat_read(struct room *room, const json_t *saved);

void chat_forget(struct room *room, const char *player_id);
/* Forgets them, and tells those who have seen them. */
void chat_erase(struct room *room, const char *player_id);
void chat_clear(struct room *room);

#endif
