/* The INI file, and the reader of each kind of value behind it. */
#include "app/settings.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct given_settings given = {0};
    struct settings settings;
    struct refusal why = {0};
    if (!settings_read_ini("x.ini", (const char *)data, size, &given, &why) ||
        !settings_resolve(&given, &settings, &why)) {
        assert(strstr(why.message, "x.ini"));
        return 0;
    }
    const char *base = settings.base_path;
    assert(base[0] == '/' && base[strlen(base) - 1] == '/' && !strpbrk(base, " \r\n;"));
    assert(settings.port >= 0 && settings.port <= UINT16_MAX && settings.data[0]);
    return 0;
}
