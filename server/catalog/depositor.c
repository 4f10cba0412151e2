/* Every room waits for the same commits. So only the rules and the view's code are written at
 * once; pictures and sounds that the store lacks follow, one part to a commit.
 */
#include "catalog/depositor.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <sodium.h>
#include <stdlib.h>

/* The first is part of the stored format. */
enum { PART_BYTES = 16 << 10, CODE_AT_ONCE_BYTES = 256 << 10 };

struct deposit {
    const struct game_folder *folder;
    json_t *missing; /* [{path}]; the last one is under way. */
    size_t sent_bytes;
};

static void write_part(const struct depositor *depositor, const struct game_file *file,
                       size_t start, struct store_reply reply) {
    size_t left = file->bytes.length - start, length = left < PART_BYTES ? left : PART_BYTES;
    size_t size = sodium_base64_ENCODED_LEN(length, sodium_base64_VARIANT_ORIGINAL);
    char *encoded = alloc_zeroed(size, 1);
    sodium_bin2base64(encoded, size, (const uint8_t *)file->bytes.data + start, length,
                      sodium_base64_VARIANT_ORIGINAL);
    depositor->store.write(depositor->store.self, "add_game_file_part",
                           json_pack("{ss sI so}", "hash", file->hash, "start", (json_int_t)start,
                                     "base64", json_string_nocheck(encoded)),
                           reply);
    free(encoded);
}

static void write_file(const struct depositor *depositor, const struct game_file *file) {
    for (size_t start = 0; start < file->bytes.length; start += PART_BYTES)
        write_part(depositor, file, start, (struct store_reply){0});
}

static void write_next_part(void *owner, uint64_t key, const json_t *answer) {
    struct depositor *depositor = owner;
    struct deposit *deposit = map_get(&depositor->deposits, &key, sizeof key);
    if (!deposit->missing)
        deposit->missing = json_deep_copy(json_object_get(answer, "missing"));
    const struct game_folder *folder = deposit->folder;
    size_t count = json_array_size(deposit->missing);
    if (count == 0 || folder != catalog_find(depositor->catalog, folder->id))
        return;
    const struct game_file *file =
        folder_find(folder, json_text_at(json_array_get(deposit->missing, count - 1), "path"));
    write_part(depositor, file, deposit->sent_bytes,
               (struct store_reply){write_next_part, depositor, key});
    deposit->sent_bytes += PART_BYTES;
    if (deposit->sent_bytes >= file->bytes.length) {
        deposit->sent_bytes = 0;
        json_array_remove(deposit->missing, count - 1);
    }
}

static bool is_code(const struct game_file *file) {
    const char *type = folder_content_type(file->path);
    return strncmp(type, "text/", strlen("text/")) == 0 || strcmp(type, "application/json") == 0 ||
           strcmp(file->path, "icon.svg") == 0;
}

static void write_code(const struct depositor *depositor, const struct game_folder *folder) {
    size_t allowed = CODE_AT_ONCE_BYTES;
    /* From the end, where view.js sorts. */
    for (size_t i = folder->file_count; i-- > 0;) {
        const struct game_file *file = &folder->files[i];
        if (is_code(file) && file->bytes.length <= allowed) {
            write_file(depositor, file);
            allowed -= file->bytes.length;
        }
    }
}

static json_t *list_files(const struct game_folder *folder) {
    json_t *files = json_array();
    for (size_t i = 0; i < folder->file_count; i++) {
        const struct game_file *file = &folder->files[i];
        json_array_append_new(files, json_pack("{ss ss sI}", "path", file->path, "hash", file->hash,
                                               "length", (json_int_t)file->bytes.length));
    }
    return files;
}

void depositor_keep(struct depositor *depositor, const struct game *game) {
    const struct game_folder *folder = catalog_find(depositor->catalog, game->id);
    uint64_t key = (uintptr_t)folder;
    if (!folder || strcmp(folder->rules.hash, game->edition) != 0 ||
        map_get(&depositor->deposits, &key, sizeof key))
        return;
    struct deposit *deposit = alloc_zeroed(1, sizeof *deposit);
    deposit->folder = folder;
    map_add(&depositor->deposits, &key, sizeof key, deposit);

    write_file(depositor, &folder->rules);
    write_code(depositor, folder);
    depositor->store.write(
        depositor->store.self, "keep_edition",
        json_pack("{ss ss ss ss sI so sI}", "game", folder->id, "title", game->title,
                  "korean_title", game->korean_title, "edition", folder->rules.hash, "rules_length",
                  (json_int_t)folder->rules.bytes.length, "files", list_files(folder), "at",
                  (json_int_t)depositor->clock.unix_ms(depositor->clock.self)),
        (struct store_reply){write_next_part, depositor, key});
    store_await_last_write(&depositor->store);
}

static void free_deposit(void *deposit) {
    json_decref(((struct deposit *)deposit)->missing);
    free(deposit);
}

void depositor_free(struct depositor *depositor) {
    map_free(&depositor->deposits, free_deposit);
}
