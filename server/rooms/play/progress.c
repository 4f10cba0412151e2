#include "rooms/play/progress.h"

static json_t *figure(int value) {
    return value == PROGRESS_NONE ? json_null() : json_integer(value);
}

json_t *progress_describe(const struct play *play) {
    if (!play->match)
        return json_null();
    struct game_progress progress = game_read_progress(play->match->game, play->match->state);
    json_t *seats = json_array();
    for (int seat = 0; seat < play->lineup_count; seat++) {
        const struct seat_progress *own = &progress.seat[seat];
        bool walked_out =
            play->lineup[seat].left && !(play->match->wait.finished & AUDIENCE_OF(seat));
        json_array_append_new(seats, json_pack("{so so sb}", "bar", figure(own->bar), "score",
                                               figure(own->score), "out", own->out || walked_out));
    }
    return json_pack("{so so}", "done", figure(progress.done), "seats", seats);
}

json_t *progress_list_comers(const struct play *play) {
    json_t *came = json_array();
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (!play->lineup[seat].is_bot && !play->lineup[seat].never_came)
            json_array_append_new(came, json_string(play->lineup[seat].player->id));
    return came;
}
