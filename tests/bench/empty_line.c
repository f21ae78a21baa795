/* A bot of Invasion that answers at once, and places nothing. */
#include <stdio.h>

int main(void) { return puts("") < 0; }
