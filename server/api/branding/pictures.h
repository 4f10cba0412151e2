/* The files under pictures/: icons, and the pictures of link previews. Each bears the logo, and is
 * drawn by a worker when it is first asked for. None says anything of a room or a player.
 */
#ifndef API_BRANDING_PICTURES_H
#define API_BRANDING_PICTURES_H

#include "api/branding/branding.h"

enum { PREVIEW_WIDTH = 1200, PREVIEW_HEIGHT = 600 };

struct pictures;

/* Both outlive it. An empty `logo` stands for Nolpan's. */
struct pictures *pictures_create(const struct buffer *logo, const struct branding_ports *ports);
void pictures_destroy(struct pictures *pictures);
/* False, with nothing answered, if there is no such picture. */
bool pictures_serve(struct pictures *pictures, const struct http_request *request);
/* From the home page, and different for another logo. An unknown name gives the site's preview. */
void pictures_write_address(const struct pictures *pictures, const char *name, struct buffer *out);

#endif
