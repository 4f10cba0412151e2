#define NCURSES_WIDECHAR 1

#include "terminal/screen.h"

#include "base/alloc.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <utf8proc.h>
#include <wchar.h>

enum { ESCAPE = 27, DELETE = 127, ESCAPE_DELAY_MS = 50 };

/* Blocked while the game runs and looked for in its loop, so that it ends in good order. */
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crash_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

struct screen_session {
    SCREEN *curses;
    sigset_t old_mask;
};

static void restore_and_crash(int number) {
    endwin(); /* Not safe in a handler, but the process is lost either way. */
    raise(number);
}

static void guard_against_signals(struct screen_session *session) {
    sigset_t stops;
    sigemptyset(&stops);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaddset(&stops, stop_signals[i]);
    sigprocmask(SIG_BLOCK, &stops, &session->old_mask);
    struct sigaction crash = {.sa_handler = restore_and_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &crash, NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* Containers and ssh sessions often have no locale, on terminals that speak UTF-8 all the same. */
static void choose_locale(void) {
    const char *name = setlocale(LC_CTYPE, ""), *forced = getenv("LC_ALL");
    if (!name || (strcmp(name, "C") == 0 && !(forced && *forced)))
        setlocale(LC_CTYPE, "C.UTF-8");
}

static SCREEN *start_curses(struct refusal *why) {
    SCREEN *curses = newterm(NULL, stdout, stdin);
    if (curses && tigetstr("cup"))
        return curses;
    if (curses) {
        endwin();
        delscreen(curses);
    }
    const char *name = getenv("TERM");
    refusal_set(why, "no_terminal", NULL,
                "cannot draw on a terminal of type \"%s\"; try TERM=xterm-256color",
                name ? name : "");
    return NULL;
}

struct screen_session *screen_open(struct refusal *why) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        refusal_set(why, "no_terminal", NULL, "needs a terminal for its input and output");
        return NULL;
    }
    choose_locale();
    struct screen_session *session = alloc_zeroed(1, sizeof *session);
    guard_against_signals(session);
    session->curses = start_curses(why);
    if (!session->curses) {
        sigprocmask(SIG_SETMASK, &session->old_mask, NULL);
        free(session);
        return NULL;
    }
    /* ncurses' own handlers for these would turn the signal into exit status 1. */
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    /* Some terminals send these although they were asked for the application form. */
    define_key("\033[A", KEY_UP);
    define_key("\033[B", KEY_DOWN);
    define_key("\033[C", KEY_RIGHT);
    define_key("\033[D", KEY_LEFT);
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    return session;
}

void screen_close(struct screen_session *session) {
    flushinp();
    endwin();
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        signal(crash_signals[i], SIG_DFL);
    delscreen(session->curses);
    sigprocmask(SIG_SETMASK, &session->old_mask, NULL);
    free(session);
}

bool screen_must_close(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i]))
            return true;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR));
}

/* With a Korean input method on, the same keys type these. */
static char command_of(wint_t character) {
    static const wchar_t korean[] = L"ㅈㅁㄴㅇㅂㅔㅠㄱ";
    const wchar_t *found = character ? wcschr(korean, (wchar_t)character) : NULL;
    if (found)
        return "wasdqpbr"[found - korean];
    if (character >= 'A' && character <= 'Z')
        return (char)(character - 'A' + 'a');
    return (char)(character < DELETE ? character : 0);
}

struct keypress screen_read_key(void) {
    static const wint_t arrows[] = {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT};
    struct keypress key = {.dir = SNAKE_DIR_COUNT};
    wint_t code;
    int kind = get_wch(&code);
    if (kind == ERR)
        return key;
    bool special = kind == KEY_CODE_YES;
    if (special ? code == KEY_ENTER : code == '\n' || code == '\r') {
        key.kind = PRESS_ENTER;
        key.command = ' ';
    } else if (special ? code == KEY_BACKSPACE : code == '\b' || code == DELETE) {
        key.kind = PRESS_ERASE;
    } else if (special || code < ' ') {
        key.kind = code == ESCAPE ? PRESS_ESCAPE : PRESS_OTHER;
    } else {
        key.kind = PRESS_CHARACTER;
        key.character = (int32_t)code;
        key.command = command_of(code);
    }
    for (enum snake_dir dir = SNAKE_UP; dir < SNAKE_DIR_COUNT; dir++)
        if (special ? code == arrows[dir] : key.command == "wsad"[dir])
            key.dir = dir;
    return key;
}

void screen_wait(int timeout_ms) {
    poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, timeout_ms);
}

int64_t screen_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool screen_has_unicode(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

void screen_set_style(int foreground, int background, unsigned attributes) {
    bool plain = !has_colors() || (foreground == COLOUR_DEFAULT && background == COLOUR_DEFAULT);
    int pair = plain ? 0 : alloc_pair(foreground, background);
    attr_set(attributes, (short)(pair > 0 ? pair : 0), NULL);
}

/* Steps over one character, and gives what may be drawn for it. */
static wchar_t next_printable(const char **text) {
    utf8proc_int32_t point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &point);
    *text += length > 0 ? length : 1;
    if (length <= 0 || (point >= DELETE && !screen_has_unicode()))
        return L'?';
    utf8proc_category_t category = utf8proc_category(point);
    bool obeyed = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF;
    return obeyed || wcwidth(point) < 0 ? L'?' : point;
}

void screen_put_text(int row, int column, int columns, const char *text) {
    if (move(row, column) == ERR)
        return;
    if (columns > COLS - column)
        columns = COLS - column;
    while (*text) {
        wchar_t character = next_printable(&text);
        columns -= wcwidth(character);
        if (columns < 0)
            return;
        addnwstr(&character, 1);
    }
}

int screen_text_columns(const char *text) {
    int columns = 0;
    while (*text)
        columns += wcwidth(next_printable(&text));
    return columns;
}
