/* A Lua library that is laid out otherwise than the sandbox assumes. */
#include "catalog/catalog.h"
#include "games/dropin/dropin.h"
#include "games/registry.h"
#include "support/check.h"

#include <dlfcn.h>
#include <lua.h>
#include <sodium.h>

static enum { AS_IT_IS, OTHER_STATE, OTHER_SIZES } layout;
static lua_Alloc given_allocate;
static void *given_context;

static void *allocate_otherwise(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    size_t extra = layout == OTHER_SIZES && size > 4000 ? 8 : 0;
    return given_allocate(given_context, block, old_size, size + extra);
}

/* Takes the place of the library's own, and calls it. */
lua_State *lua_newstate(lua_Alloc f, void *ud) {
    lua_State *(*real)(lua_Alloc, void *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "lua_newstate");
    given_allocate = f;
    given_context = ud;
    return real(layout == AS_IT_IS ? f : allocate_otherwise, layout == OTHER_STATE ? NULL : ud);
}

static void a_server_goes_without_drop_ins_and_says_why(void **state) {
    (void)state;
    for (layout = AS_IT_IS; layout <= OTHER_SIZES; layout++) {
        struct registry *games = registry_create();
        struct catalog *catalog = catalog_create(games);
        struct refusal why;
        assert_true(catalog_load(catalog, "", &why));
        assert_non_null(registry_find_game(games, "snake"));
        assert_int_equal(registry_find_game(games, "omok") != NULL, layout == AS_IT_IS);
        assert_null(dropin_compile(&(struct dropin_source){.id = "empty", .text = ""}, &why));
        assert_int_equal(strstr(why.message, "the Lua library") == NULL, layout == AS_IT_IS);
        catalog_destroy(catalog);
        registry_destroy(games);
    }
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_goes_without_drop_ins_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
