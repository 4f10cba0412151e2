#include "terminal/invite.h"

#include "base/alloc.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static void reads_links_as_people_paste_them(void **unused) {
    (void)unused;
    static const char *const rows[][2] = {
        {"http://a.example/?room=K7", "ws a.example 80 a.example /ws K7"},
        {"HTTPS://a.example?ROOM=k7", "wss a.example 443 a.example /ws k7"},
        {" <https://a.example:8443/x/y/?a=1&room=K7&b=2#c>\r\n",
         "wss a.example 8443 a.example:8443 /x/y/ws K7"},
        {"a.example:8080/games?room=K7", "ws a.example 8080 a.example:8080 /games/ws K7"},
        {"http://[::1]:81/x/index.html?bathroom=1&room=K7", "ws ::1 81 [::1]:81 /x/ws K7"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct invite invite = {0};
        struct refusal why;
        assert_true(invite_parse(rows[i][0], &invite, &why));
        const struct url *to = &invite.address;
        char parts[2048];
        snprintf(parts, sizeof parts, "%s %s %d %s %s %s", to->tls ? "wss" : "ws", to->host,
                 to->port, to->authority, to->path, invite.code);
        assert_string_equal(parts, rows[i][1]);
    }
}

static void names_the_fault_of_a_bad_link(void **unused) {
    (void)unused;
    static const char *const rows[][2] = {
        {"", "bad host"},
        {"K7QW2M", "names no room"},
        {"http://a.example/?room=", "names no room"},
        {"http://a.example:0/?room=K7", "bad host or port"},
        {"http://a.example:80x/?room=K7", "bad host or port"},
        {"http://[::1/?room=K7", "bad host or port"},
        {"http://me@a.example/?room=K7", "bad host or port"},
        {"http://a.example/x\r\nHeader:1?room=K7", "control character"},
        {"file:///x?room=K7", "neither http nor https"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct invite invite = {0};
        struct refusal why;
        assert_false(invite_parse(rows[i][0], &invite, &why));
        assert_non_null(strstr(why.message, rows[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_links_as_people_paste_them),
        cmocka_unit_test(names_the_fault_of_a_bad_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
