#include "rooms/play/abandonment.h"

#include "rooms/common/storage.h"

static bool is_begun_alone(const struct play *play) {
    if (!play_is_on(play) || play->lineup_count != 1 || play->lineup[0].is_bot)
        return false;
    const struct game_career *career = play->match->game->career;
    return career && career->is_begun(play->match->state);
}

void abandonment_count(const struct play *play, bool may_return) {
    if (play->hub->stopping || !is_begun_alone(play))
        return;
    storage_write(play->hub, "barrier",
                  json_pack("{s{ss ss ss* ss sb sI}}", "abandoned", "match", play->match_id, "game",
                            play->match->game->id, "variant", play->match->terms.records, "player",
                            play->lineup[0].player->id, "may_return", may_return, "at",
                            (json_int_t)hub_unix_ms(play->hub)),
                  NULL, 0);
}
