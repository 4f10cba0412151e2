/* What passes between members: `chat` and `cursor`. */
#include "rooms/room/chat.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/hub/commands.h"
#include "rooms/room/members.h"

enum { CHAT_MAX_CHARACTERS = 500, CURSOR_MAX = 1000000 };

enum outcome command_chat(struct client *client, const json_t *message, struct refusal *why) {
    const struct person *speaker = client->listener.member->person;
    const char *typed = "";
    char text[TEXT_SIZE(CHAT_MAX_CHARACTERS)];
    if (speaker->muted)
        return outcome_of(refuse(why, "muted", "text", "the host has muted you"));
    if (!json_read_text(message, "text", REQUIRED, &typed, why) ||
        !text_clean(typed, "text", CHAT_MAX_CHARACTERS, text, why) ||
        !allowances_take(client->hub, &client->rates, RATE_CHATS, 1, why))
        return OUTCOME_REFUSED;
    chat_say(speaker, text);
    return OUTCOME_DONE;
}

enum outcome command_cursor(struct client *client, const json_t *message, struct refusal *why) {
    struct hub *hub = client->hub;
    const struct member *sender = client->listener.member;
    const struct room *room = sender->room;
    int x = -1, y = -1;
    if (!json_read_int(message, "x", OPTIONAL, 0, CURSOR_MAX, &x, why) ||
        !json_read_int(message, "y", x < 0 ? OPTIONAL : REQUIRED, 0, CURSOR_MAX, &y, why))
        return OUTCOME_REFUSED;
    /* A pointer that comes late or too often is no fault, and the next one replaces it. */
    if (!sender->in_match || !room->play.match->terms.cursors ||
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
        if (members_is_listed(member, &spectators) && member->listener && member != sender)
            outbox_to(&hub->outbox, member->listener->socket);
    return OUTCOME_DONE;
}
