#include "bench/load/wire.h"

#include "bench/load/options.h"

#include <assert.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { TEXT = 1, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80 };
enum { SHORT_FRAME_MAX = 125, READ_BYTES = 65536 };

struct target target_open(const char *host, int port_number) {
    struct target target = {.epoll = epoll_create1(0)};
    char port[16];
    snprintf(port, sizeof port, "%d", port_number);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int error = getaddrinfo(host, port, &hints, &target.address);
    if (error)
        fail("cannot find %s, port %s: %s", host, port, gai_strerror(error));
    snprintf(target.authority, sizeof target.authority, strchr(host, ':') ? "[%s]:%s" : "%s:%s",
             host, port);
    return target;
}

void target_await(const struct target *target) {
    enum { TRIES = 60, PAUSE_US = 50000 };
    const struct addrinfo *address = target->address;
    for (int tries = 0; tries < TRIES; tries++) {
        int descriptor = socket(address->ai_family, SOCK_STREAM, 0);
        bool refused = descriptor >= 0 &&
                       connect(descriptor, address->ai_addr, address->ai_addrlen) != 0 &&
                       errno == ECONNREFUSED;
        if (descriptor >= 0)
            close(descriptor);
        if (!refused)
            return;
        usleep(PAUSE_US);
    }
}

static int connect_to(const struct target *target, int flags, uint32_t source) {
    const struct addrinfo *address = target->address;
    int descriptor = socket(address->ai_family, SOCK_STREAM | flags, 0), on = 1;
    if (descriptor < 0)
        fail("cannot open a socket: %s; raise `ulimit -n`", strerror(errno));
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(source)};
    if (source && bind(descriptor, (struct sockaddr *)&from, sizeof from) != 0)
        fail("cannot take a loopback address: %s", strerror(errno));
    if (connect(descriptor, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)
        fail("cannot connect to %s: %s", target->authority, strerror(errno));
    return descriptor;
}

void target_post(const struct target *target, const char *path, const char *body,
                 struct buffer *answer) {
    int descriptor = connect_to(target, 0, 0);
    dprintf(descriptor,
            "POST %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n"
            "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
            path, target->authority, strlen(body), body);
    for (ssize_t count; (count = read(descriptor, buffer_reserve(answer, 1024), 1024)) > 0;)
        answer->length += (size_t)count;
    close(descriptor);
}

static void watch(struct wire *wire, const struct target *target, int change, uint32_t events) {
    epoll_ctl(target->epoll, change, wire->descriptor,
              &(struct epoll_event){.events = events, .data.ptr = wire});
}

void wire_connect(struct wire *wire, const struct target *target, const char *path) {
    wire->descriptor = connect_to(target, SOCK_NONBLOCK, wire->source);
    wire->state = WIRE_CONNECTING;
    buffer_printf(
        &wire->pending,
        "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: bm9scGFuLWxvYWQtdGVzdA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        path, target->authority);
    watch(wire, target, EPOLL_CTL_ADD, EPOLLOUT);
}

/* A send to a peer that has gone is noticed by the next read. */
static void send_frame(struct wire *wire, int opcode, const void *payload, size_t length) {
    assert(length <= SHORT_FRAME_MAX);
    if (wire->state != WIRE_OPEN)
        return;
    /* Some servers skip the work of a mask of zeros, which no browser sends. */
    uint8_t frame[6 + SHORT_FRAME_MAX] = {
        (uint8_t)(FINAL | opcode), (uint8_t)(MASKED | length), 0x5A, 0xC3, 0x17, 0x8E};
    for (size_t i = 0; i < length; i++)
        frame[6 + i] = ((const uint8_t *)payload)[i] ^ frame[2 + i % 4];
    ssize_t sent = send(wire->descriptor, frame, 6 + length, MSG_NOSIGNAL);
    if (sent < 0 ? errno == EAGAIN : (size_t)sent < 6 + length)
        fail("the server has stopped reading");
}

void wire_send_text(struct wire *wire, const char *text) {
    send_frame(wire, TEXT, text, strlen(text));
}

void wire_send_binary(struct wire *wire, const void *bytes, size_t length) {
    send_frame(wire, BINARY, bytes, length);
}

void wire_close(struct wire *wire) {
    close(wire->descriptor);
    wire->state = WIRE_CLOSED;
    buffer_free(&wire->pending);
}

static void hang_up(struct wire *wire, const struct wire_events *events, const char *cause) {
    wire_close(wire);
    events->closed(wire, cause);
}

/* These two return the bytes that they used: 0 until all have come. */
static size_t read_upgrade(struct wire *wire, struct bytes input,
                           const struct wire_events *events) {
    const char *end = memmem(input.data, input.length, "\r\n\r\n", 4);
    if (!end)
        return 0;
    if (strncmp(input.data, "HTTP/1.1 101", 12) != 0)
        fail("no WebSocket; is --path right, and has the server --rate-limits off? It says: %.*s",
             (int)strcspn(input.data, "\r"), input.data);
    wire->state = WIRE_OPEN;
    events->opened(wire);
    return (size_t)(end + 4 - input.data);
}

static size_t read_frame(struct wire *wire, struct bytes input, const struct wire_events *events) {
    const uint8_t *frame = (const uint8_t *)input.data;
    if (input.length < 2)
        return 0;
    size_t header = frame[1] <= SHORT_FRAME_MAX ? 2 : frame[1] == SHORT_FRAME_MAX + 1 ? 4 : 10;
    if (input.length < header)
        return 0;
    size_t length = header == 2 ? frame[1] : 0;
    for (size_t i = 2; i < header; i++)
        length = length << 8 | frame[i];
    if (input.length - header < length)
        return 0;
    struct bytes payload = {input.data + header, length};
    if (frame[0] == (FINAL | TEXT) || frame[0] == (FINAL | BINARY))
        events->received(wire, payload);
    else if (frame[0] == (FINAL | PING) && length <= SHORT_FRAME_MAX)
        send_frame(wire, PONG, payload.data, length);
    else if (frame[0] == (FINAL | CLOSE))
        shutdown(wire->descriptor, SHUT_WR);
    else
        fail("the server sent a frame that starts with 0x%02x", frame[0]);
    return header + length;
}

static void receive(struct wire *wire, const struct wire_events *events) {
    char fresh[READ_BYTES];
    ssize_t count = recv(wire->descriptor, fresh, sizeof fresh, 0);
    if (count <= 0) {
        if (count == 0 || errno != EAGAIN)
            hang_up(wire, events, count ? strerror(errno) : "the server closed it");
        return;
    }
    struct bytes input = {fresh, (size_t)count};
    struct buffer joined = wire->pending;
    wire->pending = (struct buffer){0};
    if (joined.length) {
        buffer_append(&joined, fresh, (size_t)count);
        input = (struct bytes){joined.data, joined.length};
    }
    for (size_t used = 1; used && input.length; input.data += used, input.length -= used)
        used = (wire->state == WIRE_OPEN ? read_frame : read_upgrade)(wire, input, events);
    buffer_append(&wire->pending, input.data, input.length);
    buffer_free(&joined);
}

void wire_on_ready(struct wire *wire, const struct target *target,
                   const struct wire_events *events) {
    if (wire->state != WIRE_CONNECTING) {
        receive(wire, events);
    } else if (send(wire->descriptor, wire->pending.data, wire->pending.length, MSG_NOSIGNAL) < 0) {
        hang_up(wire, events, strerror(errno));
    } else {
        buffer_free(&wire->pending);
        wire->state = WIRE_UPGRADING;
        watch(wire, target, EPOLL_CTL_MOD, EPOLLIN);
    }
}
