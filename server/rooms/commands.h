/* What a client may send. The table in commands.c checks who may send what, so a handler starts
 * with that settled. A handler that refuses has changed nothing.
 */
#ifndef ROOMS_COMMANDS_H
#define ROOMS_COMMANDS_H

#include "rooms/client.h"

typedef enum outcome command(struct client *client, const json_t *message, struct refusal *why);

command commands_run;

command command_hello;                                               /* greeting.c */
command command_create, command_join, command_quick_play;            /* entry.c */
command command_configure, command_invite, command_add_bot;          /* setup.c */
command command_start, command_rematch;                              /* start.c */
command command_edit_room, command_lock, command_kick, command_mute; /* moderation.c */
command command_chat, command_cursor;                                /* chat.c */
command command_watch_lobby;                                         /* lobby.c */

#endif
