#include "match/replay.h"

#include "base/json_write.h"
#include "match/playback.h"

#include <inttypes.h>

enum { REPLAY_MAX_BYTES = 16 << 20 };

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

static bool ever_seated(const char *journal, size_t length, int seat, struct budget *budget) {
    struct playback playback;
    playback_open(&playback, journal, length);
    bool seated;
    do
        seated = playback.match && (playback.match->seated & AUDIENCE_OF(seat));
    while (!seated && playback_advance(&playback, budget));
    playback_close(&playback);
    return seated;
}

bool replay_write(const char *journal, size_t length, int viewer, struct budget *budget,
                  struct buffer *out, struct refusal *why) {
    if (viewer < GAME_MAX_SEATS && !ever_seated(journal, length, viewer, budget))
        return refuse(why, "bad_field", "seat", "nobody had seat %d in this match", viewer);
    struct playback playback;
    playback_open(&playback, journal, length);
    if (playback.match) {
        skip_opening_deal(&playback, budget);
        match_write_view(playback.match, viewer, 0, "state", out);
        json_write_array(out, "frames");
        while (playback_advance(&playback, budget)) {
            write_frame(&playback, viewer, out);
            if (out->length > REPLAY_MAX_BYTES)
                playback.status = PLAYBACK_TOO_LONG;
        }
        json_end_array(out);
        json_write_int(out, "duration_ms", playback.match->reached);
    }
    bool sound = check_sound(&playback, why);
    playback_close(&playback);
    return sound;
}

struct move_count {
    int64_t moves;
    int last_seat;
};

static bool count_moves(const char *journal, size_t length, struct budget *budget,
                        struct move_count *count, struct refusal *why) {
    struct playback playback;
    playback_open(&playback, journal, length);
    while (playback_advance(&playback, budget))
        if (playback.by >= 0)
            *count = (struct move_count){playback.moves, playback.by};
    bool sound = check_sound(&playback, why);
    playback_close(&playback);
    return sound;
}

static json_t *review_position(const struct playback *playback, int last_seat,
                               struct budget *budget, struct refusal *why) {
    const struct match *match = playback->match;
    const struct game_input *next = playback_next_move(playback);
    json_t *review = NULL;
    if (match->game->review) {
        struct buffer text = {0};
        match_write_view(match, next ? next->seat : last_seat, match->reached, NULL, &text);
        json_t *view = json_loadb(text.data, text.length, 0, NULL);
        review = match->game->review(view, next ? next->move : NULL, budget);
        json_decref(view);
        buffer_free(&text);
    }
    if (!review)
        refuse(why, "no_review", NULL, "there is no review of this position");
    return review;
}

json_t *replay_review(const char *journal, size_t length, int64_t step, struct budget *budget,
                      struct refusal *why) {
    struct move_count count = {0};
    if (!count_moves(journal, length, budget, &count, why))
        return NULL;
    if (step > count.moves) {
        refuse_past(why, count.moves, "out_of_range", "step", "\"step\" must be from 0 to %" PRId64,
                    count.moves);
        return NULL;
    }
    if (step < 0)
        step = count.moves > 0 ? count.moves - 1 : 0;
    struct playback playback;
    playback_open(&playback, journal, length);
    while (!(playback.moves == step && playback_next_move(&playback)) &&
           playback_advance(&playback, budget))
        continue;
    json_t *review = check_sound(&playback, why)
                         ? review_position(&playback, count.last_seat, budget, why)
                         : NULL;
    playback_close(&playback);
    if (review) {
        json_object_set_new(review, "step", json_integer(step));
        json_object_set_new(review, "steps", json_integer(count.moves));
    }
    return review;
}
