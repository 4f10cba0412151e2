/* What the cluster keeps in NATS, and under which names. */
#ifndef CLUSTER_NAMES_H
#define CLUSTER_NAMES_H

#define LEDGER_STREAM "NOLPAN_LEDGER"
#define LEDGER_SUBJECT "nolpan.ledger"
#define ROOMS_STREAM "NOLPAN_ROOMS"
#define ROOM_SUBJECTS "nolpan.room."
#define FENCE_SUBJECT ROOM_SUBJECTS "fence" /* Cannot be a room's code. */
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
    SUBJECT_SIZE = 96,
    RECORD_ID_SIZE = 48,
    /* A node's id is its process's and then four characters for each fresh start within it. */
    PROCESS_ID_LENGTH = 12,
    /* With what one more entry may add, this stays under NATS's default limit of 1 MB. */
    PAYLOAD_BYTES = 256 << 10,
    DIRECTORY_TTL_MS = 600000
};

#endif
