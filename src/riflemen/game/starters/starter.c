// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
#include <stdbool.h>
#include <stdio.h>

int main(void) {
    bool file_taken[8] = {false}, rank_taken[8] = {false};
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        char square[3];  // such as "C5"
        scanf("%2s", square);
        file_taken[square[0] - 'A'] = rank_taken[square[1] - '1'] = true;
    }
    fprintf(stderr, "placed: %d\n", n);  // debug text goes to stderr

    // A first try: pair the free files with the free ranks. It forgets diagonals and distance.
    for (int file = 0, rank = 0; file < 8; file++) {
        if (file_taken[file]) continue;
        while (rank_taken[rank]) rank++;
        printf("%c%d\n", 'A' + file, ++rank);
    }
    fflush(stdout);
}
