/* A socket's messages that are not yet answered, as text: parsed, one can take 75 times the room.
 * A zeroed struct is empty.
 */
#ifndef ROOMS_INBOX_H
#define ROOMS_INBOX_H

#include "base/buffer.h"

struct inbox {
    struct buffer bytes; /* Each message after its length. */
    size_t first;
};

/* `text` is NULL for a cluster's request for a report. */
struct inbox_message {
    const char *text;
    size_t length;
};

static inline size_t inbox_size(const struct inbox *inbox) {
    return inbox->bytes.length - inbox->first;
}

void inbox_add(struct inbox *inbox, struct inbox_message message);
/* Neither is for an empty inbox. The text is valid until the inbox changes. */
struct inbox_message inbox_first(const struct inbox *inbox);
void inbox_drop_first(struct inbox *inbox);
void inbox_free(struct inbox *inbox);

#endif
