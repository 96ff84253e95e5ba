/* A monotonic clock. */
#ifndef ENGINE_PLATFORM_CLOCK_H
#define ENGINE_PLATFORM_CLOCK_H

#include <stdint.h>

/* Microseconds since an arbitrary moment. It keeps running while the process is suspended. */
int64_t clock_now_us(void);

void clock_sleep_ms(int ms);

#endif
