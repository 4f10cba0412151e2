/* Socket messages, one a line, from two people in one room. The simulation's people check every
 * frame that comes back. A line that starts with ">" is the second person's.
 */
#include "support/world.h"

#include <sodium.h>

enum { MAX_LINES = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct world *meet(void) {
    struct world *world = world_create(1);
    struct person *host = &world->people[0], *friend = &world->people[1];
    person_connect(host);
    person_send(host, json_pack("{ss ss s{ss}}", "type", "create", "game", "minesweeper", "options",
                                "mode", "coop"));
    world_settle(world);
    person_connect(friend);
    person_send(friend, json_pack("{ss ss}", "type", "join", "room", host->room_code));
    world_settle(world);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (sodium_init() < 0)
        return 0;
    struct world *world = meet();
    const char *line = (const char *)data, *end = line + size;
    for (int count = 0; line < end && count < MAX_LINES; count++) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        line_end = line_end ? line_end : end;
        struct person *sender = &world->people[*line == '>'];
        line += *line == '>';
        person_send_text(sender, line, (size_t)(line_end - line));
        world_wait(world, 700);
        line = line_end + (line_end < end);
    }
    world_crash(world);
    world_destroy(world);
    return 0;
}
