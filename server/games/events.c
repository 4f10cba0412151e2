#include "games/events.h"

#include "base/json_write.h"

#include <assert.h>

struct buffer *game_emit(struct game_events *events, audience to) {
    assert(events->count < VIEWER_COUNT);
    /* The brace tells the writer that the first field takes no comma; it is never sent. */
    buffer_append_char(&events->text, '{');
    events->list[events->count].to = to;
    events->list[events->count++].start = events->text.length;
    return &events->text;
}

void game_events_write(const struct game_events *events, int index, struct buffer *out) {
    size_t start = events->list[index].start;
    size_t end =
        index + 1 < events->count ? events->list[index + 1].start - 1 : events->text.length;
    if (end > start)
        json_write_raw(out, NULL, events->text.data + start, end - start);
}

void game_events_clear(struct game_events *events) {
    events->count = events->work = 0;
    events->text.length = 0;
}

void game_events_free(struct game_events *events) {
    buffer_free(&events->text);
    events->count = 0;
}
