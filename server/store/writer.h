/* The one thread that writes. All that is handed to it during a commit goes into the next. */
#ifndef STORE_WRITER_H
#define STORE_WRITER_H

#include "store/requests.h"

/* A zeroed struct is empty. */
struct write_batch {
    struct buffer entries; /* In the format of log_entry.h. */
    struct request_list requests;
    uint64_t count; /* Of appends and requests. */
};

void write_batch_free(struct write_batch *batch);

struct writer;

/* `context` and `mailbox` outlive the writer. NULL when refused. */
struct writer *writer_start(const struct operation_context *context, const char *path,
                            struct mailbox *mailbox, struct refusal *why);
/* Empties `batch`. */
void writer_submit(struct writer *writer, struct write_batch *batch);
/* Blocks until all that was submitted is committed, or is false. */
bool writer_wait(struct writer *writer, int timeout_ms);
/* Gives what is left one try. */
void writer_stop(struct writer *writer);

#endif
