#include "cluster/relay/frames.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "cluster/shared/little_endian.h"

#include <stdlib.h>

void frame_write(struct buffer *out, struct frame frame) {
    char *head = buffer_reserve(out, FRAME_HEAD_BYTES + frame.length);
    put_number(head, frame.kind, 1);
    put_number(head + 1, frame.leg, 8);
    put_number(head + 1 + 8, frame.length, 4);
    out->length += FRAME_HEAD_BYTES;
    buffer_append(out, frame.data, frame.length);
}

bool frame_read(const char **data, size_t *length, struct frame *frame) {
    if (*length < FRAME_HEAD_BYTES)
        return false;
    *frame = (struct frame){.kind = (enum frame_kind)get_number(*data, 1),
                            .leg = get_number(*data + 1, 8),
                            .length = get_number(*data + 1 + 8, 4),
                            .data = *data + FRAME_HEAD_BYTES};
    if (frame->length > *length - FRAME_HEAD_BYTES)
        return false;
    *data = frame->data + frame->length;
    *length -= FRAME_HEAD_BYTES + frame->length;
    return true;
}

/* A message is a byte with its kind and these flags, any id, and then its text. */
enum { MAY_WAIT = 0x40, HAS_ID = 0x80, KIND_BITS = MAY_WAIT - 1 };

void frame_write_message(struct buffer *out, const struct hub_message *message) {
    bool has_id = message->id != NO_MESSAGE_ID;
    char head[1 + 8];
    put_number(head, message->kind | (message->may_wait ? MAY_WAIT : 0) | (has_id ? HAS_ID : 0), 1);
    put_number(head + 1, (uint64_t)message->id, 8);
    buffer_append(out, head, has_id ? sizeof head : 1);
    buffer_append(out, message->text, message->length);
}

struct hub_message frame_read_message(const struct frame *frame) {
    if (frame->kind == FRAME_BARE_TEXT || frame->length == 0)
        return hub_read_message(frame->data, frame->length);
    unsigned first = (uint8_t)frame->data[0];
    bool has_id = (first & HAS_ID) && frame->length > 8;
    size_t head = has_id ? 1 + 8 : 1;
    return (struct hub_message){.kind = first & KIND_BITS,
                                .may_wait = first & MAY_WAIT,
                                .id = has_id ? (int64_t)get_number(frame->data + 1, 8)
                                             : NO_MESSAGE_ID,
                                .text = frame->data + head,
                                .length = frame->length - head};
}

void frame_write_report(struct buffer *out, const struct client_report *report,
                        const char *address) {
    json_t *player = report->player.id[0] ? player_to_json(&report->player) : NULL;
    json_write_object(out, NULL);
    json_write_value(out, "player", player);
    json_write_text(out, "token_hash", report->token_hash);
    json_write_text(out, "room", report->room[0] ? report->room : NULL);
    json_write_bool(out, "look_ahead", report->looks_ahead);
    json_write_int(out, "wrong_codes_ms", report->wrong_codes_ms);
    json_write_text(out, "address", address);
    /* Only in a FRAME_OPEN, since release 0.1.0 copies a FRAME_REPORT into its own. */
    if (address)
        json_write_bool(out, "typed", true);
    json_end_object(out);
    json_decref(player);
}

struct leg_report frame_read_report(const struct frame *frame) {
    json_t *object = json_loadb(frame->data, frame->length, 0, NULL);
    struct leg_report report = {
        .client = {.player = player_from_json(json_object_get(object, "player")),
                   .looks_ahead = json_bool_at(object, "look_ahead"),
                   .wrong_codes_ms = json_int_at(object, "wrong_codes_ms")},
        .is_of_old_node = !json_bool_at(object, "typed")};
    text_copy(report.client.token_hash, sizeof report.client.token_hash,
              json_text_at(object, "token_hash"));
    text_copy(report.client.room, sizeof report.client.room, json_text_at(object, "room"));
    text_copy(report.address, sizeof report.address, json_text_at(object, "address"));
    json_decref(object);
    return report;
}

void frame_write_close(struct buffer *out, enum close_code code, const char *reason) {
    buffer_printf(out, "%d %s", code, reason);
}

enum close_code frame_read_close(const struct frame *frame, char reason[CLOSE_REASON_BYTES]) {
    char text[CLOSE_REASON_BYTES], *rest;
    snprintf(text, sizeof text, "%.*s", (int)frame->length, frame->data);
    long code = strtol(text, &rest, 10);
    text_copy(reason, CLOSE_REASON_BYTES, rest + (*rest == ' '));
    return (enum close_code)code;
}
