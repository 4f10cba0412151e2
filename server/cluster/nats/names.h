/* What the cluster keeps in NATS, and under which names. */
#ifndef CLUSTER_NAMES_H
#define CLUSTER_NAMES_H

#include <stdio.h>

#define LEDGER_STREAM "NOLPAN_LEDGER"
#define LEDGER_SUBJECT "nolpan.ledger"
#define ROOMS_STREAM "NOLPAN_ROOMS"
#define ROOM_SUBJECTS "nolpan.room."
#define FENCE_SUBJECT ROOM_SUBJECTS "fence" /* Cannot be a room's code. */
#define LOG_STREAMS "NOLPAN_LOG_"           /* Both are followed by a node's id. */
#define LOG_SUBJECTS "nolpan.log."
#define SNAPSHOT_STREAM "NOLPAN_SNAPSHOT"
#define SNAPSHOT_SUBJECTS "nolpan.snapshot."
#define DIRECTORY_BUCKET "nolpan"
#define DIRECTORY_STREAM "KV_" DIRECTORY_BUCKET
#define DIRECTORY_SUBJECTS "$KV." DIRECTORY_BUCKET "."

/* Subjects outside JetStream. It republishes each stored record under the first; each process
 * listens under the second, followed by its own id. */
#define SEEN_SUBJECTS "nolpan.seen."
#define PROCESS_SUBJECTS "nolpan.to."

enum {
    SUBJECT_SIZE = 112,
    RECORD_ID_SIZE = 48,
    LOG_NAME_SIZE = sizeof LOG_STREAMS + 16,
    /* A node's id is its process's and then four characters for each fresh start within it. */
    PROCESS_ID_LENGTH = 12,
    /* NATS's default max_payload, and the least that will do; and that, less room for headers. */
    NATS_PAYLOAD_BYTES = 1 << 20,
    MESSAGE_LIMIT_BYTES = NATS_PAYLOAD_BYTES - 1024,
    /* What is gathered into one message, so that it holds up no other for long. */
    PAYLOAD_BYTES = 256 << 10,
    DIRECTORY_TTL_MS = 600000
};

static inline void names_write_log(const char *node, char stream[LOG_NAME_SIZE]) {
    snprintf(stream, LOG_NAME_SIZE, LOG_STREAMS "%s", node);
}

static inline void names_write_inbox(const char *node, char inbox[SUBJECT_SIZE]) {
    snprintf(inbox, SUBJECT_SIZE, PROCESS_SUBJECTS "%.*s.", PROCESS_ID_LENGTH, node);
}

#endif
