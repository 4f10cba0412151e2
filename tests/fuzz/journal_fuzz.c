/* A match's journal, as a damaged database might give it. Seeded with the golden journals. */
#include "games/golden_editions.h"
#include "match/replay.h"
#include "support/test_games.h"

#include <sodium.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    if (sodium_init() < 0)
        abort();
    golden_editions_remember();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct budget budget = {.units_left = 20 * BUDGET_UNITS_A_MS};
    struct buffer out = {0};
    struct refusal why;
    int viewer = size % 2 ? VIEWER_REPLAY : 0;
    if (replay_write(test_games(), (const char *)data, size, viewer, &budget, &out, &why))
        json_decref(replay_review(test_games(), (const char *)data, size, -1, &budget, &why));
    buffer_free(&out);
    return 0;
}
