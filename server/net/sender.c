#include "net/sender.h"

#include "base/alloc.h"
#include "base/log.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#ifdef __linux__
#include <liburing.h>
#endif

struct sender {
    bool has_ring;
#ifdef __linux__
    struct io_uring ring;
#endif
};

static size_t bytes_taken(ssize_t result) {
    return result > 0 ? (size_t)result : 0;
}

#ifdef __linux__

static void open_ring(struct sender *sender) {
    /* These need Linux 6.1, and so also keep out older kernels, which may queue a send. */
    unsigned flags =
        IORING_SETUP_SUBMIT_ALL | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;
    int result = io_uring_queue_init(SENDER_MAX_PARCELS, &sender->ring, flags);
    sender->has_ring = result == 0;
    if (!sender->has_ring)
        log_debug("sending without io_uring: %s", strerror(-result));
}

static void close_ring(struct sender *sender) {
    if (sender->has_ring)
        io_uring_queue_exit(&sender->ring);
    sender->has_ring = false;
}

/* With MSG_DONTWAIT a send has ended when the submission returns, so this never waits. */
static void collect_one(struct io_uring *ring) {
    struct io_uring_cqe *completion = NULL;
    while (io_uring_wait_cqe(ring, &completion) == -EINTR)
        continue;
    assert(completion);
    struct parcel *parcel = io_uring_cqe_get_data(completion);
    parcel->taken = bytes_taken(completion->res);
    io_uring_cqe_seen(ring, completion);
}

/* Returns how many of the first parcels it dealt with. */
static size_t send_by_ring(struct sender *sender, struct parcel *parcels, size_t count) {
    for (struct parcel *parcel = parcels; parcel < parcels + count; parcel++) {
        struct io_uring_sqe *request = io_uring_get_sqe(&sender->ring);
        io_uring_prep_send(request, parcel->descriptor, parcel->bytes, parcel->length,
                           MSG_DONTWAIT | MSG_NOSIGNAL);
        io_uring_sqe_set_data(request, parcel);
    }
    size_t submitted = bytes_taken(io_uring_submit(&sender->ring));
    for (size_t i = 0; i < submitted; i++)
        collect_one(&sender->ring);
    if (submitted < count) {
        /* The rest cannot be taken back, and would go out with the next submission. */
        log_warning("io_uring took %zu of %zu sends; going on without it", submitted, count);
        close_ring(sender);
    }
    return submitted;
}

#else

static void open_ring(struct sender *sender) {
    (void)sender;
}

static void close_ring(struct sender *sender) {
    (void)sender;
}

static size_t send_by_ring(struct sender *sender, struct parcel *parcels, size_t count) {
    (void)sender, (void)parcels, (void)count;
    return 0;
}

#endif

struct sender *sender_create(bool try_io_uring) {
    struct sender *sender = alloc_zeroed(1, sizeof *sender);
    if (try_io_uring)
        open_ring(sender);
    return sender;
}

void sender_destroy(struct sender *sender) {
    close_ring(sender);
    free(sender);
}

bool sender_uses_io_uring(const struct sender *sender) {
    return sender->has_ring;
}

void sender_send(struct sender *sender, struct parcel *parcels, size_t count) {
    assert(count <= SENDER_MAX_PARCELS);
    size_t done = sender->has_ring && count > 1 ? send_by_ring(sender, parcels, count) : 0;
    for (struct parcel *parcel = parcels + done; parcel < parcels + count; parcel++)
        parcel->taken = bytes_taken(send(parcel->descriptor, parcel->bytes, parcel->length, 0));
}
