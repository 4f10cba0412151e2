#include "base/alloc.h"
#include "net/address.h"
#include "net/headers.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void cookies_are_found_by_their_whole_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"nolpan_token=1", "1"},
        {"a=b;nolpan_token=1; c=d", "1"},
        {" nolpan_token = \"1\" ", "1"},
        {"nolpan_token=1; nolpan_token=2", "1"},
        {"a_nolpan_token=2; nolpan_tokens=3; NOLPAN_TOKEN=4; a=nolpan_token=5", ""},
        {"nolpan_token_1=2; nolpan_token=a=b", ""},
        {";;=;nolpan_token", ""},
        {"", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct http_cookies found;
        header_cookies(cases[i][0], "a.example", false, &found);
        assert_string_equal(found.list[COOKIE_SHARED].token, cases[i][1]);
    }
}

static void the_own_cookie_is_named_by_the_port_and_is_never_crowded_out(void **state) {
    (void)state;
    static const char header[] =
        "nolpan_token_1=1; nolpan_token_2=2; nolpan_token_3=3; nolpan_token_4=4; nolpan_token_5=5;"
        "nolpan_token_6=6; nolpan_token_7=7; nolpan_token_443=a; nolpan_token_9000=b";
    static const char *const cases[][2] = {
        {"a.example", "a"}, {"[::1]", "a"}, {"[::1]:9000", "b"}, {"a:9000;", "a"}, {"a:8", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct http_cookies found;
        header_cookies(header, cases[i][0], true, &found);
        assert_string_equal(found.list[COOKIE_OWN].token, cases[i][1]);
        assert_string_equal(found.list[COOKIE_FIRST_OTHER].name, "nolpan_token_1");
    }
}

static void only_a_bearer_has_a_token(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Bearer abc", "abc"}, {" bearer   abc ", "abc"}, {"Basic abc", ""}, {"Bearerabc", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char token[8];
        header_bearer_token(cases[i][0], token, sizeof token);
        assert_string_equal(token, cases[i][1]);
    }
}

static void a_weight_of_zero_declines_gzip(void **state) {
    (void)state;
    assert_true(header_accepts_gzip("deflate, gzip ; q=0.001"));
    assert_true(header_accepts_gzip("*;q=0, gzip"));
    assert_false(header_accepts_gzip("gzip; q=0.000"));
    assert_false(header_accepts_gzip("notgzip, *;q=0"));
}

static void an_origin_must_match_in_name_and_port(void **state) {
    (void)state;
    assert_true(origin_is_admitted("http://[::1]:8080", "[::1]:8080", false, ""));
    assert_true(origin_is_admitted("https://a.example", "a.example:443", false, ""));
    assert_true(origin_is_admitted("https://b.example", "a", true, "http://c, https://B.example/"));
    assert_false(origin_is_admitted("http://a.example", "a.example", true, ""));
    assert_false(origin_is_admitted("http://a.example:443", "a.example", false, ""));
    assert_false(origin_is_admitted("http://a.example.net", "a.example", false, ""));
    assert_false(origin_is_admitted("http://b.example/a.example", "a.example", false, ""));
    assert_false(origin_is_admitted("http://\ta.example", "a.example", false, ""));
    assert_false(origin_is_admitted("http://a.example /", "a.example", false, ""));
    assert_false(origin_is_admitted("http://", "", false, ""));
}

static struct address address_of(const char *text) {
    struct networks one;
    struct refusal why;
    assert_true(networks_read(text, &one, &why));
    return one.list[0].base;
}

static void forwarded_addresses_are_believed_from_the_right(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"172.31.0.1", "192.0.2.1", "192.0.2.1"},
        {"172.32.0.1", "192.0.2.1", "172.32.0.1"},
        {"::ffff:172.16.0.1", "198.51.100.1, 192.0.2.1,172.20.0.2", "192.0.2.1"},
        {"::1", "192.0.2.1:4711", "192.0.2.1"},
        {"::1", "[2001:db8:1:2:3::4]:4711", "2001:db8:1:2::/64"},
        {"::2", "192.0.2.1", "::/64"},
        {"172.16.0.1", "192.0.2.1, unknown", "172.16.0.1"},
        {"172.16.0.1", "", "172.16.0.1"}};
    struct networks trusted;
    struct refusal why;
    assert_true(networks_read("172.16.0.0/12, ::1", &trusted, &why));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char key[ADDRESS_SIZE];
        struct address client =
            address_behind_proxies(address_of(cases[i][0]), cases[i][1], &trusted);
        address_key(&client, key);
        assert_string_equal(key, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_own_cookie_is_named_by_the_port_and_is_never_crowded_out),
        cmocka_unit_test(cookies_are_found_by_their_whole_name),
        cmocka_unit_test(only_a_bearer_has_a_token),
        cmocka_unit_test(a_weight_of_zero_declines_gzip),
        cmocka_unit_test(an_origin_must_match_in_name_and_port),
        cmocka_unit_test(forwarded_addresses_are_believed_from_the_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
