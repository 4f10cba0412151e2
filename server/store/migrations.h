/* The steps that lead from an empty file to today's schema. A released step never changes. */
#ifndef STORE_MIGRATIONS_H
#define STORE_MIGRATIONS_H

enum { SCHEMA_VERSION = 5 };

/* Step n leads from version n. */
extern const char *const migration_steps[SCHEMA_VERSION];

#endif
