/* What passes between members and is never stored: `chat` and `cursor`. */
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/announce.h"
#include "rooms/commands.h"
#include "rooms/members.h"

enum { CHAT_MAX_CHARACTERS = 500, CURSOR_MAX = 1000000 };

enum outcome command_chat(struct client *client, const json_t *message, struct refusal *why) {
    struct room *room = client->member->room;
    const char *typed = "";
    char text[TEXT_SIZE(CHAT_MAX_CHARACTERS)];
    if (id_list_has(room->muted, client->player->id) && client->member != room->host)
        return outcome_of(refuse(why, "muted", "text", "the host has muted you"));
    if (!json_read_text(message, "text", REQUIRED, &typed, why) ||
        !text_clean(typed, "text", CHAT_MAX_CHARACTERS, text, why) ||
        !allowances_take(client->hub, &client->rates, RATE_CHATS, 1, why))
        return OUTCOME_REFUSED;
    struct buffer *out = outbox_begin(&client->hub->outbox, "chat");
    json_write_object(out, "player");
    identity_write_fields(client->player, out);
    json_end_object(out);
    json_write_text(out, "text", text);
    announce_send(room, NULL);
    return OUTCOME_DONE;
}

enum outcome command_cursor(struct client *client, const json_t *message, struct refusal *why) {
    struct hub *hub = client->hub;
    const struct member *sender = client->member;
    const struct room *room = sender->room;
    int x = -1, y = -1;
    if (!json_read_int(message, "x", OPTIONAL, 0, CURSOR_MAX, &x, why) ||
        !json_read_int(message, "y", x < 0 ? OPTIONAL : REQUIRED, 0, CURSOR_MAX, &y, why))
        return OUTCOME_REFUSED;
    /* A pointer that comes late or too often is no fault, and the next one replaces it. */
    if (!sender->in_match || !room->match->terms.cursors ||
        (x >= 0 && !allowances_take(hub, &client->rates, RATE_CURSORS, 1, why)))
        return OUTCOME_DONE;
    struct buffer *out = outbox_begin(&hub->outbox, "cursor");
    json_write_int(out, "seat", sender->seat);
    if (x >= 0) {
        json_write_int(out, "x", x);
        json_write_int(out, "y", y);
    }
    outbox_end(&hub->outbox);
    int spectators = 0;
    FOR_EACH_MEMBER(member, room)
        if (members_is_listed(member, &spectators) && member->client && member != sender)
            outbox_to(&hub->outbox, member->socket);
    return OUTCOME_DONE;
}
