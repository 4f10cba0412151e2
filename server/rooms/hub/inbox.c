#include "rooms/hub/inbox.h"

#define REPORT_IN_PLACE_OF_LENGTH UINT32_MAX

void inbox_add(struct inbox *inbox, struct inbox_message message) {
    if (inbox->first > inbox_size(inbox)) {
        buffer_drop_front(&inbox->bytes, inbox->first);
        inbox->first = 0;
    }
    uint32_t length = message.text ? (uint32_t)message.length : REPORT_IN_PLACE_OF_LENGTH;
    buffer_append(&inbox->bytes, &length, sizeof length);
    if (message.text)
        buffer_append(&inbox->bytes, message.text, message.length);
}

struct inbox_message inbox_first(const struct inbox *inbox) {
    uint32_t length;
    memcpy(&length, inbox->bytes.data + inbox->first, sizeof length);
    if (length == REPORT_IN_PLACE_OF_LENGTH)
        return (struct inbox_message){0};
    return (struct inbox_message){inbox->bytes.data + inbox->first + sizeof length, length};
}

void inbox_drop_first(struct inbox *inbox) {
    inbox->first += sizeof(uint32_t) + inbox_first(inbox).length;
    if (inbox_size(inbox) == 0)
        inbox_free(inbox);
}

void inbox_free(struct inbox *inbox) {
    buffer_free(&inbox->bytes);
    inbox->first = 0;
}
