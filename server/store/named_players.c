#include "store/named_players.h"

#include "base/alloc.h"
#include "base/player.h"
#include "store/players.h"

#include <stdlib.h>

enum { MAX_NAMESAKES = 30, QUOTED_MAX_CHARACTERS = NAME_MAX_CHARACTERS + 2 };

bool named_players_add(struct db *db, const char *name, json_t *ids) {
    json_t *found = players_find(db, name);
    if (found) {
        json_array_append(ids, json_object_get(json_object_get(found, "player"), "id"));
        json_decref(found);
        return true;
    }
    json_t *key = players_key(name);
    json_t *guests = db_rows(db,
                             "SELECT id FROM players WHERE name_key = ? AND guest = 1"
                             " ORDER BY seen_at DESC LIMIT ?",
                             AS_JSON(key), AS_INT(MAX_NAMESAKES));
    size_t count = json_array_size(guests);
    for (size_t i = 0; i < count; i++)
        json_array_append(ids, json_object_get(json_array_get(guests, i), "id"));
    json_decref(guests);
    json_decref(key);
    return count > 0;
}

/* Cuts `name` short. A phone's keyboard types the curly marks. */
static bool add_quoted(struct db *db, char *name, json_t *ids) {
    static const char *const marks[][2] = {{"\"", "\""}, {"“", "”"}};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t width = strlen(marks[i][0]);
        if (length > 2 * width && strncmp(name, marks[i][0], width) == 0 &&
            strcmp(name + length - width, marks[i][1]) == 0) {
            name[length - width] = '\0';
            return named_players_add(db, name + width, ids);
        }
    }
    return false;
}

struct part {
    const char *text;
    json_t *ids;    /* Whom it names alone. */
    bool is_known;  /* It names somebody, or is blank. */
    bool is_joined; /* It is only a piece of a name. */
};

static void add_name(json_t *names, const char *text, json_t *ids) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    json_array_append_new(names, json_pack("{ss% sO}", "name", text, length, "ids", ids));
}

static void add_joined(struct db *db, struct part *parts, size_t count, json_t *names) {
    struct buffer joined = {0};
    bool all_known = true;
    for (size_t last = 0; last < count; last++) {
        buffer_printf(&joined, "%s%s", last ? "," : "", parts[last].text);
        all_known &= parts[last].is_known;
        if (last == 0 && all_known)
            continue;
        char name[TEXT_SIZE(QUOTED_MAX_CHARACTERS)];
        struct refusal why;
        if (!text_clean(buffer_text(&joined), "players", QUOTED_MAX_CHARACTERS, name, &why))
            break;
        json_t *ids = json_array();
        if ((last > 0 && named_players_add(db, name, ids)) || add_quoted(db, name, ids)) {
            add_name(names, buffer_text(&joined), ids);
            for (size_t i = 0; i <= last && !all_known; i++)
                parts[i].is_joined = true;
        }
        json_decref(ids);
    }
    buffer_free(&joined);
}

json_t *named_players_read_list(struct db *db, const json_t *texts) {
    json_t *names = json_array();
    size_t count = json_array_size(texts);
    struct part *parts = alloc_zeroed(count + 1, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        struct part *part = &parts[i];
        part->text = json_string_value(json_array_get(texts, i));
        part->ids = json_array();
        part->is_known = text_is_blank(part->text) || named_players_add(db, part->text, part->ids);
    }
    for (size_t i = 0; i < count; i++) {
        add_joined(db, parts + i, count - i, names);
        if (!parts[i].is_joined && !text_is_blank(parts[i].text))
            add_name(names, parts[i].text, parts[i].ids);
        json_decref(parts[i].ids);
    }
    free(parts);
    return names;
}
