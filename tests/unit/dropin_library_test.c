/* The libraries do what Lua's do, and the same in every state and process. */
#include "dropin/scripted.h"
#include "support/check.h"

#include <sodium.h>
#include <stdlib.h>

/* Stored matches depend on all of this. Being written here, it is also of another process, whose
 * clock and addresses were different. */
static const char expected[] =
    "{'deck':[5,4,2,3,0,1],'draws':[2,0,388056192566,0.9635095256296761],"
    "'ends':'881188881118118888111888118811888811118188881811881188188888'}";

static void every_state_gives_the_same_answers(void **state) {
    (void)state;
    char *rules = scripted_read_file("tests/cases/library.lua");
    struct scripted tables[8];
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        scripted_open(&tables[i], rules, 1);
        if (tables[i].match->fault)
            fail_msg("%s", tables[i].match->fault);
        assert_string_equal(scripted_view(&tables[i], 0), expected);
        assert_true(scripted_move(&tables[i], 0, "{'type':'pass'}"));
        assert_int_equal(tables[i].step.events.work, tables[0].step.events.work);
    }
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        scripted_close(&tables[i]);
    free(rules);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_state_gives_the_same_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
