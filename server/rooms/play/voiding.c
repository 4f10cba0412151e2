#include "rooms/play/voiding.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"

/* By game, so that one that fails at every start does not hide another's fault. */
static const struct rate_rule LOG_LINES_A_GAME = {.burst = 20, .interval_ms = 10000};

static void tell_host(const struct play *play) {
    struct hub *hub = play->hub;
    const char *id = play->match->game->id;
    json_object_set_new(hub->void_matches, id,
                        json_integer(json_int_at(hub->void_matches, id) + 1));
    if (hub->settings.shows_faults ||
        rate_take(rate_table_bucket(hub->rates, id), LOG_LINES_A_GAME, 1, hub->now_ms))
        log_error("match %s of %s is void: %s", play->match_id, id, play->match->fault);
}

/* Also those who are owed a snapshot, since that will not show the match. A fault's text may quote
 * what players must not know. */
static void tell_listeners(const struct play *play) {
    struct outbox *outbox = &play->hub->outbox;
    struct refusal why;
    match_refuse_void(&why);
    struct buffer *out = outbox_begin(outbox, "void");
    json_write_text(out, "match", play->match_id);
    refusal_write(&why, out);
    if (play->hub->settings.shows_faults)
        json_write_text(out, "fault", play->match->fault);
    outbox_end(outbox);
    FOR_EACH_LISTENER(listener, play->channel)
        outbox_to(outbox, listener->socket);
}

void voiding_finish(struct play *play) {
    scheduler_cancel(&play->hub->scheduler, &play->wake);
    tell_host(play);
    tell_listeners(play);
    play->ended = true;
    channel_mark(play->channel, CHANGE_STATE | CHANGE_UNSAVED);
}
