#include "rooms/common/outbox.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { MAX_SPARE_BYTES = 256 << 10, SENT_BYTE_WEIGHT = 2 };
enum { ACTION_SEND, ACTION_REPORT };

struct outbox_turn {
    struct outbox_turn *next;
    uint64_t written;
    int64_t weight_in; /* The outbox's, at the end of this turn. */
    struct buffer messages;
};

/* Followed by the text and then the sockets. Unaligned, so it is copied in and out. */
struct heading {
    int64_t id;
    uint32_t length;
    uint16_t socket_count, prompt_count; /* Those after the second may wait. */
    uint16_t action; /* Or a close code, whose text is the reason with its NUL. */
    uint8_t kind;
    bool lets_rest_wait;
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

void outbox_end_as(struct outbox *outbox, enum message_kind kind, int64_t id) {
    buffer_append_char(&outbox->open, '}');
    struct heading heading = {
        .id = id,
        .kind = (uint8_t)kind,
        .length = (uint32_t)(outbox->open.length - outbox->last_message - sizeof heading)};
    memcpy(outbox->open.data + outbox->last_message, &heading, sizeof heading);
}

void outbox_end(struct outbox *outbox) {
    outbox_end_as(outbox, MESSAGE_PLAIN, NO_MESSAGE_ID);
}

void outbox_to(struct outbox *outbox, socket_id socket) {
    struct heading heading = read_heading(outbox->open.data + outbox->last_message);
    heading.socket_count++;
    memcpy(outbox->open.data + outbox->last_message + offsetof(struct heading, socket_count),
           &heading.socket_count, sizeof heading.socket_count);
    buffer_append(&outbox->open, &socket, sizeof socket);
    outbox_weigh(outbox, (int64_t)heading.length * SENT_BYTE_WEIGHT);
}

void outbox_let_rest_wait(struct outbox *outbox) {
    struct heading heading = read_heading(outbox->open.data + outbox->last_message);
    heading.lets_rest_wait = true;
    heading.prompt_count = heading.socket_count;
    memcpy(outbox->open.data + outbox->last_message, &heading, sizeof heading);
}

static void add_action(struct outbox *outbox, socket_id socket, uint16_t action, const void *bytes,
                       size_t size) {
    add_heading(outbox, (struct heading){.length = (uint32_t)size, .action = action});
    buffer_append(&outbox->open, bytes, size);
    outbox_to(outbox, socket);
}

void outbox_close_socket(struct outbox *outbox, socket_id socket, enum close_code code,
                         const char *reason) {
    add_action(outbox, socket, (uint16_t)code, reason, strlen(reason) + 1);
}

void outbox_report(struct outbox *outbox, socket_id socket, const struct client_report *report) {
    add_action(outbox, socket, ACTION_REPORT, report, sizeof *report);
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

static void send_report(const struct cluster_port *cluster, socket_id socket, const char *bytes) {
    struct client_report report;
    memcpy(&report, bytes, sizeof report);
    cluster->report(cluster->self, socket, &report);
}

void outbox_send(const struct outbox_message *message, const struct hub_ports *ports,
                 socket_id socket) {
    const struct socket_port *sockets = &ports->sockets;
    const struct hub_message *content = &message->content;
    if (message->action == ACTION_REPORT)
        send_report(ports->cluster, socket, content->text);
    else if (message->action != ACTION_SEND)
        sockets->close(sockets->self, socket, (enum close_code)message->action, content->text);
    else if (ports->cluster)
        ports->cluster->send(ports->cluster->self, socket, content);
    else
        hub_message_send(content, sockets, socket);
}

static void deliver_all(const struct buffer *messages, outbox_deliver *deliver, void *context) {
    for (size_t at = 0; at < messages->length;) {
        struct heading heading = read_heading(messages->data + at);
        const char *text = messages->data + at + sizeof heading, *sockets = text + heading.length;
        struct outbox_message message = {{heading.kind, false, heading.id, text, heading.length},
                                         heading.action};
        int prompt = heading.lets_rest_wait ? heading.prompt_count : heading.socket_count;
        deliver(context, &message, sockets, prompt);
        message.content.may_wait = true;
        if (heading.lets_rest_wait)
            deliver(context, &message, sockets + (size_t)prompt * sizeof(socket_id),
                    heading.socket_count - prompt);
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
