#include "base/proxy_user.h"

#include <ctype.h>

bool proxy_user_read(const char *typed, char user[PROXY_USER_SIZE], struct refusal *why) {
    while (isspace((unsigned char)*typed))
        typed++;
    size_t length = strlen(typed);
    while (length > 0 && isspace((unsigned char)typed[length - 1]))
        length--;
    if (length >= PROXY_USER_SIZE)
        return refuse_past(why, PROXY_USER_SIZE - 1, "too_long", "user",
                           "\"user\" may be at most %d bytes", PROXY_USER_SIZE - 1);
    memcpy(user, typed, length);
    user[length] = '\0';
    text_make_printable(user);
    return (length > 0 && strncmp(user, typed, length) == 0) ||
           refuse(why, "bad_field", "user", "\"user\" must be one line of text");
}
