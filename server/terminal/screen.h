/* The terminal while a game has it: taking and restoring it, keys, time, and safe text. */
#ifndef TERMINAL_SCREEN_H
#define TERMINAL_SCREEN_H

#include "base/refusal.h"
#include "games/snake/grid.h"

enum { COLOUR_DEFAULT = -1 };

struct keypress {
    enum {
        PRESS_NONE,
        PRESS_CHARACTER,
        PRESS_ENTER,
        PRESS_ERASE,
        PRESS_ESCAPE,
        PRESS_OTHER /* Arrows and resizes too. */
    } kind;
    int32_t character;
    enum snake_dir dir; /* Of an arrow or of W, A, S or D; else SNAKE_DIR_COUNT. */
    char command;       /* The lower-case letter on the key, or ' ' for space and Enter; else 0. */
};

struct screen_session;

/* NULL when there is no terminal to draw on. */
struct screen_session *screen_open(struct refusal *why);
/* Restores the terminal. A signal that asked the program to end takes effect here. */
void screen_close(struct screen_session *session);
/* Whether such a signal has come, or the terminal has gone. */
bool screen_must_close(void);

/* Never blocks. */
struct keypress screen_read_key(void);
/* Returns early for a key or a resize. */
void screen_wait(int timeout_ms);
int64_t screen_now_ms(void);

bool screen_has_unicode(void);
/* Sets the colours and attributes of what is drawn next. */
void screen_set_style(int foreground, int background, unsigned attributes);
/* Draws at most `columns` of anyone's text, with nothing in it that a terminal would obey. */
void screen_put_text(int row, int column, int columns, const char *text);
int screen_text_columns(const char *text);

#endif
