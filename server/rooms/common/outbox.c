#include "rooms/common/outbox.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { MAX_SPARE_BYTES = 256 << 10, SENT_BYTE_WEIGHT = 2 };
enum { KIND_MESSAGE, KIND_REPORT };

struct outbox_turn {
    struct outbox_turn *next;
    uint64_t written;
    int64_t weight_in; /* The outbox's, at the end of this turn. */
    struct buffer messages;
};

/* Followed by the text and then the sockets. Unaligned, so it is copied in and out. */
struct heading {
    uint32_t length;
    uint16_t socket_count;
    uint16_t kind; /* Or a close code, whose text is the reason with its NUL. */
};

static struct heading read_heading(const char *at) {
    struct heading heading;
    memcpy(&heading, at, sizeof heading);
    return heading;
}

static void add_heading(struct outbox *outbox, struct heading heading) {
    outbox->last_message = outbox->open.length;
    buffer_append(&outbox->open, &heading, sizeof heading);
}

struct buffer *outbox_begin(struct outbox *outbox, const char *type) {
    add_heading(outbox, (struct heading){0});
    buffer_append_text(&outbox->open, "{\"type\":\"");
    buffer_append_text(&outbox->open, type);
    buffer_append_char(&outbox->open, '"');
    return &outbox->open;
}

static void end_as(struct outbox *outbox, uint16_t kind) {
    buffer_append_char(&outbox->open, '}');
    struct heading heading = {
        .kind = kind,
        .length = (uint32_t)(outbox->open.length - outbox->last_message - sizeof heading)};
    memcpy(outbox->open.data + outbox->last_message, &heading, sizeof heading);
}

void outbox_end(struct outbox *outbox) {
    end_as(outbox, KIND_MESSAGE);
}

void outbox_end_report(struct outbox *outbox) {
    end_as(outbox, KIND_REPORT);
}

void outbox_to(struct outbox *outbox, socket_id socket) {
    struct heading heading = read_heading(outbox->open.data + outbox->last_message);
    heading.socket_count++;
    memcpy(outbox->open.data + outbox->last_message, &heading, sizeof heading);
    buffer_append(&outbox->open, &socket, sizeof socket);
    outbox_weigh(outbox, (int64_t)heading.length * SENT_BYTE_WEIGHT);
}

void outbox_close_socket(struct outbox *outbox, socket_id socket, enum close_code code,
                         const char *reason) {
    size_t size = strlen(reason) + 1;
    add_heading(outbox, (struct heading){.length = (uint32_t)size, .kind = (uint16_t)code});
    buffer_append(&outbox->open, reason, size);
    outbox_to(outbox, socket);
}

void outbox_seal(struct outbox *outbox, uint64_t written) {
    if (outbox->open.length == 0 && outbox->weight_sealed == outbox->weight_in)
        return;
    outbox->weight_sealed = outbox->weight_in;
    struct outbox_turn *turn = outbox->spare ? outbox->spare : alloc_zeroed(1, sizeof *turn);
    outbox->spare = NULL;
    struct buffer emptied = turn->messages;
    *turn = (struct outbox_turn){
        .written = written, .weight_in = outbox->weight_in, .messages = outbox->open};
    outbox->open = emptied;
    outbox->waiting_bytes += turn->messages.length;
    if (outbox->oldest)
        outbox->newest->next = turn;
    else
        outbox->oldest = turn;
    outbox->newest = turn;
}

void outbox_send(const struct outbox_message *message, const struct socket_port *sockets,
                 socket_id socket) {
    if (message->kind == KIND_MESSAGE)
        sockets->send(sockets->self, socket, message->text, message->length);
    else if (message->kind == KIND_REPORT)
        sockets->report(sockets->self, socket, message->text, message->length);
    else
        sockets->close(sockets->self, socket, (enum close_code)message->kind, message->text);
}

static void deliver_all(const struct buffer *messages, outbox_deliver *deliver, void *context) {
    for (size_t at = 0; at < messages->length;) {
        struct heading heading = read_heading(messages->data + at);
        const char *text = messages->data + at + sizeof heading;
        deliver(context, &(struct outbox_message){text, heading.length, heading.kind},
                text + heading.length, heading.socket_count);
        at += sizeof heading + heading.length + heading.socket_count * sizeof(socket_id);
    }
}

static void free_turn(struct outbox_turn *turn) {
    if (turn)
        buffer_free(&turn->messages);
    free(turn);
}

void outbox_release(struct outbox *outbox, uint64_t committed, outbox_deliver *deliver,
                    void *context) {
    while (outbox->oldest && outbox->oldest->written <= committed) {
        struct outbox_turn *turn = outbox->oldest;
        outbox->oldest = turn->next;
        deliver_all(&turn->messages, deliver, context);
        outbox->weight_out = turn->weight_in;
        outbox->waiting_bytes -= turn->messages.length;
        turn->messages.length = 0;
        if (!outbox->spare && turn->messages.capacity <= MAX_SPARE_BYTES)
            outbox->spare = turn;
        else
            free_turn(turn);
    }
}

void outbox_free(struct outbox *outbox) {
    for (struct outbox_turn *turn = outbox->oldest, *next; turn; turn = next) {
        next = turn->next;
        free_turn(turn);
    }
    free_turn(outbox->spare);
    buffer_free(&outbox->open);
    *outbox = (struct outbox){0};
}
