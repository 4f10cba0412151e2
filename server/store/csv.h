/* People's text in a CSV file. */
#ifndef STORE_CSV_H
#define STORE_CSV_H

#include "base/buffer.h"

#include <stdbool.h>

/* Without it, Excel reads the file in the computer's own code page. */
#define CSV_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* One cell, which no spreadsheet runs as a formula. `for_spreadsheet` also keeps a name such as 007
 * from becoming a number. */
void csv_write_text(const char *text, bool for_spreadsheet, struct buffer *out);

#endif
