/* Which names look alike, and which may be taken. */
#include "base/alloc.h"
#include "base/embedded.h"
#include "base/names.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <utf8proc.h>

#include <cmocka.h>

static bool share_a_look(const char *one, const char *other) {
    for (int i = 0; i < NAME_CASE_COUNT; i++)
        if (name_look(one, (enum name_case)i) == name_look(other, (enum name_case)i))
            return true;
    return false;
}

static void test_look_alikes(void **state) {
    (void)state;
    static const char *const pairs[][2] = {{"Mina", "Min\u0430"},
                                           {"Mina", "MINA"},
                                           {"Mina", "\u041CINA"},
                                           {"Mina", "min\u0430"},
                                           {"Mina", "rnina"},
                                           {"Mina", "M1NA"},
                                           {"Mina", "Mina\u2065"},
                                           {"Mina", "Mi\uFFF0na\U000E0FFF"},
                                           {"Mina", "\u2065 Mina \U000E0080"},
                                           {"Mina", "Mina\U0001D159"},
                                           {"Mina", "Mina\uFE0F"},
                                           {"Mina", "\uFF2Din\u0430"},
                                           {"Kim Joon", "Kim \u2065 Joon"},
                                           {"Kim Joon", "Kim\U0001D159Joon"},
                                           {"Bill", "BiII"},
                                           {"Ian", "lan"},
                                           {"Bob", "B0b"},
                                           {"cat", "\u03F2\uFF41t"},
                                           {"Zo\u00EB", "Zo\u0451"},
                                           {"e\u0323\u0301", "e\u0301\u2065\u0323"},
                                           {"민아", "민\u2065아"},
                                           {"ㅋㅋ", "\u11BF\u11BF"},
                                           {"力", "カ"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!share_a_look(pairs[i][0], pairs[i][1]) ||
            name_likeness(pairs[i][0]) != name_likeness(pairs[i][1]))
            fail_msg("%s and %s are told apart", pairs[i][0], pairs[i][1]);
}

static void test_names_that_anyone_tells_apart(void **state) {
    (void)state;
    static const char *const pairs[][2] = {{"Mina", "Nina"},
                                           {"Mina", "Min\u00E1"},
                                           {"Kim Joon", "KimJoon"},
                                           {"Kai", "Kal"},
                                           {"Ali", "All"},
                                           {"Ian", "Lan"},
                                           {"오빠", "옵바"},
                                           {"토끼", "톡기"},
                                           {"민아", "미나"},
                                           {"개", "가l"},
                                           {"😀", "😃"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (share_a_look(pairs[i][0], pairs[i][1]))
            fail_msg("%s is taken for %s", pairs[i][0], pairs[i][1]);
    assert_true(name_likeness("Mina") != name_likeness("Nina"));
    assert_true(name_likeness("오빠") != name_likeness("옵바"));
}

static int compare_numbers(const void *one, const void *other) {
    uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

static void test_no_two_korean_syllables_look_alike(void **state) {
    (void)state;
    enum { FIRST = 0xAC00, COUNT = 11172 };
    static uint64_t looks[COUNT];
    for (int i = 0; i < COUNT; i++) {
        char text[5] = "";
        utf8proc_encode_char(FIRST + i, (utf8proc_uint8_t *)text);
        looks[i] = name_likeness(text);
    }
    qsort(looks, COUNT, sizeof *looks, compare_numbers);
    for (int i = 1; i < COUNT; i++)
        assert_true(looks[i - 1] != looks[i]);
}

/* The standard decomposes first, so its rows for characters that decompose are never used. */
static void test_every_confusable_looks_like_its_prototype(void **state) {
    (void)state;
    assert_true(embedded_confusable_count > 6000);
    for (size_t i = 0; i < embedded_confusable_count; i++) {
        const struct embedded_confusable *row = &embedded_confusables[i];
        const utf8proc_property_t *property = utf8proc_get_property(row->character);
        if (property->decomp_seqindex != UINT16_MAX && !property->decomp_type)
            continue;
        char text[5] = "";
        utf8proc_encode_char(row->character, (utf8proc_uint8_t *)text);
        if (name_look(text, NAME_AS_WRITTEN) != name_look(row->prototype, NAME_AS_WRITTEN))
            fail_msg("U+%04X is told from %s", row->character, row->prototype);
    }
}

static void test_stored_looks_stay_the_same(void **state) {
    (void)state;
    assert_int_equal(name_look("Mina 민아", NAME_AS_WRITTEN), 0x6D3A0B4316E9E77);
    assert_int_equal(name_look("Mina 민아", NAME_IN_LOWER_CASE), 0xACBF4CD6DC2CA179);
    assert_int_equal(name_look("Mina 민아", NAME_IN_UPPER_CASE), 0xB2163CC19F99DA5C);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_look_alikes),
        cmocka_unit_test(test_names_that_anyone_tells_apart),
        cmocka_unit_test(test_no_two_korean_syllables_look_alike),
        cmocka_unit_test(test_every_confusable_looks_like_its_prototype),
        cmocka_unit_test(test_stored_looks_stay_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
