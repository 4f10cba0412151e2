/* A WebSocket's output: frames built beforehand, and written together once a turn.
 *
 * libwebsockets documents writing only from its writable callback, which costs four times the
 * system calls. Its source allows more on a plain socket, on two conditions that this file keeps:
 *
 * - Never write while lws_partial_buffered is true. It would append to what it holds without
 *   bound, and a frame of its own making would lose its header. Wait for the callback instead.
 * - Write nothing after a Close.
 *
 * Under the same conditions the socket may be written directly, which spares a walk through the
 * library's large records. What the kernel does not take goes to the library at once, so that its
 * own frames always fall between ours.
 */
#include "net/internal.h"

enum {
    FRAME_FINAL = 0x80,
    FRAME_HEADER_MAX_BYTES = 10,
    FRAME_LENGTH_16_BITS = 126,
    FRAME_LENGTH_64_BITS = 127
};

static size_t write_frame_header(uint8_t *header, enum frame_opcode opcode, size_t length) {
    header[0] = (uint8_t)(FRAME_FINAL | opcode);
    if (length < FRAME_LENGTH_16_BITS) {
        header[1] = (uint8_t)length;
        return 2;
    }
    size_t length_bytes = length <= UINT16_MAX ? 2 : 8;
    header[1] = length_bytes == 2 ? FRAME_LENGTH_16_BITS : FRAME_LENGTH_64_BITS;
    for (size_t i = 0; i < length_bytes; i++)
        header[2 + i] = (uint8_t)((uint64_t)length >> 8 * (length_bytes - 1 - i));
    return 2 + length_bytes;
}

bool send_queue_write(struct connection *connection) {
    struct buffer *queue = &connection->output;
    if (queue->length && !lws_partial_buffered(connection->wsi)) {
        /* LWS_WRITE_HTTP means "as they are": no header is added, so none needs room. */
        if (lws_write(connection->wsi, (uint8_t *)queue->data, queue->length, LWS_WRITE_HTTP) < 0) {
            teardown_stop_writing(connection);
            return false;
        }
        connection->net->stats.bytes_sent += queue->length;
        connection->library_bytes = (uint32_t)queue->length;
        connection_clear_output(connection);
    }
    bool behind = lws_partial_buffered(connection->wsi);
    unread_set(connection, behind ? connection->library_bytes + queue->length : 0);
    if (behind)
        lws_callback_on_writable(connection->wsi);
    return !behind;
}

static void forget_sent(struct connection *connection, size_t count) {
    connection->net->stats.bytes_sent += count;
    connection->net->stats.queued_bytes -= count;
    buffer_drop_front(&connection->output, count);
}

void send_queue_write_together(struct net *net, struct connection **connections, size_t count) {
    struct connection *direct[SENDER_MAX_PARCELS];
    struct parcel parcels[SENDER_MAX_PARCELS];
    size_t parcel_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct buffer *queue = &connections[i]->output;
        if (!queue->length || lws_partial_buffered(connections[i]->wsi)) {
            send_queue_write(connections[i]);
            continue;
        }
        direct[parcel_count] = connections[i];
        parcels[parcel_count++] = (struct parcel){.descriptor = connections[i]->descriptor,
                                                  .bytes = queue->data,
                                                  .length = queue->length};
    }
    sender_send(net->sender, parcels, parcel_count);
    for (size_t i = 0; i < parcel_count; i++) {
        forget_sent(direct[i], parcels[i].taken);
        if (direct[i]->output.length || direct[i]->unread_bytes)
            send_queue_write(direct[i]);
        if (!direct[i]->output.length)
            connection_clear_output(direct[i]);
    }
}

void send_queue_append(struct connection *connection, enum frame_opcode opcode, const char *payload,
                       size_t length) {
    struct buffer *queue = &connection->output;
    if (!queue->data && connection->net->spare_count)
        *queue = connection->net->spare_outputs[--connection->net->spare_count];
    char *frame = buffer_reserve(queue, FRAME_HEADER_MAX_BYTES + length);
    size_t header_length = write_frame_header((uint8_t *)frame, opcode, length);
    memcpy(frame + header_length, payload, length);
    queue->length += header_length + length;
    connection->net->stats.queued_bytes += header_length + length;
}

void send_queue_add(struct connection *connection, enum frame_opcode opcode, const char *payload,
                    size_t length) {
    send_queue_append(connection, opcode, payload, length);
    connection_mark(connection);
}
