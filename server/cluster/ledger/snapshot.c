#include "cluster/ledger/snapshot.h"

#include "base/json_read.h"
#include "store/replica.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MANIFEST_SUBJECT SNAPSHOT_SUBJECTS "manifest"

char *snapshot_path(const char *folder) {
    struct buffer path = {0};
    buffer_printf(&path, "%s/snapshot.part", folder);
    buffer_text(&path);
    return path.data;
}

bool snapshot_find(struct nats_connection *connection, struct snapshot_manifest *manifest,
                   struct refusal *why) {
    *manifest = (struct snapshot_manifest){0};
    natsMsg *message = NULL;
    natsStatus status = js_GetLastMsg(&message, connection->jetstream, SNAPSHOT_STREAM,
                                      MANIFEST_SUBJECT, NULL, NULL);
    if (status != NATS_OK)
        return status == NATS_NOT_FOUND ||
               nats_connection_refuse("look for a snapshot", status, why);
    json_t *stored =
        json_loadb(natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message), 0, NULL);
    manifest->position = (uint64_t)json_int_at(stored, "position");
    manifest->first_chunk = (uint64_t)json_int_at(stored, "first_chunk");
    manifest->chunks = (uint64_t)json_int_at(stored, "chunks");
    manifest->taken_at_s = json_int_at(stored, "taken_at_s");
    text_copy(manifest->id, sizeof manifest->id, json_text_at(stored, "id"));
    json_decref(stored);
    natsMsg_Destroy(message);
    return true;
}

static const char *chunk_subject(const struct snapshot_manifest *manifest, char out[SUBJECT_SIZE]) {
    snprintf(out, SUBJECT_SIZE, SNAPSHOT_SUBJECTS "%s", manifest->id);
    return out;
}

/* Each chunk is stored only directly after the last, so of two nodes that upload at once, one
 * stops. */
static natsStatus publish_next(struct nats_connection *connection, const char *subject,
                               const struct buffer *data, uint64_t *last) {
    jsPubAck *acknowledgement = NULL;
    natsStatus status =
        js_Publish(&acknowledgement, connection->jetstream, subject, data->data, (int)data->length,
                   &(jsPubOptions){.ExpectLastSeq = *last}, NULL);
    if (status == NATS_OK)
        *last = acknowledgement->Sequence;
    jsPubAck_Destroy(acknowledgement);
    return status;
}

static natsStatus purge_before(struct nats_connection *connection, const char *stream,
                               uint64_t sequence) {
    /* To JetStream, "before 1" would mean all. */
    return sequence <= 1 ? NATS_OK
                         : js_PurgeStream(connection->jetstream, stream,
                                          &(jsOptions){.Stream.Purge.Sequence = sequence}, NULL);
}

static natsStatus upload_file(struct nats_connection *connection, FILE *file,
                              const atomic_bool *stopping, struct snapshot_manifest *manifest) {
    char subject[SUBJECT_SIZE];
    struct buffer data = {0};
    uint64_t last = 0;
    natsStatus status = NATS_OK;
    buffer_reserve(&data, PAYLOAD_BYTES);
    while (status == NATS_OK && (data.length = fread(data.data, 1, PAYLOAD_BYTES, file)) > 0) {
        status = stopping && *stopping
                     ? NATS_ILLEGAL_STATE
                     : publish_next(connection, chunk_subject(manifest, subject), &data, &last);
        if (manifest->chunks++ == 0)
            manifest->first_chunk = last;
    }
    data.length = 0;
    buffer_printf(&data,
                  "{\"id\":\"%s\",\"position\":%" PRIu64 ",\"first_chunk\":%" PRIu64
                  ",\"chunks\":%" PRIu64 ",\"taken_at_s\":%" PRId64 "}",
                  manifest->id, manifest->position, manifest->first_chunk, manifest->chunks,
                  manifest->taken_at_s);
    if (status == NATS_OK)
        status =
            ferror(file) ? NATS_IO_ERROR : publish_next(connection, MANIFEST_SUBJECT, &data, &last);
    buffer_free(&data);
    return status == NATS_OK ? purge_before(connection, SNAPSHOT_STREAM, manifest->first_chunk)
                             : status;
}

static bool refuse_file(const char *path, struct refusal *why) {
    return refuse(why, "cannot_write", NULL, "cannot use %s: %s", path, strerror(errno));
}

bool snapshot_upload(struct nats_connection *connection, const char *folder,
                     const atomic_bool *stopping, struct snapshot_manifest *manifest,
                     struct refusal *why) {
    *manifest = (struct snapshot_manifest){.taken_at_s = time(NULL)};
    uint8_t random[ID_SIZE / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(manifest->id, sizeof manifest->id, random, sizeof random);
    char *path = snapshot_path(folder);
    bool uploaded = replica_copy(folder, path, &manifest->position, why);
    FILE *file = uploaded ? fopen(path, "rb") : NULL;
    if (file) {
        natsStatus status = upload_file(connection, file, stopping, manifest);
        uploaded = status == NATS_OK || nats_connection_refuse("store a snapshot", status, why);
        fclose(file);
    } else if (uploaded) {
        uploaded = refuse_file(path, why);
    }
    unlink(path);
    free(path);
    return uploaded;
}

bool snapshot_download(struct nats_connection *connection, const struct snapshot_manifest *manifest,
                       const char *path, struct refusal *why) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return refuse_file(path, why);
    natsStatus status = NATS_OK;
    for (uint64_t chunk = 0; chunk < manifest->chunks && status == NATS_OK; chunk++) {
        natsMsg *message = NULL;
        status = js_GetMsg(&message, connection->jetstream, SNAPSHOT_STREAM,
                           manifest->first_chunk + chunk, NULL, NULL);
        if (status == NATS_OK)
            fwrite(natsMsg_GetData(message), 1, (size_t)natsMsg_GetDataLength(message), file);
        natsMsg_Destroy(message);
    }
    bool written = !ferror(file);
    if (fclose(file) != 0 || !written)
        return refuse_file(path, why);
    return status == NATS_OK || nats_connection_refuse("fetch the snapshot", status, why);
}

bool snapshot_cut_ledger(struct nats_connection *connection, uint64_t position,
                         struct refusal *why) {
    natsStatus status = purge_before(connection, LEDGER_STREAM, position);
    return status == NATS_OK || nats_connection_refuse("cut the ledger", status, why);
}
