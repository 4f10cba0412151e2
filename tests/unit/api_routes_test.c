#include "api/call.h"
#include "base/embedded.h"

#include <fnmatch.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const json_t *find_operation(json_t *paths, const struct route *route) {
    const char *path;
    json_t *methods;
    json_object_foreach(paths, path, methods) {
        if (fnmatch(route->path, path + strlen("/api/"), FNM_PATHNAME) == 0)
            return json_object_get(methods, strcmp(route->method, "GET") == 0 ? "get" : "post");
    }
    return NULL;
}

static void test_openapi_has_every_route_and_no_other(void **state) {
    (void)state;
    json_t *document = json_loads(embedded_openapi_json, JSON_REJECT_DUPLICATES, NULL);
    json_t *paths = json_object_get(document, "paths");
    size_t count = 0;
    for (const struct route *const *table = route_tables; *table; table++) {
        for (const struct route *route = *table; route->method; route++, count++) {
            const json_t *operation = find_operation(paths, route);
            if (!operation)
                fail_msg("%s %s is not described", route->method, route->path);
            assert_int_equal(json_object_get(operation, "security") != NULL,
                             route->access >= ACCESS_OPTIONAL);
        }
    }
    assert_int_equal(json_object_size(paths), count);
    json_decref(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_openapi_has_every_route_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
