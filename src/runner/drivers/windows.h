/* As much of this header as a generator that was written on Windows tends to use. */
#ifndef GRIDCHECK_WINDOWS_H
#define GRIDCHECK_WINDOWS_H
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* There `rand() * rand()` fits an `int`. seeded_clock.c looks for this. */
__attribute__((weak)) int gridcheck_rand_max = 0x7fff;
#undef RAND_MAX
#define RAND_MAX 0x7fff

#define Sleep(milliseconds) ((void)(milliseconds))
#define GetTickCount() ((unsigned)time(NULL))
#endif
