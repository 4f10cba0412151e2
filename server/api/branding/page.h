/* The text of the page, and of its manifest. */
#ifndef API_BRANDING_PAGE_H
#define API_BRANDING_PAGE_H

#include "api/branding/pictures.h"
#include "api/branding/preview.h"

/* As branding_fill_page. */
void page_fill(const struct branding_settings *settings, const struct pictures *pictures,
               struct buffer *page);
/* A filled page with the tags of a preview. `home` is the home page's address, or "". */
void page_write(const char *filled, struct preview *preview, const char *home,
                const char *site_name, const struct pictures *pictures, struct buffer *out);
void page_write_manifest(const char *site_name, const struct pictures *pictures,
                         struct buffer *out);

#endif
