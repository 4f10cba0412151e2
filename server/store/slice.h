/* Every room waits for the writer, so long work is done a slice at a time. A unit is about the cost
 * of deleting one small match.
 */
#ifndef STORE_SLICE_H
#define STORE_SLICE_H

enum { SLICE_UNITS = 25, SLICE_BYTES_A_UNIT = 64 << 10 };

struct slice {
    int left; /* At 0 or below, work stops and counts as unfinished. */
};

#define NEW_SLICE (&(struct slice){SLICE_UNITS})

#endif
