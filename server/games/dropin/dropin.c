#include "games/dropin/dropin.h"

#include "base/text.h"
#include "games/dropin/bot.h"
#include "games/dropin/card.h"
#include "games/dropin/declaration/declaration.h"
#include "games/dropin/sandbox/internals.h"
#include "games/dropin/script.h"
#include "games/dropin/slips.h"
#include "games/dropin/state.h"
#include "games/dropin/terms.h"

#include <sodium.h>
#include <stdlib.h>

/* A journal's "rules". Stored matches depend on all that a script can observe. */
enum { RUNTIME_VERSION = 1 };
enum { PARSING_FUEL = 100 * DROPIN_STEP_FUEL, COMPILING_CPU_MS = 2000 };

struct compilation {
    struct edition *edition;
    const struct dropin_source *source;
};

static void release(struct game *game) {
    struct edition *edition = CONTAINER_OF(game, struct edition, game);
    void **owned = (void *)edition->owned.data;
    for (size_t i = 0; i < edition->owned.length / sizeof *owned; i++)
        free(owned[i]);
    buffer_free(&edition->owned);
    buffer_free(&edition->bytecode);
    free(edition);
}

static const char *own_text(struct edition *edition, struct buffer *text) {
    buffer_text(text);
    return edition_own(edition, alloc_resized(text->data, text->length + 1, 1));
}

/* The store keeps it as text. */
static bool check_text(const struct dropin_source *source, struct refusal *why) {
    if (source->length > DROPIN_MAX_SOURCE_BYTES)
        return refuse(why, "game_failed", NULL, "%s/rules.lua:1: the file is larger than %d KB",
                      source->id, DROPIN_MAX_SOURCE_BYTES >> 10);
    int bad_line = text_find_bad_line(source->text, source->length);
    return !bad_line || refuse(why, "game_failed", NULL,
                               "%s/rules.lua:%d: the file is not UTF-8 text; save it as UTF-8",
                               source->id, bad_line);
}

static bool check_lua(const struct dropin_source *source, struct refusal *why) {
    return internals_are_as_assumed() ||
           refuse(why, "game_failed", NULL,
                  "%s cannot run: the Lua library here is not laid out as those of 5.4.4 to 5.4.8 "
                  "are, which the sandbox needs",
                  source->id);
}

static struct edition *create_edition(const struct dropin_source *source) {
    struct edition *edition = alloc_zeroed(1, sizeof *edition);
    struct buffer text = {0}, file = {0};
    buffer_append(&text, source->text, source->length);
    buffer_printf(&file, "%s/rules.lua", source->id);
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)buffer_text(&text), text.length);
    char *hex = edition_own(edition, alloc_zeroed(GAME_EDITION_SIZE, 1));
    edition->file = own_text(edition, &file);
    edition->prints = source->prints;
    edition->game =
        (struct game){.id = edition_own(edition, alloc_text(source->id)),
                      .edition = sodium_bin2hex(hex, GAME_EDITION_SIZE, hash, sizeof hash),
                      .source = own_text(edition, &text),
                      .rules = RUNTIME_VERSION,
                      .oldest_rules = RUNTIME_VERSION,
                      .moves = edition->moves,
                      .boards = edition->boards,
                      .check_options = dropin_check_options,
                      .turn_timers_on = dropin_turn_timers_on,
                      .release = release};
    dropin_state_install(&edition->game);
    return edition;
}

static int append_bytecode(lua_State *lua, const void *bytes, size_t count, void *bytecode) {
    (void)lua;
    buffer_append(bytecode, bytes, count);
    return 0;
}

/* Once, so that the start of a match parses nothing. */
static void parse(struct sandbox *sandbox, void *context) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    struct edition *edition = ((struct compilation *)context)->edition;
    const char *text = edition->game.source;
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    const char *name = lua_pushfstring(sandbox->lua, "@%s", edition->file);
    if (luaL_loadbufferx(sandbox->lua, text, strlen(text), name, "t") != LUA_OK)
        sandbox_fail_with_error(sandbox->lua);
    lua_dump(sandbox->lua, append_bytecode, &edition->bytecode, false);
}

static void declare(struct sandbox *sandbox, void *context) {
    const struct compilation *compilation = context;
    script_run(sandbox->lua, compilation->edition);
    sandbox->step->fuel = PARSING_FUEL;
    declaration_read(sandbox->lua, compilation->edition, compilation->source->reserved_moves);
}

static bool run_pass(struct compilation *compilation, enum sandbox_use use, int64_t fuel,
                     sandbox_work *work, struct refusal *why) {
    struct sandbox sandbox;
    struct sandbox_step step;
    script_open(&sandbox, compilation->edition, use, NULL);
    sandbox_begin(&sandbox, &step, fuel, COMPILING_CPU_MS, NULL);
    bool passed = sandbox_run(&sandbox, work, compilation) == SANDBOX_OK;
    if (!passed)
        *why = step.why;
    sandbox_end(&sandbox);
    sandbox_close(&sandbox);
    return passed;
}

struct game *dropin_compile(const struct dropin_source *source, struct refusal *why) {
    if (!check_lua(source, why) || !check_text(source, why))
        return NULL;
    struct edition *edition = create_edition(source);
    struct compilation compilation = {edition, source};
    if (!run_pass(&compilation, SANDBOX_PARSING, PARSING_FUEL, parse, why) ||
        !run_pass(&compilation, SANDBOX_MATCH, DROPIN_STEP_FUEL, declare, why)) {
        slips_explain(why, edition->game.source);
        release(&edition->game);
        return NULL;
    }
    if (edition->callback_lines[CALLBACK_LEGAL] || edition->callback_lines[CALLBACK_BOT])
        edition->game.bot = dropin_bot;
    struct buffer card = {0};
    card_write(edition, &card);
    edition->game.card = own_text(edition, &card);
    return &edition->game;
}
