#include "match/replay.h"

#include "base/json_write.h"
#include "match/playback.h"

#include <inttypes.h>

enum { UNITS_A_FRAME = 10, BYTES_COPIED_A_UNIT = 16 };

static bool check_sound(const struct playback *playback, struct refusal *why) {
    if (playback->status == PLAYBACK_DAMAGED)
        return refuse(why, "damaged_replay", NULL, "this match's replay is damaged");
    if (playback->status == PLAYBACK_TOO_LONG)
        return refuse(why, "replay_too_long", NULL, "this match is too long to replay");
    return true;
}

/* A deal emits nothing, so one made before the start must be in the first view. */
static void skip_opening_deal(struct playback *playback, struct budget *budget) {
    const struct game_input *input = &playback->row.input;
    if (playback->status == PLAYBACK_RUNNING && input->kind == INPUT_DEAL && input->at == 0)
        playback_advance(playback, budget);
}

/* Writes nothing if the last step told the viewer nothing. */
static void write_frame(const struct playback *playback, int viewer, struct buffer *out) {
    const struct game_events *events = &playback->step.events;
    for (int i = 0; i < events->count; i++) {
        if (!(events->list[i].to & AUDIENCE_OF(viewer)))
            continue;
        json_write_object(out, NULL);
        json_write_int(out, "at", playback->match->reached);
        json_write_int(out, "step", playback->moves);
        if (playback->by >= 0)
            json_write_int(out, "by", playback->by);
        game_events_write(events, i, out);
        json_end_object(out);
    }
}

/* Each frame is measured first, or the one that passes the limit would double `out`. */
static void write_frames(struct playback *playback, int viewer, struct budget *budget,
                         struct buffer *out) {
    struct buffer frame = {0};
    json_write_array(out, "frames");
    while (playback_advance(playback, budget)) {
        frame.length = 0;
        write_frame(playback, viewer, &frame);
        if (frame.length == 0)
            continue;
        if (out->length + frame.length >= REPLAY_MAX_BYTES) {
            playback->status = PLAYBACK_TOO_LONG;
            break;
        }
        json_write_raw(out, NULL, frame.data, frame.length);
        budget_spend(budget, UNITS_A_FRAME + (int64_t)(frame.length / BYTES_COPIED_A_UNIT));
    }
    buffer_free(&frame);
    if (playback->status == PLAYBACK_ENDED) {
        json_end_array(out);
        json_write_int(out, "duration_ms", playback->match->reached);
    }
}

bool replay_write(const struct registry *games, const char *journal, size_t length, int viewer,
                  struct budget *budget, struct buffer *out, struct refusal *why) {
    struct playback playback;
    playback_open(games, &playback, journal, length);
    playback.step.events.unheard = AUDIENCE_ALL & ~AUDIENCE_OF(viewer);
    bool seated_first = playback.match && (playback.match->seated & AUDIENCE_OF(viewer));
    if (viewer < GAME_MAX_SEATS && !seated_first && !journal_has_join(journal, length, viewer)) {
        playback_close(&playback);
        return refuse(why, "bad_field", "seat", "nobody had seat %d in this match", viewer);
    }
    if (playback.match) {
        skip_opening_deal(&playback, budget);
        match_write_view(playback.match, viewer, 0, "state", out);
        write_frames(&playback, viewer, budget, out);
    }
    bool sound = check_sound(&playback, why);
    playback_close(&playback);
    return sound;
}

/* What a seat saw after `step` moves, and what it did next. */
struct position {
    int64_t step;
    struct buffer view;
    bool has_next;
    struct move next;
};

static void keep_view(const struct playback *playback, int seat, struct position *position) {
    match_write_view(playback->match, seat, playback->match->reached, NULL, &position->view);
}

/* Plays to the end. With no move after `step`, the position is the last, as its mover saw it. A
 * pause, in which nobody is to move, hides a position that does not change: its view is taken
 * afterwards. */
static void find_position(struct playback *playback, int64_t step, struct budget *budget,
                          struct position *position) {
    int seat = 0;
    do {
        const struct game_input *next = playback_next_move(playback);
        if (!next)
            continue;
        seat = next->seat;
        if (step < 0 ? playback_is_at_last_move(playback) : playback->moves == step)
            *position =
                (struct position){.step = playback->moves, .has_next = true, .next = *next->move};
        if (position->has_next && position->view.length == 0 && playback->match->wait.to_move)
            keep_view(playback, seat, position);
    } while (playback_advance(playback, budget));
    if (playback->status != PLAYBACK_ENDED || position->view.length > 0)
        return;
    if (!position->has_next)
        position->step = playback->moves;
    keep_view(playback, seat, position);
}

static json_t *review_position(const struct playback *playback, const struct position *position,
                               struct budget *budget, struct refusal *why) {
    const struct game *game = playback->match->game;
    json_t *review = NULL;
    if (game->review) {
        json_t *view = game_read_view(game, &position->view, budget);
        review = game->review(view, position->has_next ? &position->next : NULL, budget);
        json_decref(view);
    }
    if (!review) {
        refuse(why, "no_review", NULL, "there is no review of this position");
        return NULL;
    }
    json_object_set_new(review, "step", json_integer(position->step));
    json_object_set_new(review, "steps", json_integer(playback->moves));
    return review;
}

static bool check_step(int64_t step, int64_t moves, struct refusal *why) {
    return step <= moves || refuse_past(why, moves, "out_of_range", "step",
                                        "\"step\" must be from 0 to %" PRId64, moves);
}

json_t *replay_review(const struct registry *games, const char *journal, size_t length,
                      int64_t step, struct budget *budget, struct refusal *why) {
    struct playback playback;
    struct position position = {0};
    playback_open(games, &playback, journal, length);
    playback.step.events.unheard = AUDIENCE_ALL;
    find_position(&playback, step, budget, &position);
    json_t *review = check_sound(&playback, why) && check_step(step, playback.moves, why)
                         ? review_position(&playback, &position, budget, why)
                         : NULL;
    buffer_free(&position.view);
    playback_close(&playback);
    return review;
}
