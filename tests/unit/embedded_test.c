#include "base/buffer.h"
#include "base/embedded.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void every_file_is_found_and_inflates_whole(void **state) {
    (void)state;
    for (size_t i = 0; i < embedded_file_count; i++) {
        const struct embedded_file *file = &embedded_files[i];
        assert_ptr_equal(embedded_find(file->path), file);
        struct buffer plain = {0};
        buffer_append_char(&plain, '>');
        embedded_inflate(file, &plain);
        assert_int_equal(plain.length, 1 + file->length);
        assert_int_equal(plain.data[0], '>');
        buffer_free(&plain);
    }
}

static void folders_and_type_declarations_are_not_files(void **state) {
    (void)state;
    assert_null(embedded_find(""));
    assert_null(embedded_find("vendor"));
    assert_null(embedded_find("vendor/qrcode.d.ts"));
}

/* A bare "three" would need an inline import map, which the Content-Security-Policy forbids. */
static void addons_import_three_by_its_path(void **state) {
    (void)state;
    struct buffer plain = {0};
    embedded_inflate(embedded_find("vendor/OrbitControls.js"), &plain);
    assert_non_null(strstr(buffer_text(&plain), "from './three.module.js';"));
    assert_null(strstr(buffer_text(&plain), "from 'three';"));
    buffer_free(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_is_found_and_inflates_whole),
        cmocka_unit_test(folders_and_type_declarations_are_not_files),
        cmocka_unit_test(addons_import_three_by_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
