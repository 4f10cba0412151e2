#include "net/sender.h"

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

enum { FULL, BROKEN, TOO_LONG, FIRST_PLAIN, LONG_BYTES = 8 << 20, TEXT_BYTES = 32 };

struct sockets {
    struct parcel parcels[SENDER_MAX_PARCELS];
    int peers[SENDER_MAX_PARCELS];
    char texts[SENDER_MAX_PARCELS][TEXT_BYTES];
};

static void open_sockets(struct sockets *sockets) {
    static const char long_text[LONG_BYTES];
    for (int i = 0; i < SENDER_MAX_PARCELS; i++) {
        int pair[2];
        assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
        fcntl(pair[0], F_SETFL, O_NONBLOCK);
        int length = snprintf(sockets->texts[i], TEXT_BYTES, "parcel %d", i);
        sockets->parcels[i] = (struct parcel){pair[0], sockets->texts[i], (size_t)length, 1};
        sockets->peers[i] = pair[1];
    }
    while (send(sockets->parcels[FULL].descriptor, long_text, TEXT_BYTES, 0) > 0)
        continue;
    shutdown(sockets->peers[BROKEN], SHUT_RDWR);
    sockets->parcels[TOO_LONG].bytes = long_text;
    sockets->parcels[TOO_LONG].length = LONG_BYTES;
}

static size_t drain(int peer) {
    char bytes[4096];
    size_t total = 0;
    for (ssize_t count; (count = recv(peer, bytes, sizeof bytes, MSG_DONTWAIT)) > 0;)
        total += (size_t)count;
    return total;
}

static void assert_sends_each_once(struct sender *sender) {
    struct sockets sockets;
    open_sockets(&sockets);
    sender_send(sender, sockets.parcels, SENDER_MAX_PARCELS);

    assert_int_equal(sockets.parcels[FULL].taken, 0);
    assert_int_equal(drain(sockets.peers[FULL]) % TEXT_BYTES, 0);
    assert_int_equal(sockets.parcels[BROKEN].taken, 0);
    assert_in_range(sockets.parcels[TOO_LONG].taken, 1, LONG_BYTES - 1);
    assert_int_equal(drain(sockets.peers[TOO_LONG]), sockets.parcels[TOO_LONG].taken);
    for (int i = FIRST_PLAIN; i < SENDER_MAX_PARCELS; i++) {
        char text[TEXT_BYTES] = "";
        assert_int_equal(recv(sockets.peers[i], text, sizeof text - 1, MSG_DONTWAIT),
                         sockets.parcels[i].taken);
        assert_string_equal(text, sockets.texts[i]);
    }

    /* What was not taken must not go out later, now that there is room. */
    sender_send(sender, sockets.parcels + FIRST_PLAIN, 2);
    assert_int_equal(drain(sockets.peers[FULL]) + drain(sockets.peers[TOO_LONG]), 0);
    for (int i = 0; i < SENDER_MAX_PARCELS; i++) {
        close(sockets.parcels[i].descriptor);
        close(sockets.peers[i]);
    }
}

static struct sender *create_with_ring(void) {
    struct sender *sender = sender_create(true);
    if (!sender_uses_io_uring(sender)) {
        sender_destroy(sender);
        skip();
    }
    return sender;
}

static void sends_without_io_uring(void **state) {
    (void)state;
    struct sender *sender = sender_create(false);
    assert_false(sender_uses_io_uring(sender));
    assert_sends_each_once(sender);
    sender_destroy(sender);
}

static void sends_with_io_uring(void **state) {
    (void)state;
    struct sender *sender = create_with_ring();
    assert_sends_each_once(sender);
    assert_sends_each_once(sender);
    assert_true(sender_uses_io_uring(sender));
    sender_destroy(sender);
}

static void does_without_a_ring_that_is_refused(void **state) {
    (void)state;
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    struct sender *sender = sender_create(true);
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_false(sender_uses_io_uring(sender));
    assert_sends_each_once(sender);
    sender_destroy(sender);
}

static void does_without_a_ring_that_breaks(void **state) {
    (void)state;
    int ring = dup(STDERR_FILENO); /* The lowest free descriptor, which the ring will get. */
    close(ring);
    struct sender *sender = create_with_ring();
    dup2(STDERR_FILENO, ring);
    assert_sends_each_once(sender);
    assert_false(sender_uses_io_uring(sender));
    sender_destroy(sender);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {cmocka_unit_test(sends_without_io_uring),
                                       cmocka_unit_test(sends_with_io_uring),
                                       cmocka_unit_test(does_without_a_ring_that_is_refused),
                                       cmocka_unit_test(does_without_a_ring_that_breaks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
