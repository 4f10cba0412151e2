#include "store/ratings.h"

#include "base/json_read.h"
#include "games/game.h"
#include "store/days.h"
#include "store/glicko.h"
#include "store/period_ratings.h"
#include "store/rankings.h"

#include <math.h>

enum { MEETINGS_A_DAY = 5 };

struct contender {
    const char *player;
    int64_t seat, place;
    bool unrated, wins_only, deleted;
    const char *why_unrated; /* Holds only if they end with no games. */
    struct glicko before;
    struct glicko_game games[GAME_MAX_SEATS];
    size_t game_count;
};

struct contest {
    const char *board, *match;
    int64_t at, day;
    struct contender contenders[GAME_MAX_SEATS];
    size_t count;
};

static struct glicko read_rating(struct db *db, const struct contest *contest, const char *player) {
    json_t *row = db_row(
        db, "SELECT rating, deviation, volatility, at FROM ratings WHERE player = ? AND board = ?",
        AS_TEXT(player), AS_TEXT(contest->board));
    if (!row)
        return GLICKO_NEWCOMER;
    struct glicko stored = {json_number_value(json_object_get(row, "rating")),
                            json_number_value(json_object_get(row, "deviation")),
                            json_number_value(json_object_get(row, "volatility"))};
    int64_t idle_days = (contest->at - json_int_at(row, "at")) / DAY_MS;
    json_decref(row);
    return glicko_after_rest(stored, idle_days > 0 ? (double)idle_days : 0);
}

static void gather(struct db *db, struct contest *contest, const json_t *results) {
    for (size_t i = 0; i < json_array_size(results) && contest->count < GAME_MAX_SEATS; i++) {
        const json_t *result = json_array_get(results, i);
        const char *player = json_text_at(json_object_get(result, "player"), "id");
        struct contender *contender = &contest->contenders[contest->count++];
        contender->player = player;
        contender->seat = json_int_at(result, "seat");
        contender->place = json_bool_at(result, "left") ? INT64_MAX : json_int_at(result, "rank");
        contender->wins_only = json_bool_at(result, "wins_only");
        contender->unrated = json_bool_at(result, "unrated");
        contender->deleted =
            !db_number(db, "SELECT 1 FROM players WHERE id = ? AND NOT guest", AS_TEXT(player));
        contender->why_unrated =
            contender->unrated || contender->wins_only ? "no_stake" : "too_few";
        contender->before = read_rating(db, contest, player);
    }
}

static bool has_no_stake_against(const struct contender *one, const struct contender *other) {
    return one->unrated || (one->wins_only && one->place >= other->place);
}

static void meet(struct db *db, const struct contest *contest, struct contender *one,
                 struct contender *other) {
    if (has_no_stake_against(one, other) || has_no_stake_against(other, one))
        return;
    if (one->deleted || other->deleted) {
        one->why_unrated = other->why_unrated = "rival_deleted";
        return;
    }
    int64_t meetings = db_number(db,
                                 "INSERT INTO meetings VALUES (?1, ?2, min(?3, ?4), max(?3, ?4), 1)"
                                 " ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count",
                                 AS_INT(contest->day), AS_TEXT(contest->board),
                                 AS_TEXT(one->player), AS_TEXT(other->player));
    if (meetings > MEETINGS_A_DAY) {
        one->why_unrated = other->why_unrated = "met_often";
        return;
    }
    double score = one->place < other->place ? 1 : one->place == other->place ? 0.5 : 0;
    one->games[one->game_count++] = (struct glicko_game){other->before, score};
    other->games[other->game_count++] = (struct glicko_game){one->before, 1 - score};
}

static void rate(struct db *db, const struct contest *contest, const struct contender *contender) {
    struct glicko after =
        glicko_after_games(contender->before, contender->games, contender->game_count);
    db_run(
        db,
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7) ON CONFLICT DO UPDATE SET"
        " rating = ?3, deviation = ?4, volatility = ?5, played = played + 1, match = ?6, at = ?7",
        AS_TEXT(contender->player), AS_TEXT(contest->board), AS_REAL(after.rating),
        AS_REAL(after.deviation), AS_REAL(after.volatility), AS_TEXT(contest->match),
        AS_INT(contest->at));
    db_run(db,
           "UPDATE results SET status = 'ranked', rating_before = ?, rating_after = ?"
           " WHERE match = ? AND seat = ?",
           AS_REAL(contender->before.rating), AS_REAL(after.rating), AS_TEXT(contest->match),
           AS_INT(contender->seat));
    struct ranking_entry entry = {.board = contest->board,
                                  .player = contender->player,
                                  .match = contest->match,
                                  .score = llround(after.rating),
                                  .at = contest->at,
                                  .is_rating = true};
    rankings_enter(db, &entry, contest->at);
    period_ratings_note(db, &entry, after.rating);
}

void ratings_apply(struct db *db, const json_t *finished) {
    struct contest contest = {.board = json_text_at(finished, "ratings"),
                              .match = json_text_at(finished, "match"),
                              .at = json_int_at(finished, "ended_at")};
    contest.day = days_at(db, contest.at);
    gather(db, &contest, json_object_get(finished, "results"));
    for (size_t i = 0; i < contest.count; i++)
        for (size_t j = i + 1; j < contest.count; j++)
            meet(db, &contest, &contest.contenders[i], &contest.contenders[j]);
    for (size_t i = 0; i < contest.count; i++) {
        const struct contender *contender = &contest.contenders[i];
        if (contender->game_count)
            rate(db, &contest, contender);
        else if (!contender->deleted)
            db_run(db, "UPDATE results SET why_unrated = ? WHERE match = ? AND seat = ?",
                   AS_TEXT(contender->why_unrated), AS_TEXT(contest.match),
                   AS_INT(contender->seat));
    }
}
