/* The matcher backtracks, so at worst it tries every way in which a beginning of the pattern fits
 * some stretch of the text. One pass over the text counts those ways. */
#include "games/dropin/library/pattern_cost.h"

#include "games/dropin/bounds.h"

#include <ctype.h>

struct item {
    const char *class; /* One character, "%a" or "[set]". NULL fits any. */
    size_t length;
    char repeat;  /* '1', '?', '*' or '+'; '0' if it takes no text. */
    int64_t held; /* The ways in which it has taken the character before this one. */
};

static bool is_in_class(int letter, int byte) {
    bool inside;
    switch (tolower(letter)) {
    case 'a':
        inside = isalpha(byte);
        break;
    case 'c':
        inside = iscntrl(byte);
        break;
    case 'd':
        inside = isdigit(byte);
        break;
    case 'g':
        inside = isgraph(byte);
        break;
    case 'l':
        inside = islower(byte);
        break;
    case 'p':
        inside = ispunct(byte);
        break;
    case 's':
        inside = isspace(byte);
        break;
    case 'u':
        inside = isupper(byte);
        break;
    case 'w':
        inside = isalnum(byte);
        break;
    case 'x':
        inside = isxdigit(byte);
        break;
    case 'z': /* Undocumented, and some builds take it for the zero byte. */
        return true;
    default:
        return letter == byte;
    }
    return isupper(letter) ? !inside : inside;
}

/* `set` runs from after its "[" to before its "]". */
static bool is_in_set(const unsigned char *set, const unsigned char *end, int byte) {
    bool negated = *set == '^';
    for (set += negated; set < end; set++) {
        bool found;
        if (*set == '%') {
            if (tolower(*++set) == 'z')
                return true;
            found = is_in_class(*set, byte);
        } else if (set + 2 < end && set[1] == '-') {
            found = set[0] <= byte && byte <= set[2];
            set += 2;
        } else {
            found = *set == byte;
        }
        if (found)
            return !negated;
    }
    return negated;
}

static bool fits(const struct item *item, int byte) {
    const unsigned char *class = (const unsigned char *)item->class;
    if (!class || *class == '.')
        return true;
    if (*class == '[')
        return is_in_set(class + 1, class + item->length - 1, byte);
    return *class == '%' ? is_in_class(class[1], byte) : *class == byte;
}

/* 0 if it is malformed, where the matcher stops too. */
static size_t class_length(const char *class, size_t room) {
    if (*class != '[')
        return *class != '%' ? 1 : room >= 2 ? 2 : 0;
    size_t at = room > 1 && class[1] == '^' ? 2 : 1;
    do
        at += at < room && class[at] == '%' ? 2 : 1;
    while (at < room && class[at] != ']');
    return at < room ? at + 1 : 0;
}

/* Returns the bytes that it takes up in the pattern, or 0. */
static size_t read_item(const char *at, size_t room, struct item *item) {
    char escaped = at[0] == '%' && room > 1 ? at[1] : '\0';
    *item = (struct item){.length = 1, .repeat = '0'};
    if (*at == '(' || *at == ')' || (*at == '$' && room == 1))
        return 1;
    if (escaped == 'f') {
        item->length = room > 2 && at[2] == '[' ? class_length(at + 2, room - 2) : 0;
        return item->length ? item->length + 2 : 0;
    }
    /* A balanced pair, or a capture again, reads on for no further than ".*" would. */
    if (escaped == 'b' || isdigit((unsigned char)escaped)) {
        item->repeat = '*';
        return escaped != 'b' ? 2 : room >= 4 ? 4 : 0;
    }
    *item = (struct item){.class = at, .length = class_length(at, room), .repeat = '1'};
    char next = item->length && item->length < room ? at[item->length] : '\0';
    if (next != '?' && next != '*' && next != '+' && next != '-')
        return item->length;
    item->repeat = next == '-' ? '*' : next;
    return item->length + 1;
}

/* Moves an item on by one character. Returns the ways that go on to the next item from here. */
static int64_t advance(struct item *item, int64_t arriving, int byte) {
    int64_t held = item->held;
    if (item->repeat == '0')
        return arriving;
    bool loops = item->repeat == '*' || item->repeat == '+';
    bool may_skip = item->repeat == '*' || item->repeat == '?';
    int64_t trying = arriving + (loops ? held : 0);
    item->held = trying && byte >= 0 && fits(item, byte) ? trying : 0;
    return held + (may_skip ? arriving : 0);
}

int64_t pattern_cost(const struct pattern_search *search, int64_t enough) {
    struct item items[DROPIN_MAX_PATTERN_BYTES];
    size_t count = 0, last_taker = 0, at = 0;
    for (size_t length; at < search->pattern_length; at += length, count++) {
        length = read_item(search->pattern + at, search->pattern_length - at, &items[count]);
        if (!length)
            break;
        if (search->pattern[at] != '(' && search->pattern[at] != ')')
            last_taker = count;
    }
    int64_t steps = (int64_t)search->pattern_length;
    for (size_t place = 0; place <= search->text_length; place++) {
        int byte = place < search->text_length ? (unsigned char)search->text[place] : -1;
        int64_t ways = place == 0 || !search->anchored;
        bool alive = !search->anchored;
        for (size_t i = 0; i < count; i++) {
            steps += 1 + (ways + items[i].held) * (1 + (int64_t)items[i].length / 4);
            if (steps > enough)
                return steps;
            ways = advance(&items[i], ways, byte);
            /* Nothing can fail after the last item, so only one way ever runs along it. */
            if (i == last_taker && items[i].class && items[i].held > 1)
                items[i].held = 1;
            alive |= items[i].held > 0;
        }
        steps++;
        if (!alive)
            break;
    }
    return steps;
}
