/* One input is read as every header that the server parses itself. */
#include "base/alloc.h"
#include "net/address.h"
#include "net/headers.h"

#include <assert.h>
#include <stdlib.h>

static void check_credentials(const char *text) {
    char value[16];
    struct http_cookies cookies;
    header_cookies(text, text, false, &cookies);
    /* Both halves of a cookie may be sent back in a header. */
    for (int i = 0; i < COOKIE_COUNT; i++) {
        const struct http_cookie *cookie = &cookies.list[i];
        assert(strstr(text, cookie->token) && !strpbrk(cookie->token, "; \r\n"));
        assert(!strpbrk(cookie->name, "=; \r\n"));
    }
    header_bearer_token(text, value, sizeof value);
    assert(strstr(text, value));
    header_choose_protocol(text, "nolpan", value, sizeof value);
    assert(strstr(text, value) && !strpbrk(value, ", \r\n"));
}

static void check_addresses(const char *text) {
    struct networks networks;
    struct refusal why;
    if (networks_read(text, &networks, &why))
        for (int i = 0; i < networks.count; i++)
            assert(networks_contain(&networks, &networks.list[i].base));

    networks_read("10.0.0.0/8 192.0.2.1", &networks, &why);
    struct address proxy = networks.list[0].base;
    struct address stranger = networks.list[1].base;
    networks.count = 1;
    struct address seen = address_behind_proxies(stranger, text, &networks);
    assert(memcmp(&seen, &stranger, sizeof seen) == 0);
    seen = address_behind_proxies(proxy, text, &networks);
    char key[ADDRESS_SIZE];
    address_key(&seen, key);
    assert(networks_read(key, &networks, &why) && networks_contain(&networks, &seen));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = alloc_zeroed(1, size + 1);
    memcpy(text, data, size);
    check_credentials(text);
    check_addresses(text);
    int64_t length = 0;
    assert(!header_read_length(text, &length) || length >= 0);
    assert(!header_accepts_gzip(text) || strcasestr(text, "gzip") || strchr(text, '*'));
    assert(!origin_is_admitted(text, "a.example", false, "") || strcasestr(text, "://a.example"));
    struct refusal why;
    origins_check(text, &why);
    origin_is_admitted("https://a.example", text, true, text);
    free(text);
    return 0;
}
