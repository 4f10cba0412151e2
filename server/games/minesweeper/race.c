/* The race: the same mines for everyone, and a board each that only its player sees. */
#include "base/json_write.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/mode_state.h"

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
    struct mode_state common;
    match_ms starts_at, ends_at;
    audience finished, frozen, gone;
    struct racer {
        match_ms time_ms, thaws_at;
        int clicks, flags;
    } racers[GAME_MAX_SEATS];
};

static void start_countdown(struct race *race, match_ms now) {
    mode_state_set_status(&race->common, STATUS_COUNTDOWN, now);
    race->starts_at = now + COUNTDOWN_MS;
    race->ends_at =
        race->starts_at + TIME_LIMIT_MS + (match_ms)race->common.field.cells * TIME_LIMIT_MS_A_CELL;
}

static void race_init(struct mode_state *common, struct rng *rng) {
    (void)rng;
    common->start = common->options.start;
    if (common->laid)
        start_countdown((struct race *)common, 0);
}

static audience still_racing(const struct race *race) {
    return mode_state_seats(&race->common) & ~(race->finished | race->gone);
}

static match_ms ms_until(match_ms then, match_ms now) {
    return then > now ? then - now : 0;
}

static void write_seat_set(const struct race *race, const char *key, audience set,
                           struct buffer *out) {
    json_write_array(out, key);
    for (int seat = 0; seat < race->common.seats; seat++)
        json_write_bool(out, NULL, set & AUDIENCE_OF(seat));
    json_end_array(out);
}

static void write_progress(const struct mode_state *common, struct buffer *out) {
    json_write_array(out, "progress");
    for (int seat = 0; seat < common->seats; seat++)
        json_write_int(out, NULL, common->boards[seat].opened);
    json_end_array(out);
}

static void write_finished(const struct race *race, struct buffer *out) {
    json_write_array(out, "finished");
    for (int seat = 0; seat < race->common.seats; seat++) {
        if (race->finished & AUDIENCE_OF(seat))
            json_write_int(out, NULL, race->racers[seat].time_ms);
        else
            json_write_null(out, NULL);
    }
    json_end_array(out);
}

static void write_boards(const struct mode_state *common, struct buffer *out) {
    if (!mode_state_is_over(common) || common->seats * common->field.cells > MOST_CELLS_IN_BOARDS) {
        json_write_null(out, "boards");
        return;
    }
    json_write_array(out, "boards");
    for (int seat = 0; seat < common->seats; seat++) {
        json_write_array(out, NULL);
        player_board_write_rows(&common->boards[seat], false, out);
        json_end_array(out);
    }
    json_end_array(out);
}

static void write_news(const struct race *race, int news, match_ms now, struct buffer *out) {
    if (news & NEWS_PROGRESS)
        write_progress(&race->common, out);
    if (news & NEWS_FINISHED)
        write_finished(race, out);
    if (news & NEWS_FROZEN)
        write_seat_set(race, "frozen", race->frozen, out);
    if (news & NEWS_GONE)
        write_seat_set(race, "gone", race->gone, out);
    if (news & (NEWS_STATUS | NEWS_FINISHED))
        json_write_int(out, "ends_in_ms",
                       mode_state_is_over(&race->common) ? 0 : ms_until(race->ends_at, now));
    if (news & NEWS_STATUS)
        write_boards(&race->common, out);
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
    mode_state_write_status(&race->common, now, out);
    if (!mode_state_is_over(&race->common))
        json_write_int(out, "starts_in_ms", 0);
}

static void emit_to_replay(const struct race *race, int news, match_ms now,
                           struct game_events *events) {
    const struct mode_state *common = &race->common;
    struct buffer *out = game_emit(events, AUDIENCE_OF(VIEWER_REPLAY));
    json_write_array(out, "cells");
    for (int seat = 0; seat < common->seats; seat++)
        if (player_board_has_changes(&common->boards[seat]))
            player_board_write_changes(&common->boards[seat], seat * common->field.height, out);
    json_end_array(out);
    write_diff_news(race, news, now, out);
}

static void emit_to_seat(const struct race *race, int seat, int news, match_ms now,
                         struct game_events *events) {
    struct buffer *out = game_emit(events, AUDIENCE_OF(seat));
    mode_state_write_cells(&race->common.boards[seat], out);
    write_diff_news(race, news, now, out);
    if (news & NEWS_FROZEN)
        write_own_freeze(race, seat, now, out);
}

/* A seat whose board or freeze changed gets a diff of its own; the others share one with only the
 * public fields. */
static void emit(struct race *race, int news, audience thawed, match_ms now,
                 struct game_events *events) {
    struct mode_state *common = &race->common;
    if (game_is_heard(events, AUDIENCE_OF(VIEWER_REPLAY)))
        emit_to_replay(race, news, now, events);
    audience others = AUDIENCE_ALL & ~AUDIENCE_OF(VIEWER_REPLAY);
    for (int seat = 0; seat < common->seats; seat++) {
        struct player_board *board = &common->boards[seat];
        if (!player_board_has_changes(board) && !(thawed & AUDIENCE_OF(seat)))
            continue;
        others &= ~AUDIENCE_OF(seat);
        if (game_is_heard(events, AUDIENCE_OF(seat)))
            emit_to_seat(race, seat, news, now, events);
        player_board_forget_changes(board);
    }
    if (news && game_is_heard(events, others)) {
        struct buffer *out = game_emit(events, others);
        mode_state_write_cells(NULL, out);
        write_diff_news(race, news, now, out);
    }
}

/* Ends the race if its time is up or nobody is left in it, and tells of the step. */
static void conclude_step(struct race *race, int news, audience thawed, match_ms now,
                          struct game_events *events) {
    struct mode_state *common = &race->common;
    if (!still_racing(race) || now >= race->ends_at) {
        mode_state_set_status(common, STATUS_OVER, now);
        player_board_reveal(common->boards, common->seats);
        news |= NEWS_STATUS | (race->frozen ? NEWS_FROZEN : 0);
        thawed |= race->frozen;
        race->frozen = 0;
    }
    emit(race, news, thawed, now, events);
}

static int check_finish(struct race *race, int seat, match_ms now) {
    if (!player_board_is_cleared(&race->common.boards[seat], race->common.options.flags_win))
        return 0;
    match_ms time_ms = mode_state_elapsed_ms(&race->common, now);
    match_ms limit = now + (time_ms > LEAST_STRAGGLER_MS ? time_ms : LEAST_STRAGGLER_MS);
    if (limit < race->ends_at)
        race->ends_at = limit;
    race->racers[seat].time_ms = time_ms;
    race->finished |= AUDIENCE_OF(seat);
    return NEWS_FINISHED;
}

static bool check_may_move(const struct race *race, int seat, struct refusal *why) {
    if (race->common.status != STATUS_PLAYING)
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
    struct mode_state *common = &race->common;
    int seat = input->seat, cell;
    if (input->move->type > MINES_FLAG)
        return mode_state_refuse_move(common, why);
    if (!mode_state_read_cell(common, input->move, &cell, why) || !check_may_move(race, seat, why))
        return false;
    struct player_board *board = &common->boards[seat];
    int opened_before = board->opened, hits_before = board->hits, flags_before = board->flags;
    race->racers[seat].clicks++;
    mode_state_play(board, input->move, cell);
    if (!player_board_has_changes(board))
        return true;
    race->racers[seat].flags += board->flags > flags_before;
    int news = board->opened > opened_before ? NEWS_PROGRESS : 0;
    news |= check_finish(race, seat, input->at);
    if (board->hits > hits_before && !(news & NEWS_FINISHED)) {
        race->frozen |= AUDIENCE_OF(seat);
        race->racers[seat].thaws_at = input->at + FREEZE_MS;
        news |= NEWS_FROZEN;
    }
    conclude_step(race, news, 0, input->at, events);
    return true;
}

static bool race_apply(struct mode_state *common, const struct game_input *input,
                       struct game_events *out, struct refusal *why) {
    struct race *race = (struct race *)common;
    if (input->kind == INPUT_DEAL) {
        if (!mode_state_take_board(common, input->body, why))
            return false;
        start_countdown(race, input->at);
        return true;
    }
    if (!common->laid || input->kind == INPUT_JOIN || input->kind == INPUT_OPTIONS)
        return mode_state_refuse_input(why);
    if (input->kind == INPUT_MOVE)
        return apply_move(race, input, out, why);
    if (input->kind == INPUT_LEAVE && !(race->gone & AUDIENCE_OF(input->seat))) {
        race->gone |= AUDIENCE_OF(input->seat);
        conclude_step(race, NEWS_GONE, 0, input->at, out);
    }
    return true;
}

static struct game_wait race_waiting(const struct mode_state *common) {
    const struct race *race = (const struct race *)common;
    if (common->status == STATUS_COUNTDOWN)
        return (struct game_wait){.wake_at = race->starts_at};
    if (common->status != STATUS_PLAYING)
        return (struct game_wait){
            .wake_at = GAME_NEVER, .over = mode_state_is_over(common), .finished = race->finished};
    struct game_wait wait = {.wake_at = race->ends_at,
                             .to_move = still_racing(race) & ~race->frozen,
                             .finished = race->finished};
    for (int seat = 0; seat < common->seats; seat++)
        if ((race->frozen & AUDIENCE_OF(seat)) && race->racers[seat].thaws_at < wait.wake_at)
            wait.wake_at = race->racers[seat].thaws_at;
    return wait;
}

static int open_the_start(struct race *race, match_ms now) {
    struct mode_state *common = &race->common;
    mode_state_set_status(common, STATUS_PLAYING, now);
    if (common->start == NO_CELL)
        return NEWS_STATUS;
    int news = NEWS_STATUS | NEWS_PROGRESS;
    /* Nobody has moved yet, so one flood serves all. */
    player_board_click(common->boards, common->start);
    for (int seat = 0; seat < common->seats; seat++) {
        if (seat > 0)
            player_board_copy(&common->boards[seat], common->boards);
        news |= check_finish(race, seat, now);
    }
    return news;
}

static void race_wake(struct mode_state *common, struct game_events *out) {
    struct race *race = (struct race *)common;
    match_ms now = race_waiting(common).wake_at;
    int news = common->status == STATUS_COUNTDOWN ? open_the_start(race, now) : 0;
    audience thawed = 0;
    for (int seat = 0; seat < common->seats; seat++)
        if (race->racers[seat].thaws_at <= now)
            thawed |= race->frozen & AUDIENCE_OF(seat);
    race->frozen &= ~thawed;
    conclude_step(race, news | (thawed ? NEWS_FROZEN : 0), thawed, now, out);
}

static void race_view(const struct mode_state *common, int viewer, match_ms now,
                      struct buffer *out) {
    const struct race *race = (const struct race *)common;
    mode_state_write_start(common, out);
    if (viewer == VIEWER_REPLAY) {
        json_write_array(out, "board");
        for (int seat = 0; seat < common->seats; seat++)
            player_board_write_rows(&common->boards[seat], false, out);
        json_end_array(out);
        json_write_bool(out, "stacked", true);
    } else {
        bool seated = viewer < common->seats;
        mode_state_write_board(&common->boards[seated ? viewer : 0], !seated, out);
    }
    write_news(race, NEWS_ALL, now, out);
    write_own_freeze(race, viewer, now, out);
    if (common->status == STATUS_COUNTDOWN)
        json_write_int(out, "starts_in_ms", ms_until(race->starts_at, now));
}

static void race_progress(const struct mode_state *common, struct game_progress *out) {
    const struct race *race = (const struct race *)common;
    for (int seat = 0; seat < common->seats; seat++) {
        bool finished = race->finished & AUDIENCE_OF(seat);
        out->seat[seat].bar =
            finished ? PROGRESS_FULL : mode_state_share_opened(&common->boards[seat]);
        out->seat[seat].out = !finished && (race->gone & AUDIENCE_OF(seat));
        out->seat[seat].lead =
            finished ? INT64_MAX - race->racers[seat].time_ms : common->boards[seat].opened;
        out->seat[seat].played_out = finished;
    }
}

/* Those who finished come first, by time; the rest share the next rank. */
static int rank_of(const struct race *race, int seat) {
    bool finished = race->finished & AUDIENCE_OF(seat);
    int rank = 1;
    for (int rival = 0; rival < race->common.seats; rival++)
        if (race->finished & AUDIENCE_OF(rival))
            rank += !finished || race->racers[rival].time_ms < race->racers[seat].time_ms;
    return rank;
}

static void race_result(const struct mode_state *common, struct game_result *result) {
    const struct race *race = (const struct race *)common;
    struct bbbv bbbv;
    bbbv_init(&bbbv, &common->field);
    for (int seat = 0; seat < common->seats; seat++) {
        const struct player_board *board = &common->boards[seat];
        bool finished = race->finished & AUDIENCE_OF(seat);
        match_ms time_ms = finished ? race->racers[seat].time_ms : common->elapsed_before;
        json_t *details = mode_state_details(time_ms, bbbv.total, race->racers[seat].clicks);
        json_object_update_new(details, json_pack("{sisisisisb}", "bbbv_done",
                                                  bbbv_done(&bbbv, board->shown), "cleared",
                                                  board->opened, "mines_hit", board->hits, "flags",
                                                  race->racers[seat].flags, "finished", finished));
        int rank = rank_of(race, seat);
        result->seat[seat] =
            (struct seat_result){true, finished && rank == 1, rank, time_ms, details};
    }
    result->summary = mode_state_summary(common, bbbv.total, NO_CELL, 0);
    bbbv_free(&bbbv);
}

static struct deal_request race_deal_request(const struct mode_state *common,
                                             const struct game_input *input) {
    if (input || common->laid)
        return (struct deal_request){0};
    return mode_state_request_board(common, mode_state_centre(common), LEAST_BBBV);
}

const struct mode_rules mines_race_rules = {
    .size = sizeof(struct race),
    .init = race_init,
    .apply = race_apply,
    .wake = race_wake,
    .waiting = race_waiting,
    .view = race_view,
    .progress = race_progress,
    .result = race_result,
    .deal_request = race_deal_request,
};
