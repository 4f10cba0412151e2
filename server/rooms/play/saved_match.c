#include "rooms/play/saved_match.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "rooms/play/lifetime.h"

void saved_match_write(const struct play *play, struct buffer *out) {
    json_write_object(out, "match");
    json_write_text(out, "id", play->match_id);
    if (play->match->game->edition) {
        json_write_text(out, "game", play->match->game->id);
        json_write_text(out, "edition", play->match->game->edition);
    }
    json_write_int(out, "started_at", play->started_at);
    json_write_bool(out, "rated", play->rated);
    json_write_bool(out, "assisted", play->assisted);
    json_write_text(out, "date", play->date);
    if (play->unattended_origin_ms)
        json_write_int(out, "unattended_origin", play->unattended_origin_ms);
    json_write_array(out, "lineup");
    for (int seat = 0; seat < play->lineup_count; seat++) {
        json_write_object(out, NULL);
        identity_write_fields(play->lineup[seat].player, out);
        json_write_bool(out, "bot", play->lineup[seat].is_bot);
        json_write_bool(out, "left", play->lineup[seat].left);
        json_write_bool(out, "never_came", play->lineup[seat].never_came);
        if (play->lineup[seat].unstaked)
            json_write_bool(out, "unstaked", true);
        json_end_object(out);
    }
    json_end_array(out);
    if (play->over)
        json_write_raw(out, "over", play->over, strlen(play->over));
    json_end_object(out);
}

static void read_entrant(struct play *play, int seat, const json_t *saved) {
    struct identity *player = identity_from_json(saved);
    struct entrant *entrant = lifetime_enter(play, seat, player);
    identity_release(player);
    entrant->is_bot = json_bool_at(saved, "bot");
    entrant->left = json_bool_at(saved, "left");
    entrant->never_came = json_bool_at(saved, "never_came");
    entrant->unstaked = json_bool_at(saved, "unstaked") || (play->rated && entrant->never_came);
}

static void set_clock(struct play *play, int64_t unattended_origin_ms) {
    play->unattended_origin_ms = unattended_origin_ms;
    play->suspended = !unattended_origin_ms;
    match_ms now = hub_unix_ms(play->hub) - unattended_origin_ms;
    play->clock_origin_ms =
        play->hub->now_ms - (now > play->match->reached ? now : play->match->reached);
}

void saved_match_read(struct play *play, const json_t *saved, struct match *match) {
    const json_t *lineup = json_object_get(saved, "lineup");
    const json_t *over = json_object_get(saved, "over");

    if (!match || match->wait.over != json_is_object(over) ||
        json_array_size(lineup) > GAME_MAX_SEATS) {
        log_warning("the journal of match %s is damaged; its room goes on without it",
                    json_text_at(saved, "id"));
        match_destroy(match);
        return;
    }
    play->match = match;
    set_clock(play, json_int_at(saved, "unattended_origin"));
    text_copy(play->match_id, sizeof play->match_id, json_text_at(saved, "id"));
    text_copy(play->date, sizeof play->date, json_text_at(saved, "date"));
    play->started_at = json_int_at(saved, "started_at");
    play->rated = json_bool_at(saved, "rated");
    play->assisted = json_bool_at(saved, "assisted");
    play->over = match->wait.over ? json_dumps(over, JSON_COMPACT) : NULL;
    for (size_t seat = 0; seat < json_array_size(lineup); seat++)
        read_entrant(play, (int)seat, json_array_get(lineup, seat));
}
