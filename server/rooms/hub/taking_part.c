/* Whether a member plays, and is ready to: `rematch`, `ready`, `stand` and `sit`. */
#include "base/json_read.h"
#include "rooms/hub/commands.h"
#include "rooms/room/edition.h"
#include "rooms/room/ending.h"
#include "rooms/room/presence.h"
#include "rooms/room/start.h"

static bool check_not_table(const struct room *room, struct refusal *why) {
    return !room->table ||
           refuse(why, "not_host", "type", "a table plays one match, which starts by itself");
}

static enum outcome set_ready(struct member *member, bool ready) {
    if (member->ready != ready)
        member_mark_changed(member);
    member->ready = ready;
    return OUTCOME_DONE;
}

enum outcome command_rematch(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    struct member *member = client->listener.member;
    struct room *room = member->room;
    if (!room->play.over)
        return outcome_of(refuse(why, "not_over", "type", "\"rematch\" follows a finished match"));
    if (member->seat == NO_SEAT)
        return outcome_of(refuse(why, "not_seated", "type", "only a player can ask for a rematch"));
    return check_not_table(room, why) && start_check(room, why) ? set_ready(member, true)
                                                                : OUTCOME_REFUSED;
}

enum outcome command_ready(struct client *client, const json_t *message, struct refusal *why) {
    struct member *member = client->listener.member;
    bool ready = true;
    if (!json_read_bool(message, "ready", OPTIONAL, &ready, why) ||
        !check_not_table(member->room, why))
        return OUTCOME_REFUSED;
    if (play_is_on(&member->room->play))
        return outcome_of(refuse(why, "match_in_play", "type", "\"ready\" is for between matches"));
    if (!member->wants_seat)
        return outcome_of(refuse(why, "not_seated", "type", "you are watching: \"sit\" first"));
    return !ready || edition_check_offered(member->room, why) ? set_ready(member, ready)
                                                              : OUTCOME_REFUSED;
}

static enum outcome choose(struct client *client, bool to_play) {
    ending_catch_up(client_room(client));
    presence_choose(client->listener.member, to_play);
    return OUTCOME_DONE;
}

enum outcome command_stand(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    if (client_room(client)->table && client->listener.member->seat != NO_SEAT)
        return outcome_of(refuse(why, "not_host", "type", "a table's players keep their seats"));
    return choose(client, false);
}

enum outcome command_sit(struct client *client, const json_t *message, struct refusal *why) {
    (void)message;
    if (client_room(client)->table && client->listener.member->seat == NO_SEAT)
        return outcome_of(
            refuse(why, "not_seated", "type", "the seats at this table are reserved"));
    return choose(client, true);
}
