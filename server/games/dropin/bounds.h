/* Every limit on a drop-in's rules. Stored matches were played within them, so none may fall. */
#ifndef GAMES_DROPIN_BOUNDS_H
#define GAMES_DROPIN_BOUNDS_H

/* What a script may use. */
enum {
    DROPIN_MAX_SOURCE_BYTES = 256 << 10,
    /* For one step: a move, a timeout or the set-up, with the result and all views after it. A
     * unit is one of Lua's instructions, or about as much other work. */
    DROPIN_STEP_FUEL = 500000,
    /* The backstop, for the few instructions that can be made to take far longer than the rest. */
    DROPIN_STEP_CPU_MS = 7,
    DROPIN_MAX_MEMORY = 1 << 20,
    DROPIN_MAX_BOT_MEMORY = 16 << 20,
    DROPIN_MAX_STRING_BYTES = 32 << 10,
    /* Of a table's list part, and of the stack. */
    DROPIN_MAX_LIST = 16384,
    /* Of its other keys. Growing a table whose keys all collide cannot be interrupted, and takes
     * their square in time: 2 ms for this many. */
    DROPIN_MAX_KEYS = 1024,
    DROPIN_MAX_BOT_KEYS = 8192,
    DROPIN_MAX_PATTERN_BYTES = 256,
    DROPIN_MAX_PRINTS = 20, /* In a step. */
    DROPIN_MIN_TIMER_MS = 50,
    DROPIN_MAX_TIMER_SECONDS = 7 * 24 * 3600
};

/* What a view may hold. */
enum {
    DROPIN_MAX_VIEW_BYTES = 32 << 10,
    DROPIN_MAX_VIEW_DEPTH = 12,
    DROPIN_MAX_VIEW_NAME_BYTES = 100, /* Of a field at its top level. */
    DROPIN_MAX_VIEW_FIELDS = 128      /* At its top level, over a whole match. */
};

/* What the rules may declare. */
enum {
    DROPIN_MAX_MOVES = 32,
    DROPIN_MAX_OPTIONS = 16,
    DROPIN_MAX_CHOICES = 256,
    DROPIN_MAX_NAME_BYTES = 31, /* Of a move, a field, an option or a refusal's code. */
    DROPIN_MAX_CHOICE_CHARACTERS = 40,
    DROPIN_MAX_TITLE_CHARACTERS = 40,
    DROPIN_MAX_LABEL_CHARACTERS = 80,
    DROPIN_MAX_PITCH_CHARACTERS = 160
};

#endif
