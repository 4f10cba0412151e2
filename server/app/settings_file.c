/* The INI file, through inih. Its lines are tidied on the way in, since inih takes an indented line
 * to continue the last value, knows only ';' for a trailing comment, and splits a long line in two.
 */
#include "app/settings.h"

#include "base/alloc.h"

#include <errno.h>
#include <ini.h>
#include <stdlib.h>

enum { FILE_MAX_BYTES = 65536 };

struct reading {
    const char *name, *next, *end;
    int line_number;
    char source[sizeof((struct given_setting){0}).source];
    struct given_settings found;
    struct refusal *why;
    bool refused;
};

static void go_to_line(struct reading *reading, int line_number) {
    reading->line_number = line_number;
    snprintf(reading->source, sizeof reading->source, "%.70s line %d", reading->name, line_number);
    text_make_printable(reading->source);
}

/* Takes one line, however it ends, with the spaces that come from web pages made plain. */
static void take_line(struct reading *reading, struct buffer *line) {
    static const char no_break_space[] = "\xc2\xa0";
    const char *at = reading->next;
    for (; at < reading->end && *at != '\n' && *at != '\r'; at++) {
        bool wide = reading->end - at >= 2 && memcmp(at, no_break_space, 2) == 0;
        at += wide;
        if (!wide && *at != ' ' && *at != '\t')
            buffer_append_char(line, *at);
        else if (line->length)
            buffer_append_char(line, ' ');
    }
    if (reading->end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    reading->next = at + (at < reading->end);
}

/* A comment starts with '#' or ';' after a space, outside quotes. False for an open quote. */
static bool cut_comment(struct buffer *line) {
    const char *text = buffer_text(line);
    size_t value = strcspn(text, "=:");
    value += text[value] ? 1 + strspn(text + value + 1, " ") : 0;
    size_t length = 0;
    for (bool closed = false; text[length]; length++) {
        if (strchr("#;", text[length]) && (length == 0 || closed || text[length - 1] == ' '))
            break;
        closed = length == value && strchr("\"'", text[length]);
        if (closed) {
            const char *quote = strchr(text + length + 1, text[length]);
            if (!quote)
                return false;
            length = (size_t)(quote - text);
        }
    }
    while (length && text[length - 1] == ' ')
        length--;
    line->length = length;
    return true;
}

static bool tidy_line(struct reading *reading, struct buffer *line, int size) {
    take_line(reading, line);
    if (!cut_comment(line))
        return refuse(reading->why, "bad_setting", NULL, "%s: a quote is not closed",
                      reading->source);
    if (strstr(buffer_text(line), " ;"))
        return refuse(reading->why, "bad_setting", NULL,
                      "%s: \" ;\" may start a comment, even in quotes; give this value as a flag",
                      reading->source);
    if (line->length + 2 > (size_t)size)
        return refuse(reading->why, "bad_setting", NULL,
                      "%s: a setting may take %d bytes; give a longer one as a flag or variable",
                      reading->source, size - 2);
    return true;
}

static char *next_line(char *out, int size, void *context) {
    struct reading *reading = context;
    if (reading->refused || reading->next == reading->end)
        return NULL;
    go_to_line(reading, reading->line_number + 1);
    struct buffer line = {0};
    reading->refused = !tidy_line(reading, &line, size);
    snprintf(out, (size_t)size, "%s\n", buffer_text(&line));
    buffer_free(&line);
    return reading->refused ? NULL : out;
}

static bool note_value(struct reading *reading, const char *name, const char *value) {
    int index = settings_find(name);
    if (index < 0)
        return settings_refuse_unknown(name, reading->source, reading->why);
    struct given_setting *setting = &reading->found.values[index];
    struct given_setting earlier = *setting;
    if (!settings_give(setting, value, reading->source, reading->why))
        return false;
    if (earlier.source[0] && strcmp(earlier.text, setting->text) != 0)
        return refuse(reading->why, "bad_setting", NULL,
                      "%s: %s has another value at %s; keep one of them", reading->source, name,
                      earlier.source);
    return true;
}

/* Names are unique, so sections are only the reader's own headings. */
static int on_value(void *context, const char *section, const char *name, const char *value) {
    (void)section;
    struct reading *reading = context;
    reading->refused = !note_value(reading, name, value);
    return 1;
}

static bool parse(struct reading *reading) {
    int bad_line = ini_parse_stream(next_line, reading, on_value, reading);
    if (bad_line == 0)
        return !reading->refused;
    go_to_line(reading, bad_line);
    return refuse(reading->why, "bad_setting", NULL,
                  "%s: expected \"key = value\", a [section] or a # comment", reading->source);
}

bool settings_read_ini(const char *name, const char *text, size_t length,
                       struct given_settings *given, struct refusal *why) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (memchr(text, '\0', length))
        return refuse(why, "bad_setting", NULL, "%s is UTF-16, or not text: save it as UTF-8",
                      name);
    struct reading *reading = alloc_zeroed(1, sizeof *reading);
    reading->name = name;
    reading->next = text + (length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0);
    reading->end = text + length;
    reading->why = why;
    bool read = parse(reading);
    for (int i = 0; read && i < SETTING_COUNT; i++)
        if (!given->values[i].source[0])
            given->values[i] = reading->found.values[i];
    free(reading);
    return read;
}

bool settings_read_file(const char *path, struct given_settings *given, struct refusal *why) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(why, "bad_setting", NULL, "cannot read the config file %s: %s", path,
                      strerror(errno));
    char *text = alloc_zeroed(1, FILE_MAX_BYTES + 1);
    size_t length = fread(text, 1, FILE_MAX_BYTES + 1, file);
    bool read = false;
    if (ferror(file))
        refusal_set(why, "bad_setting", NULL, "cannot read the config file %s: %s", path,
                    strerror(errno));
    else if (length > FILE_MAX_BYTES)
        refusal_set(why, "bad_setting", NULL, "the config file %s is over 64 KB", path);
    else
        read = settings_read_ini(path, text, length, given, why);
    free(text);
    fclose(file);
    return read;
}
