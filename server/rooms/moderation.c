/* The host's say over who is in the room: `edit_room`, `lock`, `kick` and `mute`. */
#include "base/json_read.h"
#include "rooms/access.h"
#include "rooms/announce.h"
#include "rooms/commands.h"
#include "rooms/members.h"
#include "rooms/presence.h"

static enum outcome tell_change(struct room *room) {
    room_mark_unsaved(room);
    room_settle(room);
    announce_room(room);
    return OUTCOME_DONE;
}

enum outcome command_edit_room(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client->member->room;
    return access_edit(room, message, client->player, why) ? tell_change(room) : OUTCOME_REFUSED;
}

enum outcome command_lock(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client->member->room;
    bool locked = true;
    if (!json_read_bool(message, "locked", OPTIONAL, &locked, why))
        return OUTCOME_REFUSED;
    room->locked = locked;
    return tell_change(room);
}

static struct member *read_other_member(const struct client *client, const json_t *message,
                                        struct refusal *why) {
    const char *id = "";
    if (!json_read_text(message, "player", REQUIRED, &id, why))
        return NULL;
    struct member *member = members_find(client->member->room, id);
    if (member && member != client->member)
        return member;
    refuse(why, "no_such_player", "player",
           "\"player\" must be the id of someone else in the room");
    return NULL;
}

static bool check_may_kick(const struct member *member, struct refusal *why) {
    const struct room *room = member->room;
    if (!room_is_playing(room) || !member->in_match)
        return true;
    if (room->rated)
        return refuse(why, "rated_match", "player", "nobody can be kicked out of a rated match");
    return !(member->is_bot && room->match->terms.bots_cover) ||
           refuse(why, "match_in_play", "player", "this bot can be removed between matches");
}

enum outcome command_kick(struct client *client, const json_t *message, struct refusal *why) {
    struct member *member = read_other_member(client, message, why);
    if (!member || !check_may_kick(member, why))
        return OUTCOME_REFUSED;
    if (!member->is_bot)
        id_list_set(&member->room->kicked, member->player->id, true);
    room_mark_unsaved(member->room);
    announce_left(member, "kicked");
    if (!member->covered)
        presence_leave(member);
    return OUTCOME_DONE;
}

enum outcome command_mute(struct client *client, const json_t *message, struct refusal *why) {
    struct member *member = read_other_member(client, message, why);
    bool muted = true;
    if (!member || !json_read_bool(message, "muted", OPTIONAL, &muted, why))
        return OUTCOME_REFUSED;
    id_list_set(&member->room->muted, member->player->id, muted);
    room_mark_unsaved(member->room);
    announce_players(member->room, NULL);
    return OUTCOME_DONE;
}
