// The site does not buffer stdout, so a bot there needs no fflush.
#include <stdio.h>

__attribute__((constructor(101))) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
