/* Coordinates as text, without printf: one message may hold 100,000. */
#ifndef MINESWEEPER_DIGITS_H
#define MINESWEEPER_DIGITS_H

/* `number` is under 10,000. Returns the end of its digits. */
static inline char *put_number(char *at, unsigned number) {
    if (number >= 1000)
        *at++ = (char)('0' + number / 1000);
    if (number >= 100)
        *at++ = (char)('0' + number / 100 % 10);
    if (number >= 10)
        *at++ = (char)('0' + number / 10 % 10);
    *at++ = (char)('0' + number % 10);
    return at;
}

#endif
