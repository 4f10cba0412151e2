#include "app/settings.h"
#include "base/alloc.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static bool read_settings(const char *text, size_t length, struct settings *settings,
                          struct refusal *why) {
    struct given_settings given = {0};
    return settings_read_ini("x.ini", text, length, &given, why) &&
           settings_resolve(&given, settings, why);
}

static void a_file_reads_the_same_however_it_was_typed(void **state) {
    (void)state;
    static const char *const files[] = {
        "port = 9000\nrate-limits = off\ndata = 놀이 방#1\nbase-path = /games/\n",
        "\xef\xbb\xbfport=9000\r\nrate-limits=off\r\ndata=놀이 방#1\r\nbase-path=games",
        "port=9000\rrate-limits=no\rdata=놀이 방#1\rbase-path=/games\r",
        "[Server]\n  PORT: 9000\n\tRate_Limits = OFF\n\n  Data = 놀이 방#1\n  base path = games/\n",
        "port = \"9000\"# it's free\nrate-limits = 'false' ; why\ndata = \"놀이 방#1\" # \"x\n"
        "base-path = “/games/”\t# curled\n",
        "; note = \"\nport\xc2\xa0=\xc2\xa0"
        "9000\xc2\xa0\nport = 9000\nrate-limits = 0\ndata = 놀이 방#1\nbase-path = /games/"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct settings settings = {0};
        struct refusal why;
        if (!read_settings(files[i], strlen(files[i]), &settings, &why))
            fail_msg("file %zu: %s", i, why.message);
        assert_int_equal(settings.port, 9000);
        assert_false(settings.rate_limits);
        assert_string_equal(settings.data, "놀이 방#1");
        assert_string_equal(settings.base_path, "/games/");
    }
}

static void assert_refused(const char *text, size_t length, const char *cause) {
    struct settings settings;
    struct refusal why;
    assert_false(read_settings(text, length, &settings, &why));
    if (!strstr(why.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", why.message, cause);
}

static void what_is_ambiguous_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"port = 1\r\n\r\nPort = 2", "line 3: Port has another value at x.ini line 1"},
        {"\nport 9000", "line 2: expected \"key = value\""},
        {"data = \"open", "line 1: a quote is not closed"},
        {"data = \"a ;b\"", "may start a comment"},
        {"data = ~/nolpan", "data must be written out in full"},
        {"data = $HOME/nolpan", "data must be written out in full"},
        {"data = /home/${USER}/nolpan", "data must be written out in full"},
        {"data = $(pwd)/data", "data must be written out in full"},
        {"data = %USERPROFILE%\\nolpan", "data must be written out in full"},
        {"web-client = $PWD/web", "web-client must be written out in full"},
        {"cluster-credentials = $HOME/a.creds", "cluster-credentials must be written out in full"},
        {"data =", "data must name a folder"},
        {"max-rooms = 20,000", "max-rooms must be a whole number"},
        {"max-rooms = 1.000", "max-rooms must be a whole number"},
        {"seat-hold = 5m", "seat-hold must be a whole number"},
        {"port = 18446744073709551617", "port must be a whole number"},
        {"review-pace = nan", "review-pace must be a number"},
        {"review-pace = 12,5", "review-pace must be a number"},
        {"sync = off", "sync must be normal or full"},
        {"host = 127.0.0.1:80", "no scheme or port"},
        {"base-path = /a/../b", "base-path must be a path"},
        {"base-path = https://example.com/games", "base-path must be a path"},
        {"trusted-proxies = ::1, 10.0.0.0/33", "not \"10.0.0.0/33\""},
        {"allowed-origins = example.com", "not \"example.com\""},
        {"allowed-origins = https://*.example.com", "no path or wildcard"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_refused("\xff\xfep\0o\0", 6, "save it as UTF-8");
}

static void a_long_line_is_never_read_as_two(void **state) {
    (void)state;
    struct buffer text = {0};
    buffer_printf(&text, "# %0500d port = 1\ndata = %0500d\n", 0, 0);
    assert_refused(text.data, text.length, "line 2: a setting may take");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_reads_the_same_however_it_was_typed),
                                       cmocka_unit_test(what_is_ambiguous_is_named),
                                       cmocka_unit_test(a_long_line_is_never_read_as_two)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
