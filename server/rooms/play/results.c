#include "rooms/play/results.h"

#include "base/calendar.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/common/allowances.h"
#include "rooms/common/storage.h"
#include "rooms/play/progress.h"
#include "rooms/play/stakes.h"

#include <stdlib.h>

/* The rows of a finished match, besides its replay and its `over`. */
enum { STORED_BYTES_A_MATCH = 512 };

static bool has_result(const struct play *play, const struct game_result *result, int seat) {
    return result->seat[seat].played && play->lineup[seat].player->id[0];
}

/* Nobody loses a place by going once they are through. */
static void excuse_finishers(struct play *play) {
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (play->match->wait.finished & AUDIENCE_OF(seat))
            play->lineup[seat].left = false;
}

/* Leaving must not be a way to spare one's rating, or to have a bot win in one's name. */
static void rank_leavers_last(const struct play *play, struct game_result *result) {
    int ranks[GAME_MAX_SEATS];
    for (int seat = 0; seat < play->lineup_count; seat++) {
        ranks[seat] = 1;
        for (int other = 0; other < play->lineup_count; other++)
            ranks[seat] +=
                !play->lineup[other].left &&
                (play->lineup[seat].left || result->seat[other].rank < result->seat[seat].rank);
    }
    bool winner_left = false;
    for (int seat = 0; seat < play->lineup_count; seat++)
        winner_left |= play->lineup[seat].left && result->seat[seat].won;
    for (int seat = 0; seat < play->lineup_count; seat++) {
        result->seat[seat].rank = ranks[seat];
        if (winner_left)
            result->seat[seat].won = !play->lineup[seat].left && ranks[seat] == 1;
    }
}

/* Takes the details out of `result`. */
static json_t *list_results(const struct play *play, struct game_result *result) {
    json_t *list = json_array();
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        const struct seat_result *own = &result->seat[seat];
        if (seat < play->lineup_count && has_result(play, result, seat)) {
            const struct entrant *entrant = &play->lineup[seat];
            json_t *entry = json_pack("{si so si sI sb}", "seat", seat, "player",
                                      identity_to_json(entrant->player), "rank", own->rank, "score",
                                      (json_int_t)own->score, "won", own->won);
            if (entrant->twin)
                json_object_set_new(json_object_get(entry, "player"), "twin",
                                    json_integer(entrant->twin));
            if (entrant->is_bot)
                json_object_set_new(entry, "bot", json_true());
            if (entrant->left)
                json_object_set_new(entry, "left", json_true());
            if (entrant->unstaked)
                json_object_set_new(entry, stakes_grant_wins(play, seat) ? "wins_only" : "unrated",
                                    json_true());
            json_object_update_missing(entry, own->details);
            json_array_append_new(list, entry);
        }
        json_decref(own->details);
    }
    return list;
}

static void count_points(struct play *play, const struct game_result *result) {
    for (int seat = 0; play->lineup_count > 1 && seat < play->lineup_count; seat++) {
        if (!has_result(play, result, seat) || play->lineup[seat].left)
            continue;
        const struct seat_result *own = &result->seat[seat];
        int points = own->won;
        for (int other = 0; other < play->lineup_count; other++)
            points += has_result(play, result, other) && result->seat[other].rank > own->rank;
        play->lineup[seat].points = points;
    }
}

static const char *why_no_record(const struct play *play, const struct game_result *result) {
    if (play->lineup_count != 1 || play->lineup[0].is_bot || play->assisted)
        return "not_solo";
    if (play->lineup[0].player->program)
        return "program";
    if (result->unranked)
        return result->unranked;
    if (!play->match->terms.records)
        return "custom_options";
    if (play->match->terms.daily && play->lineup[0].player->guest)
        return "guest";
    return play->match->interrupted ? "interrupted" : NULL;
}

/* What the players are told. Takes what `result` owns. */
static json_t *describe_end(const struct play *play, struct game_result *result, bool rated) {
    const struct game_terms *terms = &play->match->terms;
    const struct hub_settings *settings = &play->hub->settings;
    const char *unranked = why_no_record(play, result);
    json_t *end = json_pack("{ss so so* ss* ss* ss* ss*}", "match", play->match_id, "results",
                            list_results(play, result), "summary", result->summary, "board",
                            unranked ? NULL : terms->records, "unranked", unranked, "ratings",
                            rated ? terms->ratings : NULL, "why_unrated",
                            rated ? NULL : stakes_why_unrated(play));
    if (!unranked && settings->rate_limits && result->pace > settings->review_pace)
        json_object_set_new(end, "held", json_true());
    return end;
}

static json_t *describe_table(const struct play *play) {
    return json_pack("{ss so so}", "room", play->table_code, "came", progress_list_comers(play),
                     "progress", progress_describe(play));
}

/* Takes `end`. */
static void store_match(const struct play *play, json_t *end) {
    const struct match *match = play->match;
    const char *variant = match->terms.ratings;
    if (play->lineup_count == 1 && match->terms.records)
        variant = match->terms.records;
    json_object_update_new(end, json_pack("{ss so sI sI ss*}", "game", match->game->id, "options",
                                          game_public_options(match->game, match->options),
                                          "started_at", (json_int_t)play->started_at, "ended_at",
                                          (json_int_t)hub_unix_ms(play->hub), "variant", variant));
    if (match->game->edition)
        json_object_set_new(end, "edition", json_string(match->game->edition));
    /* The store seals it by its own days; a cluster's node of release 0.1.0 has to be told. */
    int64_t day = 0;
    if (calendar_read_date(play->date, &day))
        json_object_update_new(end, json_pack("{ss sI}", "date", play->date, "sealed_until",
                                              (json_int_t)calendar_day_start_ms(day + 1)));
    if (play->table_code)
        json_object_set_new(end, "table", describe_table(play));
    storage_finish_match(play->hub, end);
    outbox_weigh(&play->hub->outbox, (int64_t)play->lineup_count * WRITE_WEIGHT +
                                         (int64_t)match->journal_bytes * STORED_BYTE_WEIGHT);
    allowances_charge_stored(play->hub, STORED_BYTES_A_MATCH + strlen(play->over));
}

/* Only the summary is parsed: 32 results would take ten times as long as the rest of a snapshot. */
void results_write(const struct play *play, struct buffer *out) {
    static const char key[] = ",\"summary\":";
    const struct game *game = play->match->game;
    const char *fields = play->over + 1, *end = fields + strlen(fields) - 1;
    const char *found = game->write_summary ? strstr(fields, key) : NULL;
    json_write_raw(out, NULL, fields, (size_t)((found ? found : end) - fields));
    if (!found)
        return;
    const char *value = found + strlen(key);
    json_error_t parsed;
    json_t *summary = json_loads(value, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &parsed);
    game_write_summary(game, summary, "summary", out);
    json_decref(summary);
    buffer_append(out, value + parsed.position, (size_t)(end - value - parsed.position));
}

void results_finish(struct play *play) {
    struct game_result result = {0};
    play->match->game->result(play->match->state, &result);
    excuse_finishers(play);
    bool rated = stakes_are_contested(play);
    if (rated || play->match->terms.bots_cover)
        rank_leavers_last(play, &result);
    count_points(play, &result);

    json_t *end = describe_end(play, &result, rated);
    play->over = json_dumps(end, JSON_COMPACT);
    store_match(play, end);
    play->hub->matches_finished++;

    play->channel->seq++;
    results_write(play, channel_begin(play->channel, "over"));
    channel_send(play->channel, AUDIENCE_ALL);
    play->ended = true;
    channel_mark(play->channel, CHANGE_STATE | CHANGE_UNSAVED);
}

void results_rename(struct play *play, const struct identity *player) {
    json_t *over = json_loads(play->over, 0, NULL), *result;
    size_t index;
    json_array_foreach(json_object_get(over, "results"), index, result)
        if (strcmp(json_text_at(json_object_get(result, "player"), "id"), player->id) == 0)
            json_object_set_new(result, "player", identity_to_json(player));
    free(play->over);
    play->over = json_dumps(over, JSON_COMPACT);
    json_decref(over);
}
