#include "rooms/results.h"

#include "rooms/announce.h"
#include "rooms/bots.h"
#include "rooms/members.h"
#include "rooms/presence.h"
#include "rooms/seats.h"

#include <time.h>

static bool has_result(const struct room *room, const struct game_result *result, int seat) {
    return result->seat[seat].played && room->lineup[seat].player->id[0];
}

/* Nobody loses a place by going once they are through, or a rating in a match they never saw. */
static void excuse_absences(struct room *room, const struct game_result *result) {
    for (int seat = 0; seat < room->lineup_count; seat++) {
        if (result->finished & AUDIENCE_OF(seat))
            room->lineup[seat].left = false;
        if (room->lineup[seat].never_came)
            room->rated = false;
    }
}

/* Leaving must not be a way to spare one's rating. */
static void rank_leavers_last(const struct room *room, struct game_result *result) {
    int ranks[GAME_MAX_SEATS];
    for (int seat = 0; seat < room->lineup_count; seat++) {
        ranks[seat] = 1;
        for (int other = 0; other < room->lineup_count; other++)
            ranks[seat] +=
                !room->lineup[other].left &&
                (room->lineup[seat].left || result->seat[other].rank < result->seat[seat].rank);
    }
    bool winner_left = false;
    for (int seat = 0; seat < room->lineup_count; seat++)
        winner_left |= room->lineup[seat].left && result->seat[seat].won;
    for (int seat = 0; seat < room->lineup_count; seat++) {
        result->seat[seat].rank = ranks[seat];
        if (winner_left)
            result->seat[seat].won = !room->lineup[seat].left && ranks[seat] == 1;
    }
}

/* Takes the details out of `result`. */
static json_t *list_results(const struct room *room, struct game_result *result) {
    json_t *list = json_array();
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        const struct seat_result *own = &result->seat[seat];
        if (seat < room->lineup_count && has_result(room, result, seat)) {
            const struct entrant *entrant = &room->lineup[seat];
            json_t *entry = json_pack("{si so si sI sb}", "seat", seat, "player",
                                      identity_to_json(entrant->player), "rank", own->rank, "score",
                                      (json_int_t)own->score, "won", own->won);
            if (entrant->is_bot)
                json_object_set_new(entry, "bot", json_true());
            if (entrant->left)
                json_object_set_new(entry, "left", json_true());
            json_object_update_missing(entry, own->details);
            json_array_append_new(list, entry);
        }
        json_decref(own->details);
    }
    return list;
}

static void award_points(struct room *room, const struct game_result *result) {
    if (room->lineup_count < 2)
        return;
    FOR_EACH_MEMBER(member, room) {
        if (!member->in_match || !has_result(room, result, member->seat))
            continue;
        const struct seat_result *own = &result->seat[member->seat];
        member->points += own->won;
        for (int seat = 0; seat < room->lineup_count; seat++)
            member->points += has_result(room, result, seat) && result->seat[seat].rank > own->rank;
    }
}

static const char *why_no_record(const struct room *room, const struct game_result *result) {
    if (room->lineup_count != 1 || room->lineup[0].is_bot || room->assisted)
        return "not_solo";
    if (result->unranked)
        return result->unranked;
    if (!room->match->terms.records)
        return "custom_options";
    if (room->match->terms.daily && room->lineup[0].player->guest)
        return "guest";
    return room->match->interrupted ? "interrupted" : NULL;
}

/* What the players are told. Takes what `result` owns. */
static json_t *describe_end(const struct room *room, struct game_result *result) {
    const struct game_terms *terms = &room->match->terms;
    const struct hub_settings *settings = &room->hub->settings;
    const char *unranked = why_no_record(room, result);
    json_t *end = json_pack("{ss so so* ss* ss* ss*}", "match", room->match_id, "results",
                            list_results(room, result), "summary", result->summary, "board",
                            unranked ? NULL : terms->records, "unranked", unranked, "ratings",
                            room->rated ? terms->ratings : NULL);
    if (!unranked && settings->rate_limits && result->pace > settings->review_pace)
        json_object_set_new(end, "held", json_true());
    return end;
}

static int64_t end_of_day_ms(const char *date) {
    struct tm day = {0};
    strptime(date, "%Y-%m-%d", &day);
    day.tm_mday++;
    return (int64_t)timegm(&day) * 1000;
}

/* Takes `end`. */
static void store_match(const struct room *room, json_t *end) {
    const struct match *match = room->match;
    const char *variant = match->terms.ratings;
    if (room->lineup_count == 1 && match->terms.records)
        variant = match->terms.records;
    json_object_update_new(end, json_pack("{ss so sI sI ss*}", "game", match->game->id, "options",
                                          plan_public_options(match->game, match->options),
                                          "started_at", (json_int_t)room->started_at, "ended_at",
                                          (json_int_t)hub_unix_ms(room->hub), "variant", variant));
    if (room->date[0])
        json_object_update_new(end, json_pack("{ss sI}", "date", room->date, "sealed_until",
                                              (json_int_t)end_of_day_ms(room->date)));
    hub_write(room->hub, "finish_match", end, NULL, 0);
}

static void clear_table(struct room *room) {
    for (struct member *member = room->members, *next; member; member = next) {
        next = member->next;
        bots_stop(member);
        if (member->covered)
            members_remove(member);
    }
}

void results_finish(struct room *room) {
    struct game_result result = {0};
    room->match->game->result(room->match->state, &result);
    excuse_absences(room, &result);
    if (room->rated)
        rank_leavers_last(room, &result);
    award_points(room, &result);

    json_t *end = describe_end(room, &result);
    room->over = json_dumps(end, JSON_COMPACT);
    store_match(room, end);
    room->hub->matches_finished++;
    announce_over(room);

    bool table_changes = room->lineup_count > 1 || room->member_count > 1;
    clear_table(room);
    seats_fill(room);
    presence_hold_seats(room);
    room_mark_unsaved(room);
    room_settle(room);
    if (table_changes)
        announce_players(room, NULL);
}
