#include "base/table_code.h"

void table_code_draw(struct rng *rng, char code[TABLE_CODE_SIZE]) {
    code[0] = TABLE_CODE_INITIAL;
    for (int i = 1; i < TABLE_CODE_SIZE - 1; i++)
        code[i] = CODE_ALPHABET[rng_below(rng, sizeof CODE_ALPHABET - 1)];
    code[TABLE_CODE_SIZE - 1] = '\0';
}
