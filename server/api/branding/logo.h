/* The picture that `site-logo` names. */
#ifndef API_BRANDING_LOGO_H
#define API_BRANDING_LOGO_H

#include "api/branding/image.h"

/* Reads the file and checks that it decodes whole. With a `path` of "", `png` stays empty. */
bool logo_read(const char *path, struct buffer *png, struct refusal *why);
/* As it is to be shown on the night sky. `png` is what logo_read gave. Slow. */
struct image logo_prepare(const struct buffer *png);

#endif
