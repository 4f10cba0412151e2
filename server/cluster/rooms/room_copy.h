/* A room in play as the cluster stores it, and the changes that build it up. Its owner and whoever
 * takes it over apply the same changes.
 */
#ifndef CLUSTER_ROOM_COPY_H
#define CLUSTER_ROOM_COPY_H

#include "base/buffer.h"
#include "base/player.h"

/* A zeroed struct is a room that was never saved. */
struct room_copy {
    struct buffer state, journal;
    char match[ID_SIZE];
    struct buffer result; /* Of that match, as JSON, until the ledger is known to have it. */
    bool in_ledger;       /* The ledger may hold an older copy of the room. */
    bool is_deleted;
};

/* These numbers are stored, so add new ones at the end. */
enum change_kind {
    CHANGE_OF_ROWS,  /* Whole lines, added to the journal. */
    CHANGE_OF_MATCH, /* Its id, or nothing: starts the journal afresh. */
    CHANGE_OF_STATE,
    CHANGE_OF_RESULT,
    CHANGE_RESULT_FILED, /* The id of the match. */
    CHANGE_IN_LEDGER,
    CHANGE_DELETED,
    /* These concern a log's copy of the room as a whole; see log_format.h. */
    CHANGE_DRAFT_BEGUN,
    CHANGE_DRAFT_DONE,
    CHANGE_FORGOTTEN,
    CHANGE_KIND_COUNT
};

struct room_change {
    enum change_kind kind;
    const char *data;
    size_t length;
};

static inline struct room_change change_with_text(enum change_kind kind, const char *text) {
    return (struct room_change){kind, text, strlen(text)};
}

/* False if it was deleted, or never saved. */
static inline bool room_copy_has_room(const struct room_copy *copy) {
    return copy->state.length && !copy->is_deleted;
}

void room_copy_apply(struct room_copy *copy, struct room_change change);
void room_copy_assign(struct room_copy *copy, const struct room_copy *original);
/* Leaves it zeroed. */
void room_copy_free(struct room_copy *copy);

#endif
