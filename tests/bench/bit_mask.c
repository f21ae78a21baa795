/* Counts the tilings of a board of at most 64 squares, by filling its first empty square.
 *
 * The file that it is given has a line for each placement: its piece, its squares as a bit mask
 * along the board's short side, and a weight. Placements with a weight are those of the piece that
 * is laid first, and each stands for that many symmetric ones. The others have 0.
 */
#include <inttypes.h>
#include <stdio.h>

enum { SQUARES = 64, PIECES = 32, POSES = 8 };

static uint64_t board, masks[SQUARES][PIECES][POSES];
static int poses[SQUARES][PIECES];

static uint64_t count(uint64_t filled, uint32_t in_hand) {
    if (filled == board) return 1;
    int first = __builtin_ctzll(~filled);
    uint64_t total = 0;
    for (uint32_t untried = in_hand; untried; untried &= untried - 1) {
        int piece = __builtin_ctz(untried);
        for (int pose = 0; pose < poses[first][piece]; pose++) {
            uint64_t mask = masks[first][piece][pose];
            if (!(mask & filled)) total += count(filled | mask, in_hand ^ 1u << piece);
        }
    }
    return total;
}

int main(int arguments, char **argument) {
    FILE *file = arguments == 2 ? fopen(argument[1], "r") : NULL;
    if (!file) return 2;
    uint32_t pieces = 0;
    uint64_t mask, starts[SQUARES * POSES], total = 0;
    int weights[SQUARES * POSES], start = 0;
    for (int piece, weight; fscanf(file, "%d %" SCNu64 " %d", &piece, &mask, &weight) == 3;) {
        int first = __builtin_ctzll(mask);
        board |= mask;
        if (weight) {
            starts[start] = mask;
            weights[start++] = weight;
        } else {
            masks[first][piece][poses[first][piece]++] = mask;
            pieces |= 1u << piece;
        }
    }
    while (start--) total += weights[start] * count(starts[start], pieces);
    printf("%" PRIu64 "\n", total);
}
