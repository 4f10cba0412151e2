/* The frames of a batch from another node of a cluster. */
#include "cluster/relay/frames.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *rest = (const char *)data, *end = rest + size;
    for (struct frame frame; frame_read(&rest, &size, &frame);)
        assert(frame.data + frame.length == rest && rest + size == end);
    return 0;
}
