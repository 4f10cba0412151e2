#include "match/playback.h"

#include "base/log.h"

enum { UNITS_A_STEP = 25, UNITS_A_BYTE_READ = 6, BYTES_WRITTEN_A_UNIT = 6 };

_Static_assert(2 * (int64_t)MATCH_MAX_WORK +
                       2 * UNITS_A_BYTE_READ * (int64_t)MATCH_MAX_JOURNAL_BYTES <
                   PLAYBACK_WHOLE_BUDGET_MS * BUDGET_UNITS_A_MS,
               "a match that was allowed can be played again, with room to spare");

static void read_line(struct playback *playback) {
    json_decref(playback->line);
    playback->line = NULL;
    if (playback->unread == playback->end) {
        playback->status = PLAYBACK_ENDED;
        return;
    }
    const char *start = playback->unread;
    const char *newline = memchr(start, '\n', (size_t)(playback->end - start));
    if (newline) {
        playback->line = json_loadb(start, (size_t)(newline - start), 0, NULL);
        playback->unread = newline + 1;
        playback->units_owed += (newline - start) * UNITS_A_BYTE_READ;
    }
    if (!playback->line)
        playback->status = PLAYBACK_DAMAGED;
}

static void read_row(struct playback *playback) {
    read_line(playback);
    if (playback->line && !journal_read_row(playback->match->game, playback->line, &playback->row))
        playback->status = PLAYBACK_DAMAGED;
}

void playback_open(const struct registry *games, struct playback *playback, const char *journal,
                   size_t length) {
    *playback = (struct playback){.by = -1, .unread = journal, .end = journal + length};
    playback->step.events.replayed = true;
    read_line(playback);
    struct match_setup setup;
    if (playback->line && journal_read_setup(games, playback->line, &setup))
        playback->match = match_create(&setup, &playback->step);
    playback->units_owed += playback->step.events.work;
    if (playback->match && !playback->match->fault)
        read_row(playback);
    else
        playback->status = PLAYBACK_DAMAGED;
}

void playback_close(struct playback *playback) {
    match_destroy(playback->match);
    match_step_free(&playback->step);
    json_decref(playback->line);
}

const struct game_input *playback_next_move(const struct playback *playback) {
    const struct game_input *input = &playback->row.input;
    bool is_move = playback->status == PLAYBACK_RUNNING && !playback->row.time_only &&
                   input->kind == INPUT_MOVE && !match_wake_is_due(playback->match, input->at);
    return is_move ? input : NULL;
}

bool playback_is_at_last_move(const struct playback *playback) {
    return playback_next_move(playback) &&
           !journal_has_move(playback->unread, (size_t)(playback->end - playback->unread));
}

static bool take_step(struct playback *playback) {
    const struct game_input *input = &playback->row.input;
    playback->by = playback_next_move(playback) ? input->seat : -1;
    playback->moves += playback->by >= 0;
    if (match_wake_is_due(playback->match, input->at)) {
        match_wake(playback->match, &playback->step);
        if (playback->match->fault)
            playback->status = PLAYBACK_DAMAGED;
        return !playback->match->fault;
    }
    struct refusal why;
    if (playback->row.time_only) {
        match_mark_time(playback->match, input->at, &playback->step);
    } else if (!match_apply(playback->match, input, &playback->step, &why)) {
        playback->status = PLAYBACK_DAMAGED;
        return false;
    }
    read_row(playback);
    return true;
}

bool playback_advance(struct playback *playback, struct budget *budget) {
    if (playback->status != PLAYBACK_RUNNING || !take_step(playback))
        return false;
    const struct match_step *step = &playback->step;
    size_t written = step->events.text.length + step->rows.length;
    int64_t units = playback->units_owed + UNITS_A_STEP + step->events.work +
                    (int64_t)(written / BYTES_WRITTEN_A_UNIT);
    playback->units_owed = 0;
    if (budget_spend(budget, units))
        return true;
    playback->status = PLAYBACK_TOO_LONG;
    return false;
}

int64_t playback_run(struct playback *playback, int64_t units, struct budget *budget) {
    int64_t before = budget->units_left;
    playback->step.events.unheard = AUDIENCE_ALL;
    budget_spend(budget, playback->units_owed);
    playback->units_owed = 0;
    while (before - budget->units_left < units && playback_advance(playback, budget))
        continue;
    return before - budget->units_left;
}

struct match *playback_finish(struct playback *playback) {
    struct match *match = NULL;
    if (playback->status == PLAYBACK_ENDED) {
        match = playback->match;
        playback->match = NULL;
    } else if (playback->match && playback->match->fault) {
        log_error("a stored match of %s fails when it is played again: %s",
                  playback->match->game->id, playback->match->fault);
    }
    playback_close(playback);
    return match;
}
