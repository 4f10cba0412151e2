/* Sends to many sockets at once, and never waits. With io_uring that is one system call, which
 * saves a tenth of a busy server's CPU; where the kernel or a container withholds it, one each.
 */
#ifndef NET_SENDER_H
#define NET_SENDER_H

#include <stdbool.h>
#include <stddef.h>

enum { SENDER_MAX_PARCELS = 256 };

struct parcel {
    int descriptor; /* Of a socket that does not block. */
    const char *bytes;
    size_t length;
    size_t taken; /* The outcome: 0 if the socket is full or broken. */
};

struct sender;

/* For the calling thread alone. */
struct sender *sender_create(bool try_io_uring);
void sender_destroy(struct sender *sender);

bool sender_uses_io_uring(const struct sender *sender);
void sender_send(struct sender *sender, struct parcel *parcels, size_t count);

#endif
