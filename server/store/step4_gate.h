#define STEP4_GATE                                                                                 \
    "ALTER TABLE players ADD COLUMN sign_on TEXT;"                                                 \
    "CREATE UNIQUE INDEX accounts_by_sign_on ON players (sign_on) WHERE sign_on NOTNULL;"
