#define STEP4_ADMIN ""
