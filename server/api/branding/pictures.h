/* The files under pictures/: icons, and the pictures of link previews. Each bears the logo, and is
 * drawn by a worker when it is first asked for. None says anything of a room or a player.
 */
#ifndef API_BRANDING_PICTURES_H
#define API_BRANDING_PICTURES_H

#include "api/branding/branding.h"
#include "api/branding/design.h"

struct pictures;

/* Both outlive it. */
struct pictures *pictures_create(const struct branding_settings *settings,
                                 const struct branding_ports *ports);
void pictures_destroy(struct pictures *pictures);
/* False, with nothing answered, if there is no such picture. */
bool pictures_serve(struct pictures *pictures, const struct http_request *request);
/* Of an icon: from the home page, and different for another logo. */
void pictures_write_address(const struct pictures *pictures, const char *name, struct buffer *out);
/* Likewise of a game's preview, or its daily's. A game that has none gets the site's. */
void pictures_write_preview_address(const struct pictures *pictures, const char *game, bool daily,
                                    struct buffer *out);

#endif
