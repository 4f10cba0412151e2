/* The web client's files, from the binary or from a developer's folder. */
#ifndef API_SITE_FILES_H
#define API_SITE_FILES_H

#include "api/branding/branding.h"

struct site_files;

struct site_files *site_files_create(const char *folder, struct http_port http,
                                     struct http_port lasting_http, struct job_port jobs,
                                     struct branding *branding);
void site_files_destroy(struct site_files *files);
/* False, with nothing answered, if there is no such file. */
bool site_files_serve(struct site_files *files, const struct http_request *request);

#endif
