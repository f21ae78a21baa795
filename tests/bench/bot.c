/* A winning bot that starts and answers so fast that the judge's own cost shows. */
#include <math.h>
#include <stdio.h>

static int given[8], ranks[8], best_ranks[8];
static double best = -1;

static void search(int file, int taken, int rising, int falling, double total) {
    if (file == 8 && total > best) {
        best = total;
        for (int i = 0; i < 8; i++) best_ranks[i] = ranks[i];
    }
    for (int rank = 0; file < 8 && rank < 8; rank++) {
        int bit = 1 << rank;
        if ((taken | rising | falling) & bit || (given[file] && given[file] != rank + 1)) continue;
        ranks[file] = rank;
        search(file + 1, taken | bit, (rising | bit) << 1, (falling | bit) >> 1,
               total + sqrt(file * file + rank * rank));
    }
}

int main(void) {
    int count;
    char square[3];
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%2s", square) == 1) given[square[0] - 'A'] = square[1] - '0';
    search(0, 0, 0, 0, 0);
    for (int file = 0; file < 8; file++)
        if (!given[file]) printf("%c%d\n", 'A' + file, best_ranks[file] + 1);
    return 0;
}
