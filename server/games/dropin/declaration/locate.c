#include "games/dropin/declaration/locate.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* The next place that is in no comment or quoted string. */
static const char *step_over(const char *at) {
    if (at[0] == '-' && at[1] == '-') {
        const char *end = strncmp(at, "--[[", 4) == 0 ? strstr(at, "]]") : NULL;
        return end ? end + 2 : at + strcspn(at, "\n");
    }
    if (*at != '"' && *at != '\'')
        return at + 1;
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

bool locate_any_in_line(const char *source, int line, const char *const *words) {
    const char *at = source;
    for (; line > 1 && (at = strchr(at, '\n')); line--)
        at++;
    for (; line == 1 && *at && *at != '\n'; at = step_over(at))
        for (const char *const *word = words; *word; word++)
            if (strncmp(at, *word, strlen(*word)) == 0)
                return true;
    return false;
}

/* `key =` or `["key"] =`, but no local of that name. */
static bool sets_key(const char *source, const char *at, const char *key) {
    if (at > source && (isalnum((unsigned char)at[-1]) || at[-1] == '_'))
        return false;
    if (at - source >= 6 && strncmp(at - 6, "local ", 6) == 0)
        return false;
    size_t brackets = at[0] == '[' && (at[1] == '"' || at[1] == '\'') ? 2 : 0, length = strlen(key);
    if (strncmp(at + brackets, key, length) != 0 || strnlen(at + brackets + length, 2) < brackets)
        return false;
    at += length + 2 * brackets;
    at += strspn(at, " \t");
    return at[0] == '=' && at[1] != '=';
}

/* Among the entries of the table that is written out after `from`. */
static const char *find_entry(const char *source, const char *from, struct path_step step) {
    const char *at = from + strcspn(from, "{\n");
    if (*at != '{')
        return NULL;
    for (int depth = 0, items = 0; *at; at = step_over(at)) {
        if (depth == 1 &&
            (step.key ? sets_key(source, at, step.key) : *at == '{' && ++items == step.index))
            return at;
        depth += (*at == '{') - (*at == '}');
        if (depth == 0)
            break;
    }
    return NULL;
}

static const char *find_anywhere(const char *source, const char *key) {
    for (const char *at = source; *at; at = step_over(at))
        if (sets_key(source, at, key))
            return at;
    return NULL;
}

int locate_path(const char *source, const struct path_step *path, int depth) {
    const char *at = source;
    for (const char *next = source; (next = strstr(next, "\nreturn")); at = ++next)
        continue;
    for (int i = 0; i < depth; i++) {
        const char *found = find_entry(source, at, path[i]);
        if (!found && path[i].key)
            found = find_anywhere(source, path[i].key);
        if (!found)
            break;
        at = found;
    }
    return text_line_at(source, at);
}
