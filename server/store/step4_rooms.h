#define STEP4_ROOMS ""
