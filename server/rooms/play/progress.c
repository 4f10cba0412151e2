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

static bool is_comer(const struct entrant *entrant) {
    return !entrant->is_bot && !entrant->never_came;
}

json_t *progress_list_comers(const struct play *play) {
    json_t *came = json_array();
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (is_comer(&play->lineup[seat]))
            json_array_append_new(came, json_string(play->lineup[seat].player->id));
    return came;
}

static bool gave_up(const struct play *play, const struct game_progress *progress, int seat) {
    return play->lineup[seat].left && !progress->seat[seat].played_out;
}

static json_t *place_of(const struct play *play, const struct game_progress *progress, int seat) {
    bool left = gave_up(play, progress, seat);
    int place = 1;
    for (int rival = 0; rival < play->lineup_count; rival++)
        place += !gave_up(play, progress, rival) &&
                 (left || progress->seat[rival].lead > progress->seat[seat].lead);
    return json_integer(place);
}

json_t *progress_list_places(const struct play *play) {
    struct game_progress progress = game_read_progress(play->match->game, play->match->state);
    json_t *places = json_array();
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (is_comer(&play->lineup[seat]))
            json_array_append_new(places, place_of(play, &progress, seat));
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (play->lineup[seat].is_bot)
            json_array_append_new(places, place_of(play, &progress, seat));
    return places;
}
