#include "rooms/hub/commands.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "games/registry.h"
#include "rooms/hub/lobby_watch.h"
#include "rooms/play/look_ahead.h"
#include "rooms/play/moves.h"
#include "rooms/room/ending.h"
#include "rooms/room/host.h"
#include "rooms/room/presence.h"
#include "rooms/room/start.h"

enum sender { ANYONE, PLAYER, MEMBER, HOST, OWNER };
enum {
    AFTER_DEAL = 1, /* Waits while the room waits for a deal. */
    COSTLY = 2,     /* May reach a whole room, or the disk. */
    UNATTENDED = 4  /* A page sends it by itself, so it shows nobody to be there. */
};

static enum outcome command_ping(struct client *client, const json_t *message,
                                 struct refusal *why) {
    (void)message, (void)why;
    outbox_begin(&client->hub->outbox, "pong");
    client_send(client);
    return OUTCOME_DONE;
}

static enum outcome command_sync(struct client *client, const json_t *message,
                                 struct refusal *why) {
    (void)message, (void)why;
    struct room *room = client_room(client);
    ending_catch_up(room);
    client->listener.wants_chat = true;
    channel_owe_snapshot(&room->channel, &client->listener);
    return OUTCOME_DONE;
}

static enum outcome command_look_ahead(struct client *client, const json_t *message,
                                       struct refusal *why) {
    bool on = true;
    if (!client->hub->settings.look_ahead)
        return outcome_of(refuse(why, "look_ahead_off", "type",
                                 "this server has the setting \"look-ahead\" off"));
    if (!json_read_bool(message, "on", OPTIONAL, &on, why))
        return OUTCOME_REFUSED;
    client->listener.looks_ahead = on;
    client->listener.has_outlook = false;
    if (client_room(client))
        look_ahead_settle(&client_room(client)->play);
    return OUTCOME_DONE;
}

static enum outcome command_leave(struct client *client, const json_t *message,
                                  struct refusal *why) {
    (void)message, (void)why;
    presence_leave(client->listener.member);
    return OUTCOME_DONE;
}

static enum outcome command_unwatch_lobby(struct client *client, const json_t *message,
                                          struct refusal *why) {
    (void)message, (void)why;
    lobby_watch_stop(client);
    return OUTCOME_DONE;
}

static const struct command_entry {
    const char *type;
    command *run;
    enum sender sender;
    int flags;
} commands[] = {
    {"hello", command_hello, ANYONE, COSTLY},
    {"ping", command_ping, ANYONE, 0},
    {"watch_lobby", command_watch_lobby, ANYONE, COSTLY},
    {"unwatch_lobby", command_unwatch_lobby, ANYONE, 0},
    {"create", command_create, PLAYER, COSTLY},
    {"join", command_join, PLAYER, COSTLY},
    {"quick_play", command_quick_play, PLAYER, COSTLY},
    {"knock", command_knock, PLAYER, COSTLY},
    {"watch_event", command_watch_event, PLAYER, COSTLY},
    {"unwatch_event", command_unwatch_event, PLAYER, 0},
    {"look_ahead", command_look_ahead, PLAYER, 0},
    {"leave", command_leave, MEMBER, 0},
    {"sync", command_sync, MEMBER, UNATTENDED},
    {"chat", command_chat, MEMBER, 0},
    {"cursor", command_cursor, MEMBER, UNATTENDED},
    {"rematch", command_rematch, MEMBER, COSTLY},
    {"ready", command_ready, MEMBER, COSTLY},
    {"stand", command_stand, MEMBER, COSTLY},
    {"sit", command_sit, MEMBER, COSTLY},
    {"configure", command_configure, HOST, AFTER_DEAL | COSTLY},
    {"start", command_start, HOST, AFTER_DEAL | COSTLY},
    {"invite", command_invite, HOST, AFTER_DEAL | COSTLY},
    {"add_bot", command_add_bot, HOST, AFTER_DEAL | COSTLY},
    {"edit_room", command_edit_room, HOST, COSTLY},
    {"lock", command_lock, HOST, COSTLY},
    {"kick", command_kick, HOST, COSTLY},
    {"unkick", command_unkick, HOST, COSTLY},
    {"list_removed", command_list_removed, HOST, COSTLY},
    {"make_host", command_make_host, HOST, COSTLY},
    {"mute", command_mute, HOST, COSTLY},
    {"new_night", command_new_night, OWNER, COSTLY},
    {"close_room", command_close_room, OWNER, AFTER_DEAL | COSTLY},
};

const char *commands_type_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index].type : NULL;
}

static bool check_sender(const struct client *client, enum sender sender, const char *type,
                         struct refusal *why) {
    if (sender >= PLAYER && !client->player->id[0])
        return refuse(why, "hello_first", "type", "send \"hello\" before \"%s\"", type);
    const struct room *room = client_room(client);
    if (sender >= MEMBER && !room)
        return refuse(why, "not_in_room", "type", "\"%s\" needs a room: create or join one", type);
    if (sender == HOST && client->listener.member != room->host)
        return refuse(why, "not_host", "type", "only the host may send \"%s\"", type);
    if (sender == OWNER && (!room->owner || client->listener.member != room->owner->member))
        return refuse(why, "not_owner", "type", "only the room's owner may send \"%s\"", type);
    return true;
}

static enum outcome run_command(const struct command_entry *entry, struct client *client,
                                const json_t *message, struct refusal *why) {
    if (entry->sender >= MEMBER && !(entry->flags & UNATTENDED) && client->listener.member)
        host_note_activity(client->listener.member);
    if (!check_sender(client, entry->sender, entry->type, why))
        return OUTCOME_REFUSED;
    /* A late `join` of a socket that has gone would take the seat from the one that followed it. */
    if (client->gone && entry->sender < MEMBER)
        return OUTCOME_DONE;
    const struct room *room = client_room(client);
    /* A message that has waited is being handled again, and was counted the first time. */
    if ((entry->flags & COSTLY) && !client->waiting &&
        !allowances_take(client->hub, &client->rates, RATE_ROOM_CHANGES, 1, why))
        return OUTCOME_REFUSED;
    if ((entry->flags & AFTER_DEAL) && room && room->play.deal)
        return OUTCOME_BLOCKED;
    return entry->run(client, message, why);
}

static bool refuse_misplaced(const struct client *client, const char *type, struct refusal *why) {
    const struct game *game;
    size_t index = 0;
    while ((game = registry_game_at(client->hub->settings.games, index++)) &&
           move_find_type(game->moves, type) < 0)
        continue;
    if (!game)
        return refuse(why, "unknown_type", "type", "unknown message \"type\": \"%.40s\"", type);
    return check_sender(client, MEMBER, type, why) &&
           refuse(why, "not_playing", "type", "no match of %s is in play for \"%s\"", game->id,
                  type);
}

enum outcome commands_move(struct client *client, const struct move *move, struct refusal *why) {
    struct member *member = client->listener.member;
    host_note_activity(member);
    return moves_make(&member->room->play, member_match_seat(member), move, client->socket, why);
}

/* Text in a move would get round a mute. But the host must not win a contested match by muting a
 * rival, so there the text that a move cannot do without is let through. */
static bool check_may_write(const struct member *member, const struct move *move,
                            struct refusal *why) {
    const struct move_field *fields = member->room->play.match->game->moves[move->type].fields;
    for (int i = 0; member->person->muted && i < MOVE_MAX_FIELDS; i++)
        if (fields[i].text_max && move_text(move, i) &&
            (fields[i].optional || !start_is_contested(member->room)))
            return refuse(why, "muted", fields[i].name, "the host has muted you");
    return true;
}

static enum outcome run_move(struct client *client, int type, const json_t *message,
                             struct refusal *why) {
    struct room *room = client_room(client);
    struct move move;
    const char *match_id = NULL;
    if (!move_read(room->play.match->game->moves, type, message, &move, why) ||
        !json_read_text(message, "match", OPTIONAL, &match_id, why))
        return OUTCOME_REFUSED;
    if (match_id && strcmp(match_id, room->play.match_id) != 0)
        return outcome_of(
            refuse(why, "stale_match", "match", "that \"match\" is not the one in play"));
    return check_may_write(client->listener.member, &move, why) ? commands_move(client, &move, why)
                                                                : OUTCOME_REFUSED;
}

enum outcome commands_run(struct client *client, const json_t *message, struct refusal *why) {
    const char *type = "";
    if (!json_read_text(message, "type", REQUIRED, &type, why))
        return OUTCOME_REFUSED;
    /* Moves come first, since nearly every message is one. */
    const struct room *room = client_room(client);
    int move_type =
        room && room->play.match ? move_find_type(room->play.match->game->moves, type) : -1;
    if (move_type >= 0)
        return run_move(client, move_type, message, why);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].type, type) == 0)
            return run_command(&commands[i], client, message, why);
    return outcome_of(refuse_misplaced(client, type, why));
}
