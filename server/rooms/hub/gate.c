#include "rooms/hub/gate.h"

#include "base/alloc.h"
#include "base/json_read.h"

/* All that a stranger may send under `members-only`. */
static const char *const open_types[] = {"hello", "ping"};

bool gate_check_message(const struct client *client, const json_t *message, struct refusal *why) {
    if (!client->hub->settings.members_only || (client->player->id[0] && !client->player->guest))
        return true;
    for (size_t i = 0; i < COUNT_OF(open_types); i++)
        if (strcmp(open_types[i], json_text_at(message, "type")) == 0)
            return true;
    return refuse(why, "hello_first", "type",
                  "this server is for its members: send \"hello\" as an account first");
}

bool gate_check_guest(const struct hub *hub, struct refusal *why) {
    if (hub->settings.members_only)
        return refuse(why, "members_only", NULL,
                      "this server is for its members, and admits no guests: log in");
    return hub->settings.guests ||
           refuse(why, "guests_closed", NULL, "this server admits accounts only: log in");
}
