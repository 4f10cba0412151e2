/* `watch_event` and `unwatch_event`. */
#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/watched_events.h"

/* Whoever is in the event guesses nothing, and so is not held up by a neighbour's wrong codes. */
static bool check_found(const struct client *client, const json_t *answer, struct refusal *why) {
    struct hub *hub = client->hub;
    if (!json_bool_at(answer, "takes_part") &&
        !allowances_check_address(hub, client->payer, RATE_WRONG_CODES, why))
        return false;
    if (strcmp(json_text_at(json_object_get(answer, "error"), "code"), "no_such_event") == 0)
        allowances_take_of_address(hub, client->payer, RATE_WRONG_CODES, why);
    return storage_check_answer(answer, why);
}

static void event_found(void *hub, uint64_t socket, const json_t *answer) {
    struct client *client = client_find(hub, socket);
    if (!client)
        return;
    hub_read_clock(hub);
    const char *code = json_text_at(answer, "code");
    struct refusal why;
    if (!check_found(client, answer, &why) || !watched_events_have_space(client, code, &why)) {
        client_finish(client, &why);
        return;
    }
    watched_events_remove(client);
    watched_events_add(client, code, json_int_at(answer, "version"));
}

enum outcome command_watch_event(struct client *client, const json_t *message,
                                 struct refusal *why) {
    const char *text = "";
    char code[ROOM_CODE_SIZE];
    if (!json_read_text(message, "event", REQUIRED, &text, why))
        return OUTCOME_REFUSED;
    if (!hub_parse_code(text, code))
        return outcome_of(refuse(why, "no_such_event", "event",
                                 "no such \"event\": a code has %d letters and digits",
                                 ROOM_CODE_SIZE - 1));
    json_t *arguments = json_pack("{ss ss}", "code", code, "player", client->player->id);
    payer_write(client->payer, arguments);
    if (!client_query(client, "knock_at_event", arguments, event_found, why))
        return OUTCOME_REFUSED;
    return OUTCOME_PENDING;
}

enum outcome command_unwatch_event(struct client *client, const json_t *message,
                                   struct refusal *why) {
    (void)message, (void)why;
    watched_events_remove(client);
    return OUTCOME_DONE;
}
