#include "authoring/summary.h"

#include "games/dropin/callbacks.h"

#include <inttypes.h>

enum { ENOUGH_TO_JUDGE = 10 };

static struct buffer *warn_at(const struct trials *trials, int line, struct buffer *warnings) {
    buffer_printf(warnings, "%s/rules.lua:%d: warning: ", trials->game->id, line);
    return warnings;
}

static void warn_of_reach(const struct trials *trials, struct buffer *warnings) {
    const struct game *game = trials->game;
    for (int type = 0; type < trials->type_count; type++)
        if (!trials->accepted[type] && (trials->matches >= ENOUGH_TO_JUDGE || !trials->moves))
            buffer_printf(warn_at(trials, callback_move_line(game, type), warnings),
                          "no \"%s\" was ever accepted, so what it does is unchecked\n",
                          game->moves[type].name);
    if (trials->blocked)
        buffer_printf(warn_at(trials, callback_line(game, CALLBACK_SETUP), warnings),
                      "in %" PRId64 " matches the check could not guess a move that the rules "
                      "accept. With a function legal, it would play those that it lists\n",
                      trials->blocked);
    if (trials->unfinished)
        buffer_printf(warn_at(trials, callback_line(game, CALLBACK_RESULT), warnings),
                      "random play did not end %" PRId64 " matches. That is no fault in a puzzle "
                      "or a game of words, but see for yourself that it can end\n",
                      trials->unfinished);
}

static void warn_of_bots(const struct trials *trials, struct buffer *warnings) {
    const struct playouts *playouts = &trials->playouts;
    int line = callback_line(trials->game, CALLBACK_LEGAL);
    if (playouts->trouble.code[0])
        buffer_printf(warn_at(trials, line, warnings),
                      "bots cannot search, and will play at random. They try moves out on their "
                      "view, which is no whole state; a function imagine can make one of it. "
                      "There, %s\n",
                      playouts->trouble.message);
    else if (playouts->tried >= ENOUGH_TO_JUDGE && !playouts->ended)
        buffer_printf(warn_at(trials, line, warnings),
                      "bots cannot search, and will play at random: no match that they try out "
                      "comes to a result. Their view may lack what result reads (see imagine), or "
                      "matches may be too long (see bot)\n");
}

static void print_count(int64_t count, const char *one, const char *several, FILE *out) {
    if (count)
        fprintf(out, ", %" PRId64 " %s", count, count == 1 ? one : several);
}

void summary_print(const struct trials *trials, double seconds, struct buffer *warnings,
                   FILE *out) {
    fprintf(out, "%s: played and replayed %" PRId64 " %s of %d", trials->game->id, trials->matches,
            trials->matches == 1 ? "match" : "matches", trials->least_seats);
    if (trials->most_seats > trials->least_seats)
        fprintf(out, " to %d", trials->most_seats);
    fprintf(out, " %s in %.1f s\n", trials->most_seats == 1 ? "seat" : "seats", seconds);
    fprintf(out, "  %" PRId64 " moves (at most %d a match)", trials->moves, trials->longest);
    print_count(trials->bot_moves, "by a bot", "by bots", out);
    print_count(trials->refusals, "refused", "refused", out);
    print_count(trials->wakes, "timeout", "timeouts", out);
    print_count(trials->leaves, "leaver", "leavers", out);
    print_count(trials->restarts, "restart", "restarts", out);
    fputc('\n', out);
    warn_of_reach(trials, warnings);
    warn_of_bots(trials, warnings);
    fputs(buffer_text(warnings), out);
    if (!trials->moves)
        fputs("The check could not play this game: only its start is checked.\n", out);
    else if (trials->ended < trials->matches)
        fprintf(out,
                "No fault found, but the check is incomplete: %" PRId64 " of %" PRId64
                " matches were played to an end.\n",
                trials->ended, trials->matches);
    else
        fputs(warnings->length ? "No fault found, but see the warnings.\n" : "No fault found.\n",
              out);
}
