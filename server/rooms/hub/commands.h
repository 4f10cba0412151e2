/* What a client may send. The table in commands.c checks who may send what, so a handler starts
 * with that settled. A handler that refuses has changed nothing.
 */
#ifndef ROOMS_COMMANDS_H
#define ROOMS_COMMANDS_H

#include "rooms/hub/client.h"

typedef enum outcome command(struct client *client, const json_t *message, struct refusal *why);

command commands_run;
enum outcome commands_move(struct client *client, const struct move *move, struct refusal *why);

command command_hello;                                                     /* greeting.c */
command command_create, command_join, command_quick_play, command_knock;   /* entry.c */
command command_configure, command_invite, command_add_bot, command_start; /* setup.c */
command command_rematch, command_ready, command_stand, command_sit;        /* taking_part.c */
command command_lock, command_kick, command_unkick;                        /* moderation.c */
command command_list_removed, command_mute;                                /* moderation.c */
command command_edit_room, command_make_host;                              /* ownership.c */
command command_new_night, command_close_room;                             /* ownership.c */
command command_chat, command_cursor;                                      /* chat.c */
command command_watch_lobby;                                               /* lobby_watch.c */
command command_watch_event, command_unwatch_event;                        /* event_watch.c */

/* Whom a message's "player" names: anyone that the room knows, but for the sender. */
struct person *moderation_read_other_person(const struct client *client, const json_t *message,
                                            struct refusal *why);

#endif
