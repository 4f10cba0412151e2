#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/map.h"
#include "base/rate.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/timers.h"
#include "support/check.h"

#include <sodium.h>
#include <stdlib.h>

static void assert_cleaned(const char *typed, const char *expected) {
    char clean[TEXT_SIZE(8)];
    struct refusal why;
    if (text_clean(typed, "name", 8, clean, &why))
        assert_string_equal(clean, expected);
    else
        assert_string_equal(why.code, expected);
}

static void text_is_cleaned_as_people_type_it(void **state) {
    (void)state;
    assert_cleaned("\xEF\xBB\xBF  Mi \t\r\n na\xE3\x80\x80", "Mi na");
    assert_cleaned("\u1112\u1161\u11AB\u1100\u1173\u11AF", "한글");
    assert_cleaned("가나다라마바사아", "가나다라마바사아");
    assert_cleaned("가나다라마바사아자", "too_long");
    assert_cleaned("a\x1B[2Jb", "a[2Jb");
    assert_cleaned("e\u200B\u0301", "\u00E9");
    assert_cleaned("\U0001F469\u200D\U0001F680", "\U0001F469\u200D\U0001F680");
    assert_cleaned("\u3164\u2800\u200D\uFE0F", "empty_field");
    assert_cleaned("\xC0\xAF", "bad_field");
    const char right_to_left_override[] = {'a', (char)0xE2, (char)0x80, (char)0xAE, 'b', 0};
    assert_cleaned(right_to_left_override, "ab");
}

/* Text that is refused here is never given to the normaliser, whose cost is their square. */
static void runs_of_marks_are_counted_before_they_are_sorted(void **state) {
    (void)state;
    /* The last two are marks only once decomposed, and the very last only when folded. */
    const char *const pairs[] = {"\u0301\u0316", "\u0F73\u0301", "\uFF9E\u0301"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct buffer text = {0};
        buffer_append_char(&text, 'a');
        for (int pair = 0; pair < 300; pair++)
            buffer_append_text(&text, pairs[i]);
        assert_null(text_folded(buffer_text(&text)));
        if (i < 2)
            assert_null(text_normalised(text.data, 256));
        buffer_free(&text);
    }
    /* Each of these eight letters takes in three marks. */
#define ALPHA "\u03B1\u0313\u0300\u0345"
    assert_cleaned(ALPHA ALPHA ALPHA ALPHA ALPHA ALPHA ALPHA ALPHA,
                   "\u1F82\u1F82\u1F82\u1F82\u1F82\u1F82\u1F82\u1F82");
}

static void an_outline_keeps_the_top_level_alone(void **state) {
    (void)state;
    struct buffer text = {0};
    buffer_printf(&text,
                  "{\"a\": [[1,\"]\"],{}], \"long\":\"%05000d\",\"b\":{\"c\":1},\"d\":\"x \\\"[\"}",
                  0);
    json_t *outline = json_read_outline(text.data, text.length);
    json_t *expected = json_pack("{s[] ss s{} ss}", "a", "long", "", "b", "d", "x \"[");
    assert_true(json_equal(outline, expected));
    assert_null(json_read_outline(text.data, text.length - 1));
    json_decref(outline);
    json_decref(expected);
    buffer_free(&text);
}

static void look_alike_names_fold_together(void **state) {
    (void)state;
    char *folded = text_folded(" \uFF2Di\u200DNA Stra\u00DFe ");
    assert_string_equal(folded, "mina strasse");
    free(folded);
}

static void a_cut_never_splits_a_character(void **state) {
    (void)state;
    char cut[6];
    text_copy(cut, sizeof cut, "한글");
    assert_string_equal(cut, "한");
    struct refusal why;
    refuse(&why, "code", NULL, "%.4s\n", "한글");
    assert_string_equal(why.message, "한??");
}

static void assert_x_is(const char *text, const char *code, int expected) {
    struct refusal why = {0};
    json_t *document = json_read_document(text, strlen(text), &why);
    int x = -1;
    if (document && !json_read_int(document, "x", REQUIRED, 0, 99, &x, &why))
        assert_string_equal(why.field, "x");
    assert_string_equal(why.code, code);
    assert_int_equal(x, expected);
    json_decref(document);
}

static void numbers_are_never_truncated_or_guessed(void **state) {
    (void)state;
    assert_x_is("{\"x\":3.0}", "", 3);
    assert_x_is("\xEF\xBB\xBF{\"x\":3}\r\n", "", 3);
    assert_x_is("{\"x\":4294967297}", "out_of_range", -1);
    assert_x_is("{\"x\":99999999999999999999999999,\"y\":-1e999}", "out_of_range", -1);
    assert_x_is("{\"x\":1.5}", "bad_field", -1);
    assert_x_is("{\"x\":\"3\"}", "bad_field", -1);
    assert_x_is("{\"x\":null}", "missing_field", -1);
    assert_x_is("{\"x\":1,\"x\":2}", "bad_json", -1);
    assert_x_is("[1]", "bad_json", -1);
    assert_x_is("", "bad_json", -1);
    assert_x_is("{\"x\":1,\"y\":[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}", "bad_json", -1);
    assert_x_is("{\"x\":1,\"y\":\"\\\"[[[[[[[[[[[[[[[[[[[\"}", "", 1);
}

static void written_json_reads_back(void **state) {
    (void)state;
    const char *text = "{\"[\\\n\x01한";
    struct buffer out = {0};
    json_write_object(&out, NULL);
    json_write_text(&out, "text", text);
    json_write_array(&out, "list");
    json_write_int(&out, NULL, INT64_MIN);
    json_write_real(&out, NULL, 0.1);
    json_write_text(&out, NULL, NULL);
    json_end_array(&out);
    json_end_object(&out);
    json_t *read = json_loads(buffer_text(&out), 0, NULL);
    json_t *expected = json_pack("{ss s[Ifn]}", "text", text, "list", (json_int_t)INT64_MIN, 0.1);
    assert_true(json_equal(read, expected));
    json_decref(read);
    json_decref(expected);
    buffer_free(&out);
}

/* The first two blocks for a zero key and nonce are test vectors 1 and 2 of RFC 8439, A.1. */
static void the_random_stream_is_chacha20(void **state) {
    (void)state;
    struct rng rng;
    rng_seed_number(&rng, 0);
    assert_int_equal(rng_next(&rng), 0xade0b876);
    uint8_t rest_of_block[RNG_BLOCK_SIZE - 4];
    rng_fill(&rng, rest_of_block, sizeof rest_of_block);
    assert_int_equal(rng_next(&rng), 0xbee7079f);
}

static void a_map_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 500 };
    bool present[KEYS] = {0};
    struct map map = {0};
    struct rng rng;
    rng_seed_number(&rng, 1);
    for (int step = 0; step < 20 * KEYS; step++) {
        uint32_t key = rng_below(&rng, KEYS);
        assert_ptr_equal(map_get(&map, &key, sizeof key), present[key] ? &present[key] : NULL);
        if (present[key])
            assert_ptr_equal(map_remove(&map, &key, sizeof key), &present[key]);
        else
            map_add(&map, &key, sizeof key, &present[key]);
        present[key] = !present[key];
    }
    map_free(&map, NULL);
}

static void assert_is_idle(struct timer *timer) {
    assert_false(timer_is_set(timer));
}

static void timers_fire_in_order(void **state) {
    (void)state;
    enum { COUNT = 64 };
    struct timer all[COUNT] = {0};
    struct timers timers = {0};
    struct rng rng;
    rng_seed_number(&rng, 1);
    for (int step = 0; step < 5000; step++) {
        struct timer *timer = &all[rng_below(&rng, COUNT)];
        if (step % 5 == 0)
            timers_cancel(&timers, timer);
        else if (step % 5 == 1)
            timers_fire_next(&timers, 500);
        else
            timers_set(&timers, timer, rng_below(&rng, 1000), assert_is_idle);
        int64_t earliest = TIMERS_NEVER;
        for (int i = 0; i < COUNT; i++)
            if (timer_is_set(&all[i]) && all[i].due_ms < earliest)
                earliest = all[i].due_ms;
        assert_int_equal(timers_next_due_ms(&timers), earliest);
    }
    timers_free(&timers);
}

static void a_bucket_allows_its_burst_and_then_its_rate(void **state) {
    (void)state;
    const struct rate_rule rule = {.burst = 3, .interval_ms = 100};
    struct rate_table *table = rate_table_create();
    assert_true(rate_take(rate_table_bucket(table, "a"), rule, 3, 1000));
    assert_false(rate_take(rate_table_bucket(table, "a"), rule, 1, 1099));
    assert_int_equal(rate_wait_ms(rate_table_bucket(table, "a"), rule, 2, 1050), 150);
    assert_true(rate_take(rate_table_bucket(table, "b"), rule, 1, 1099));
    assert_true(rate_take(rate_table_bucket(table, "a"), rule, 1, 1100));
    rate_table_destroy(table);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_cleaned_as_people_type_it),
        cmocka_unit_test(runs_of_marks_are_counted_before_they_are_sorted),
        cmocka_unit_test(an_outline_keeps_the_top_level_alone),
        cmocka_unit_test(look_alike_names_fold_together),
        cmocka_unit_test(a_cut_never_splits_a_character),
        cmocka_unit_test(numbers_are_never_truncated_or_guessed),
        cmocka_unit_test(written_json_reads_back),
        cmocka_unit_test(the_random_stream_is_chacha20),
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(timers_fire_in_order),
        cmocka_unit_test(a_bucket_allows_its_burst_and_then_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
