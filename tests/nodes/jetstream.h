/* JetStream in memory, as far as a node uses it, with the race of nats-server 2.9: a write is
 * checked when it arrives, and stored a little later. */
#ifndef TESTS_NODES_JETSTREAM_H
#define TESTS_NODES_JETSTREAM_H

#include "base/buffer.h"
#include "cluster/nats/names.h"
#include "cluster/nats/transport.h"

enum { JETSTREAM_MAX_STREAMS = 64 };

/* A message that owns its parts. */
struct parcel_of_nats {
    struct parcel_of_nats *next;
    char subject[SUBJECT_SIZE], reply[2 * SUBJECT_SIZE];
    char header[SUBJECT_SIZE], header_value[RECORD_ID_SIZE], stream[RECORD_ID_SIZE];
    bool rolls_up;
    uint64_t sequence;
    int64_t due_ms;
    size_t length;
    char data[];
};

struct parcel_of_nats *parcel_copy(const struct nats_message *message);
void parcels_free(struct parcel_of_nats **list);

struct fake_stream {
    char name[RECORD_ID_SIZE], subjects[SUBJECT_SIZE]; /* The second is a prefix. */
    struct parcel_of_nats **records;                   /* By sequence, from 1; NULL if deleted. */
    uint64_t last;
    struct parcel_of_nats *proposed;
    int trims;
};

struct jetstream {
    struct fake_stream streams[JETSTREAM_MAX_STREAMS];
    struct fake_consumer {
        uint64_t next, count;
    } * consumers;
    size_t consumer_count;
    bool refuses_new_streams;
    /* Takes a message for the process whose inbox `to` is, or for all if that is NULL. */
    void (*send)(void *context, const char *to, const struct nats_message *message);
    void *context;
};

void jetstream_open(struct jetstream *jetstream);
void jetstream_close(struct jetstream *jetstream);
/* Takes the parcel. */
void jetstream_take(struct jetstream *jetstream, struct parcel_of_nats *parcel);
/* Stores the writes that have arrived. */
void jetstream_apply(struct jetstream *jetstream);

struct fake_stream *jetstream_find(struct jetstream *jetstream, const char *name);
/* Of the records that are left, those whose subject is not `except`. */
int jetstream_count_records(const struct fake_stream *stream, const char *except);
void jetstream_lose_last(struct fake_stream *stream, uint64_t count);
void jetstream_delete(struct fake_stream *stream);
/* Deletes the records of one subject, as their age would. */
void jetstream_expire(struct fake_stream *stream, const char *subject);

#endif
