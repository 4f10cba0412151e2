/* A node's log, as bytes; and the rooms that its records add up to.
 *
 * A record is a version, flags and its number (1, 1 and 8 bytes), and then a piece of a commit.
 * Nearly every commit is one record. A commit is a run of entries, each a change's kind, a room's
 * code and a length (1, 6 and 4 bytes) before the change's data.
 *
 * A room is written whole as a draft, over as many commits as it takes, while its other changes go
 * on. Once done, the draft replaces the room, so all of that room before it may be trimmed.
 *
 * A fence, which anyone may append, ends the log: what follows was never confirmed.
 */
#ifndef CLUSTER_LOG_FORMAT_H
#define CLUSTER_LOG_FORMAT_H

#include "base/map.h"
#include "cluster/rooms/room_copy.h"

enum log_flag { LOG_BEGINS_COMMIT = 1, LOG_ENDS_COMMIT = 2, LOG_FENCE = 4 };

void log_write_head(struct buffer *record, unsigned flags, uint64_t number);
bool log_is_fence(const struct buffer *record);
void log_write_entry(struct buffer *commit, const char *code, struct room_change change,
                     bool to_draft);

struct logged_room {
    char code[8];
    struct room_copy copy, draft;
    /* Up to which of the log's breaks each has seen every change; 0 if there is none. */
    uint64_t copy_run, draft_run;
};

/* A zeroed struct has read nothing. */
struct log_contents {
    struct map rooms; /* By code. */
    uint64_t number, run;
    struct buffer commit;
    bool is_in_commit;
};

enum log_reading { LOG_GOES_ON, LOG_HAS_ENDED, LOG_IS_NEWER };

/* Takes the next record. They may begin anywhere, come twice, or lack some: a room then stays as it
 * was before the break, until its next draft. */
enum log_reading log_contents_take(struct log_contents *contents, const char *record,
                                   size_t length);
/* NULL if the log does not hold it. */
const struct room_copy *log_contents_find(const struct log_contents *contents, const char *code);
void log_contents_free(struct log_contents *contents);

#endif
