#define STEP4_CALENDAR ""
