#include "cluster/rooms/room_copy.h"

static void replace(struct buffer *buffer, const char *data, size_t length) {
    buffer->length = 0;
    buffer_append(buffer, data, length);
}

void room_copy_apply(struct room_copy *copy, struct room_change change) {
    switch (change.kind) {
    case CHANGE_OF_ROWS:
        buffer_append(&copy->journal, change.data, change.length);
        break;
    case CHANGE_OF_MATCH:
        snprintf(copy->match, sizeof copy->match, "%.*s", (int)change.length, change.data);
        buffer_free(&copy->journal);
        buffer_free(&copy->result);
        break;
    case CHANGE_OF_STATE:
        replace(&copy->state, change.data, change.length);
        break;
    case CHANGE_OF_RESULT:
        replace(&copy->result, change.data, change.length);
        break;
    case CHANGE_RESULT_FILED:
        if (change.length == strlen(copy->match) &&
            memcmp(change.data, copy->match, change.length) == 0)
            buffer_free(&copy->result);
        break;
    case CHANGE_IN_LEDGER:
        copy->in_ledger = true;
        break;
    case CHANGE_DELETED:
        copy->is_deleted = true;
        break;
    default:
        break;
    }
}

void room_copy_assign(struct room_copy *copy, const struct room_copy *original) {
    replace(&copy->state, original->state.data, original->state.length);
    replace(&copy->journal, original->journal.data, original->journal.length);
    replace(&copy->result, original->result.data, original->result.length);
    memcpy(copy->match, original->match, sizeof copy->match);
    copy->in_ledger = original->in_ledger;
    copy->is_deleted = original->is_deleted;
}

void room_copy_free(struct room_copy *copy) {
    buffer_free(&copy->state);
    buffer_free(&copy->journal);
    buffer_free(&copy->result);
    *copy = (struct room_copy){0};
}
