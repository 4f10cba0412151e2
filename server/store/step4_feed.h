#define STEP4_FEED ""
