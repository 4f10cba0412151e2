#include "authoring/summary.h"

#include "games/dropin/callbacks.h"
#include "match/match.h"
#include "match/replay.h"

#include <inttypes.h>

enum { ENOUGH_TO_JUDGE = 10 };

static struct buffer *warn_at(const struct game *game, int line, struct buffer *warnings) {
    buffer_printf(warnings, "%s/rules.lua:%d: warning: ", game->id, line);
    return warnings;
}

static void warn_of_reach(const struct game *game, const struct tally *tally,
                          struct buffer *warnings) {
    for (int type = 0; game->moves[type].name; type++)
        if (!tally->accepted[type] &&
            (tally->of[TALLY_MATCHES] >= ENOUGH_TO_JUDGE || !tally->of[TALLY_MOVES]))
            buffer_printf(warn_at(game, callback_move_line(game, type), warnings),
                          "no \"%s\" was ever accepted, so what it does is unchecked\n",
                          game->moves[type].name);
    if (tally->of[TALLY_BLOCKED])
        buffer_printf(warn_at(game, callback_line(game, CALLBACK_SETUP), warnings),
                      "in %" PRId64
                      " of the matches the check could not guess a move that the rules "
                      "accept. With a function legal, it would play those that it lists\n",
                      tally->of[TALLY_BLOCKED]);
    if (tally->of[TALLY_UNFINISHED])
        buffer_printf(warn_at(game, callback_line(game, CALLBACK_RESULT), warnings),
                      "random play did not end %" PRId64
                      " of the matches. That is no fault in a puzzle "
                      "or a game of words, but see for yourself that it can end\n",
                      tally->of[TALLY_UNFINISHED]);
}

static void warn_of_bots(const struct game *game, const struct tally *tally,
                         struct buffer *warnings) {
    int line = callback_line(game, CALLBACK_LEGAL);
    if (tally->playout_trouble[0])
        buffer_printf(warn_at(game, line, warnings),
                      "bots cannot search, and will play at random. They try moves out on their "
                      "view, which is no whole state; a function imagine can make one of it. "
                      "What went wrong:\n  %s\n",
                      tally->playout_trouble);
    else if (tally->of[TALLY_PLAYOUTS] >= ENOUGH_TO_JUDGE && !tally->of[TALLY_ENDED_PLAYOUTS])
        buffer_printf(warn_at(game, line, warnings),
                      "bots cannot search, and will play at random: no match that they try out "
                      "comes to a result. Their view may lack what result reads (see imagine), or "
                      "matches may be too long (see bot)\n");
}

static void warn_of_fuel(const struct game *game, const struct tally *tally,
                         struct buffer *warnings) {
    if (tally->most_fuel > DROPIN_STEP_FUEL / 2)
        buffer_printf(warn_at(game, tally->most_fuel_line, warnings),
                      "with the result and the views after it, this took %d%% of the work that a "
                      "step may do. A harder position or a slower server may void a match\n",
                      tally->most_fuel / (DROPIN_STEP_FUEL / 100));
}

static void warn_of_turns(const struct game *game, const struct tally *tally,
                          struct buffer *warnings) {
    if (tally->of[TALLY_UNTOLD_TURNS])
        buffer_printf(warn_at(game, callback_line(game, CALLBACK_VIEW), warnings),
                      "seats take turns, but the view does not say whose it is, so canMove, "
                      "seats() and status() cannot tell. Add to_move = state.to_move\n");
}

void summary_warn_of_returns(const struct game *game, const struct play_returns *seen,
                             struct buffer *warnings) {
    for (int type = 0; game->moves[type].name; type++) {
        int line = callback_move_line(game, type);
        if (seen[type].gave_false)
            buffer_printf(warn_at(game, line, warnings),
                          "play returned false, and the move still counts. To turn one down, call "
                          "refuse(\"code\", \"Why not\")\n");
        if (seen[type].gave_state)
            buffer_printf(warn_at(game, line, warnings),
                          "play returned a new state, which is thrown away. Change the one that it "
                          "is given, as in state.to_move = 1\n");
    }
}

static void warn_of_length(const struct game *game, const struct tally *tally,
                           struct buffer *warnings) {
    if (tally->most_match_fuel > MATCH_MAX_WORK / 4)
        buffer_printf(warn_at(game, callback_line(game, CALLBACK_RESULT), warnings),
                      "a match took %" PRId64 "%% of the work that all its steps together may do. "
                      "A longer one may be void\n",
                      tally->most_match_fuel / (MATCH_MAX_WORK / 100));
    if (tally->most_replay_bytes > REPLAY_MAX_BYTES / 4)
        buffer_printf(
            warn_at(game, callback_line(game, CALLBACK_VIEW), warnings),
            "the changes to a match's view came to %" PRId64 " MB, and one with over %d "
            "has no replay. A field is sent whole, so split a large one that often changes\n",
            tally->most_replay_bytes >> 20, REPLAY_MAX_BYTES >> 20);
}

static void print_count(int64_t count, const char *one, const char *several, FILE *out) {
    if (count)
        fprintf(out, ", %" PRId64 " %s", count, count == 1 ? one : several);
}

void summary_print(const struct game *game, const struct tally *tally, double seconds,
                   struct buffer *warnings, FILE *out) {
    int least_seats = __builtin_ctzll(tally->seat_counts);
    int most_seats = 63 - __builtin_clzll(tally->seat_counts);
    fprintf(out, "%s: played and replayed %" PRId64 " %s of %d", game->id, tally->of[TALLY_MATCHES],
            tally->of[TALLY_MATCHES] == 1 ? "match" : "matches", least_seats);
    if (most_seats > least_seats)
        fprintf(out, " to %d", most_seats);
    fprintf(out, " %s in %.1f s\n", most_seats == 1 ? "seat" : "seats", seconds);
    fprintf(out, "  %" PRId64 " moves (at most %d a match)", tally->of[TALLY_MOVES],
            tally->most_moves);
    print_count(tally->of[TALLY_BOT_MOVES], "by a bot", "by bots", out);
    print_count(tally->of[TALLY_REFUSALS], "refused", "refused", out);
    print_count(tally->of[TALLY_TIMEOUTS], "timeout", "timeouts", out);
    print_count(tally->of[TALLY_LEAVERS], "leaver", "leavers", out);
    print_count(tally->of[TALLY_RESTARTS], "restart", "restarts", out);
    fputc('\n', out);
    warn_of_reach(game, tally, warnings);
    warn_of_bots(game, tally, warnings);
    warn_of_fuel(game, tally, warnings);
    warn_of_turns(game, tally, warnings);
    warn_of_length(game, tally, warnings);
    fputs(buffer_text(warnings), out);
    if (!tally->of[TALLY_MOVES])
        fputs("The check could not play this game: only its start is checked.\n", out);
    else if (tally->of[TALLY_BLOCKED] || tally->of[TALLY_UNFINISHED])
        fprintf(out,
                "No fault found in the rules, but the check is incomplete: %" PRId64 " of %" PRId64
                " matches were played to an end.\n",
                tally->of[TALLY_ENDED], tally->of[TALLY_MATCHES]);
    else
        fputs(warnings->length ? "No fault found in the rules, but see the warnings.\n"
                               : "No fault found in the rules.\n",
              out);
}
