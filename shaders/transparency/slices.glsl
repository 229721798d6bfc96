// The count of peels. Each ends one slice of a pixel's depth, and one more slice lies behind them all.
#if defined(PEELS_6)
#define PEEL_COUNT 6
#elif defined(PEELS_3)
#define PEEL_COUNT 3
#elif defined(PEELS_1)
#define PEEL_COUNT 1
#else
#define PEEL_COUNT 0
#endif

// Repeats a macro for each peel. Arrays of samplers would need a device feature.
#if PEEL_COUNT == 6
#define EACH_PEEL(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5)
#elif PEEL_COUNT == 3
#define EACH_PEEL(DO) DO(0) DO(1) DO(2)
#elif PEEL_COUNT == 1
#define EACH_PEEL(DO) DO(0)
#else
#define EACH_PEEL(DO)
#endif
