/* Whatever takes the short way must be read exactly as the long way would read it. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/hub/plain_move.h"
#include "support/check.h"

#include <stdlib.h>

static const char match_id[] = "k7qw2m";
static const char *const marks[] = {"flag", "none", NULL};
static const struct move_type types[] = {{"flag",
                                          {{"x", .min = -5, .max = 20},
                                           {"y", .min = 3, .max = 99},
                                           {"mark", .choices = marks, .optional = true}}},
                                         {"flat", {{"list", .max = 9, .list_max = 2}}},
                                         {.name = "pass"},
                                         {0}};
static const char *const moves[] = {
    "{\"type\":\"flag\",\"x\":0,\"y\":15,\"mark\":\"none\",\"match\":\"k7qw2m\",\"id\":907}",
    "{\"y\":99,\"x\":20,\"z\":\"\",\"type\":\"flag\"}",
    "{\"type\":\"pass\",\"id\":999999999999999999}"};

static void assert_long_way_agrees(const char *text, size_t length, const struct move *move,
                                   int64_t id) {
    struct refusal why;
    json_t *message = json_read_document(text, length, &why);
    assert_non_null(message);
    assert_int_equal(move_find_type(types, json_text_at(message, "type")), move->type);
    struct move expected;
    assert_true(move_read(types, move->type, message, &expected, &why));
    assert_int_equal(move->arg_count, expected.arg_count);
    for (int i = 0; i < expected.arg_count; i++)
        assert_int_equal(move->args[i], expected.args[i]);
    if (json_object_get(message, "match"))
        assert_string_equal(json_text_at(message, "match"), match_id);
    assert_int_equal(id,
                     json_object_get(message, "id") ? json_int_at(message, "id") : NO_MESSAGE_ID);
    json_decref(message);
}

/* On a copy of its exact size, so that the sanitizer sees a read past the end. */
static bool is_taken(const char *text, size_t length) {
    char *copy = memcpy(alloc_zeroed(length, 1), text, length);
    struct move move;
    int64_t id;
    bool taken = plain_move_read(types, match_id, copy, length, &move, &id);
    if (taken)
        assert_long_way_agrees(copy, length, &move, id);
    free(copy);
    return taken;
}

static void takes_whole_moves_only(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        for (size_t length = 0; length <= strlen(moves[i]); length++)
            assert_int_equal(is_taken(moves[i], length), length == strlen(moves[i]));
}

static void leaves_the_rest_to_the_long_way(void **state) {
    (void)state;
    const char *const others[] = {
        "{\"type\":\"pass\",\"id\":1,\"id\":1}",
        "{\"type\":\"pass\",\"id\":\"1\"}",
        "{\"type\":\"pass\",\"id\":9999999999999999999}",
        "{\"type\":\"pass\",\"match\":7}",
        "{\"type\":\"pass\",}",
        "{\"type\":\"pass\"}}",
        "{\"type\":7}",
        "{\"id\":7}",
        "{}",
        "{\"type\":\"flat\",\"list\":1}",
        "{\"type\":\"flag\",\"x\":\"\",\"y\":5}",
        "{\"type\":\"flag\",\"x\":4294967297,\"y\":5}",
        "{\"type\":\"flag\",\"x\":1,\"y\":5,\"mark\":0}",
        "{\"type\":\"pass\",\"a\":1,\"b\":1,\"c\":1,\"d\":1,\"e\":1,\"f\":1,\"g\":1,\"h\":1}"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(is_taken(others[i], strlen(others[i])));
}

static void agrees_after_any_changed_byte(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        size_t length = strlen(moves[i]);
        for (size_t change = 0; change < length * 256; change++) {
            char *text = alloc_text(moves[i]);
            text[change / 256] = (char)(change % 256);
            is_taken(text, length);
            free(text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_whole_moves_only),
        cmocka_unit_test(leaves_the_rest_to_the_long_way),
        cmocka_unit_test(agrees_after_any_changed_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
