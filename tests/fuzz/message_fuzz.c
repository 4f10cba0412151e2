/* Socket messages, one a line, from two people in one room. The simulation's people check every
 * frame that comes back. A line that starts with ">" is the second person's. "$0" and "$1" stand
 * for their ids and "$R" for the room's code, which no fuzzer would guess.
 */
#include "support/faulty_games.h"
#include "support/world.h"

#include <sodium.h>
#include <stdlib.h>

enum { MAX_LINES = 40 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    if (sodium_init() < 0)
        abort();
    faulty_games_offer();
    return 0;
}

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

static void send_line(struct world *world, const char *code, const char *line, const char *end) {
    struct person *sender = &world->people[*line == '>'];
    struct buffer text = {0};
    for (const char *at = line + (*line == '>'); at < end; at++) {
        int key = *at == '$' && at + 1 < end ? at[1] : 0;
        if (key == '0' || key == '1' || key == 'R') {
            buffer_append_text(&text, key == 'R' ? code : world->people[key - '0'].id);
            at++;
        } else {
            buffer_append_char(&text, *at);
        }
    }
    person_send_text(sender, buffer_text(&text), text.length);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct world *world = meet();
    char code[ID_SIZE];
    memcpy(code, world->people[0].room_code, sizeof code);
    const char *line = (const char *)data, *end = line + size;
    for (int count = 0; line < end && count < MAX_LINES; count++) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        line_end = line_end ? line_end : end;
        send_line(world, code, line, line_end);
        world_wait(world, 700);
        line = line_end + (line_end < end);
    }
    person_end_raw_text(&world->people[0]);
    person_end_raw_text(&world->people[1]);
    world_crash(world);
    world_destroy(world);
    return 0;
}
