/* The race: the same mines for everyone, and a sheet each that only its player sees. */
#include "base/json_write.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/table.h"

enum {
    COUNTDOWN_MS = 3000,
    FREEZE_MS = 5000,
    TIME_LIMIT_MS = 600000,
    TIME_LIMIT_MS_A_CELL = 1000,
    LEAST_STRAGGLER_MS = 30000,
    MOST_CELLS_IN_BOARDS = 50000,
    LEAST_BBBV = 2 /* So that the opening alone does not win. */
};

/* The fields that everyone is told of. */
enum news {
    NEWS_STATUS = 1,
    NEWS_PROGRESS = 2,
    NEWS_FINISHED = 4,
    NEWS_FROZEN = 8,
    NEWS_GONE = 16,
    NEWS_ALL = 31
};

struct race {
    struct table table;
    match_ms starts_at, ends_at;
    audience finished, frozen, gone;
    struct racer {
        match_ms time_ms, thaws_at;
        int clicks;
    } racers[GAME_MAX_SEATS];
};

static void start_countdown(struct race *race, match_ms now) {
    table_set_status(&race->table, STATUS_COUNTDOWN, now);
    race->starts_at = now + COUNTDOWN_MS;
    race->ends_at =
        race->starts_at + TIME_LIMIT_MS + (match_ms)race->table.field.cells * TIME_LIMIT_MS_A_CELL;
}

static void race_init(struct table *table, struct rng *rng) {
    (void)rng;
    if (table->laid)
        start_countdown((struct race *)table, 0);
}

static audience still_racing(const struct race *race) {
    return table_seats(&race->table) & ~(race->finished | race->gone);
}

static match_ms ms_until(match_ms then, match_ms now) {
    return then > now ? then - now : 0;
}

static void write_seat_set(const struct race *race, const char *key, audience set,
                           struct buffer *out) {
    json_write_array(out, key);
    for (int seat = 0; seat < race->table.seats; seat++)
        json_write_bool(out, NULL, set & AUDIENCE_OF(seat));
    json_end_array(out);
}

static void write_progress(const struct table *table, struct buffer *out) {
    json_write_array(out, "progress");
    for (int seat = 0; seat < table->seats; seat++)
        json_write_int(out, NULL, table->sheets[seat].opened);
    json_end_array(out);
}

static void write_finished(const struct race *race, struct buffer *out) {
    json_write_array(out, "finished");
    for (int seat = 0; seat < race->table.seats; seat++) {
        if (race->finished & AUDIENCE_OF(seat))
            json_write_int(out, NULL, race->racers[seat].time_ms);
        else
            json_write_null(out, NULL);
    }
    json_end_array(out);
}

static void write_boards(const struct table *table, struct buffer *out) {
    if (!table_is_over(table) || table->seats * table->field.cells > MOST_CELLS_IN_BOARDS) {
        json_write_null(out, "boards");
        return;
    }
    json_write_array(out, "boards");
    for (int seat = 0; seat < table->seats; seat++) {
        json_write_array(out, NULL);
        sheet_write_rows(&table->sheets[seat], false, out);
        json_end_array(out);
    }
    json_end_array(out);
}

static void write_news(const struct race *race, int news, match_ms now, struct buffer *out) {
    if (news & NEWS_PROGRESS)
        write_progress(&race->table, out);
    if (news & NEWS_FINISHED)
        write_finished(race, out);
    if (news & NEWS_FROZEN)
        write_seat_set(race, "frozen", race->frozen, out);
    if (news & NEWS_GONE)
        write_seat_set(race, "gone", race->gone, out);
    if (news & (NEWS_STATUS | NEWS_FINISHED))
        json_write_int(out, "ends_in_ms",
                       table_is_over(&race->table) ? 0 : ms_until(race->ends_at, now));
    if (news & NEWS_STATUS)
        write_boards(&race->table, out);
}

static void write_own_freeze(const struct race *race, int viewer, match_ms now,
                             struct buffer *out) {
    bool frozen = race->frozen & AUDIENCE_OF(viewer);
    json_write_int(out, "frozen_ms", frozen ? ms_until(race->racers[viewer].thaws_at, now) : 0);
}

static void write_diff_news(const struct race *race, int news, match_ms now, struct buffer *out) {
    write_news(race, news, now, out);
    if (!(news & NEWS_STATUS))
        return;
    table_write_status(&race->table, now, out);
    if (!table_is_over(&race->table))
        json_write_int(out, "starts_in_ms", 0);
}

static void emit_to_replay(const struct race *race, int news, match_ms now,
                           struct game_events *events) {
    const struct table *table = &race->table;
    struct buffer *out = game_emit(events, AUDIENCE_OF(VIEWER_REPLAY));
    json_write_array(out, "cells");
    for (int seat = 0; seat < table->seats; seat++)
        if (sheet_has_changes(&table->sheets[seat]))
            sheet_write_changes(&table->sheets[seat], seat * table->field.height, out);
    json_end_array(out);
    write_diff_news(race, news, now, out);
}

static void emit_to_seat(const struct race *race, int seat, int news, match_ms now,
                         struct game_events *events) {
    struct buffer *out = game_emit(events, AUDIENCE_OF(seat));
    table_write_cells(&race->table.sheets[seat], out);
    write_diff_news(race, news, now, out);
    if (news & NEWS_FROZEN)
        write_own_freeze(race, seat, now, out);
}

/* A seat whose sheet or freeze changed gets a diff of its own; the others share one of the news. */
static void emit(struct race *race, int news, audience thawed, match_ms now,
                 struct game_events *events) {
    struct table *table = &race->table;
    if (game_is_heard(events, AUDIENCE_OF(VIEWER_REPLAY)))
        emit_to_replay(race, news, now, events);
    audience others = AUDIENCE_ALL & ~AUDIENCE_OF(VIEWER_REPLAY);
    for (int seat = 0; seat < table->seats; seat++) {
        struct sheet *sheet = &table->sheets[seat];
        if (!sheet_has_changes(sheet) && !(thawed & AUDIENCE_OF(seat)))
            continue;
        others &= ~AUDIENCE_OF(seat);
        if (game_is_heard(events, AUDIENCE_OF(seat)))
            emit_to_seat(race, seat, news, now, events);
        sheet_forget_changes(sheet);
    }
    if (news && game_is_heard(events, others)) {
        struct buffer *out = game_emit(events, others);
        table_write_cells(NULL, out);
        write_diff_news(race, news, now, out);
    }
}

/* Ends the race if its time is up or nobody is left in it, and tells of the step. */
static void conclude_step(struct race *race, int news, audience thawed, match_ms now,
                          struct game_events *events) {
    struct table *table = &race->table;
    if (!still_racing(race) || now >= race->ends_at) {
        table_set_status(table, STATUS_OVER, now);
        sheet_reveal(table->sheets, table->seats);
        news |= NEWS_STATUS | (race->frozen ? NEWS_FROZEN : 0);
        thawed |= race->frozen;
        race->frozen = 0;
    }
    emit(race, news, thawed, now, events);
}

static int check_finish(struct race *race, int seat, match_ms now) {
    if (!sheet_is_cleared(&race->table.sheets[seat], race->table.options.flags_win))
        return 0;
    match_ms time_ms = table_elapsed_ms(&race->table, now);
    match_ms limit = now + (time_ms > LEAST_STRAGGLER_MS ? time_ms : LEAST_STRAGGLER_MS);
    if (limit < race->ends_at)
        race->ends_at = limit;
    race->racers[seat].time_ms = time_ms;
    race->finished |= AUDIENCE_OF(seat);
    return NEWS_FINISHED;
}

static bool check_may_move(const struct race *race, int seat, struct refusal *why) {
    if (race->table.status != STATUS_PLAYING)
        return refuse(why, "not_started", NULL, "The race has not started yet");
    if (!(still_racing(race) & AUDIENCE_OF(seat)))
        return refuse(why, "finished", NULL, "Your race is over");
    if (race->frozen & AUDIENCE_OF(seat))
        return refuse(why, "frozen", NULL, "You hit a mine, and are frozen for %d s",
                      FREEZE_MS / 1000);
    return true;
}

static bool apply_move(struct race *race, const struct game_input *input,
                       struct game_events *events, struct refusal *why) {
    struct table *table = &race->table;
    int seat = input->seat, cell;
    if (input->move->type > MINES_FLAG)
        return table_refuse_move(table, why);
    if (!table_read_cell(table, input->move, &cell, why) || !check_may_move(race, seat, why))
        return false;
    struct sheet *sheet = &table->sheets[seat];
    int opened_before = sheet->opened, hits_before = sheet->hits;
    race->racers[seat].clicks++;
    table_play(sheet, input->move, cell);
    if (!sheet_has_changes(sheet))
        return true;
    int news = sheet->opened > opened_before ? NEWS_PROGRESS : 0;
    news |= check_finish(race, seat, input->at);
    if (sheet->hits > hits_before && !(news & NEWS_FINISHED)) {
        race->frozen |= AUDIENCE_OF(seat);
        race->racers[seat].thaws_at = input->at + FREEZE_MS;
        news |= NEWS_FROZEN;
    }
    conclude_step(race, news, 0, input->at, events);
    return true;
}

static bool race_apply(struct table *table, const struct game_input *input, struct game_events *out,
                       struct refusal *why) {
    struct race *race = (struct race *)table;
    if (input->kind == INPUT_DEAL) {
        if (!table_take_board(table, input->body, why))
            return false;
        start_countdown(race, input->at);
        return true;
    }
    if (!table->laid || input->kind == INPUT_JOIN || input->kind == INPUT_OPTIONS)
        return table_refuse_input(why);
    if (input->kind == INPUT_MOVE)
        return apply_move(race, input, out, why);
    if (input->kind == INPUT_LEAVE && !(race->gone & AUDIENCE_OF(input->seat))) {
        race->gone |= AUDIENCE_OF(input->seat);
        conclude_step(race, NEWS_GONE, 0, input->at, out);
    }
    return true;
}

static struct game_wait race_waiting(const struct table *table) {
    const struct race *race = (const struct race *)table;
    if (table->status == STATUS_COUNTDOWN)
        return (struct game_wait){.wake_at = race->starts_at};
    if (table->status != STATUS_PLAYING)
        return (struct game_wait){.wake_at = GAME_NEVER, .over = table_is_over(table)};
    struct game_wait wait = {race->ends_at, still_racing(race) & ~race->frozen, false};
    for (int seat = 0; seat < table->seats; seat++)
        if ((race->frozen & AUDIENCE_OF(seat)) && race->racers[seat].thaws_at < wait.wake_at)
            wait.wake_at = race->racers[seat].thaws_at;
    return wait;
}

static int open_the_start(struct race *race, match_ms now) {
    struct table *table = &race->table;
    table_set_status(table, STATUS_PLAYING, now);
    if (table->start == NO_CELL)
        return NEWS_STATUS;
    int news = NEWS_STATUS | NEWS_PROGRESS;
    /* Nobody has moved yet, so one flood serves all. */
    sheet_click(table->sheets, table->start);
    for (int seat = 0; seat < table->seats; seat++) {
        if (seat > 0)
            sheet_copy(&table->sheets[seat], table->sheets);
        news |= check_finish(race, seat, now);
    }
    return news;
}

static void race_wake(struct table *table, struct game_events *out) {
    struct race *race = (struct race *)table;
    match_ms now = race_waiting(table).wake_at;
    int news = table->status == STATUS_COUNTDOWN ? open_the_start(race, now) : 0;
    audience thawed = 0;
    for (int seat = 0; seat < table->seats; seat++)
        if (race->racers[seat].thaws_at <= now)
            thawed |= race->frozen & AUDIENCE_OF(seat);
    race->frozen &= ~thawed;
    conclude_step(race, news | (thawed ? NEWS_FROZEN : 0), thawed, now, out);
}

static void race_view(const struct table *table, int viewer, match_ms now, struct buffer *out) {
    const struct race *race = (const struct race *)table;
    if (viewer == VIEWER_REPLAY) {
        json_write_array(out, "board");
        for (int seat = 0; seat < table->seats; seat++)
            sheet_write_rows(&table->sheets[seat], false, out);
        json_end_array(out);
        json_write_bool(out, "stacked", true);
    } else {
        bool seated = viewer < table->seats;
        table_write_board(&table->sheets[seated ? viewer : 0], !seated, out);
    }
    write_news(race, NEWS_ALL, now, out);
    write_own_freeze(race, viewer, now, out);
    if (table->status == STATUS_COUNTDOWN)
        json_write_int(out, "starts_in_ms", ms_until(race->starts_at, now));
}

/* Those who finished come first, by time; the rest share the next rank. */
static int rank_of(const struct race *race, int seat) {
    bool finished = race->finished & AUDIENCE_OF(seat);
    int rank = 1;
    for (int rival = 0; rival < race->table.seats; rival++)
        if (race->finished & AUDIENCE_OF(rival))
            rank += !finished || race->racers[rival].time_ms < race->racers[seat].time_ms;
    return rank;
}

static void race_result(const struct table *table, struct game_result *result) {
    const struct race *race = (const struct race *)table;
    struct bbbv bbbv;
    bbbv_init(&bbbv, &table->field);
    for (int seat = 0; seat < table->seats; seat++) {
        const struct sheet *sheet = &table->sheets[seat];
        bool finished = race->finished & AUDIENCE_OF(seat);
        match_ms time_ms = finished ? race->racers[seat].time_ms : table->elapsed_before;
        json_t *details = table_details(time_ms, bbbv.total, race->racers[seat].clicks);
        json_object_update_new(
            details, json_pack("{sisisisb}", "bbbv_done", bbbv_done(&bbbv, sheet->shown), "cleared",
                               sheet->opened, "mines_hit", sheet->hits, "finished", finished));
        int rank = rank_of(race, seat);
        result->seat[seat] =
            (struct seat_result){true, finished && rank == 1, rank, time_ms, details};
    }
    result->finished = race->finished;
    result->summary = table_summary(table, bbbv.total, NO_CELL, 0);
    bbbv_free(&bbbv);
}

static struct deal_request race_deal_request(const struct table *table,
                                             const struct game_input *input) {
    if (input || table->laid)
        return (struct deal_request){0};
    return table_request_board(table, table_centre(table), LEAST_BBBV);
}

const struct mode_rules mines_race_rules = {
    .size = sizeof(struct race),
    .init = race_init,
    .apply = race_apply,
    .wake = race_wake,
    .waiting = race_waiting,
    .view = race_view,
    .result = race_result,
    .deal_request = race_deal_request,
};
