// Backtracking over the free files, with the taken lines as bit masks.
#include <array>
#include <cmath>
#include <iostream>
#include <string>

std::array<bool, 8> given;
std::array<int, 8> ranks, best;
double bestTotal = -1;

// One bit each for the rank and the two diagonals of a square.
long long lines(int file, int rank) {
    return 1LL << rank | 1LL << (8 + file + rank) | 1LL << (30 + file - rank);
}

void search(int file, long long taken, double total) {
    if (file == 8) {
        if (total > bestTotal) bestTotal = total, best = ranks;
    } else if (given[file]) {
        search(file + 1, taken, total);
    } else {
        for (int rank = 0; rank < 8; rank++) {
            if (taken & lines(file, rank)) continue;
            ranks[file] = rank;
            search(file + 1, taken | lines(file, rank), total + std::hypot(file, rank));
        }
    }
}

int main() {
    int n;
    long long taken = 0;
    for (std::cin >> n; n > 0; n--) {
        std::string square;
        std::cin >> square;
        given[square[0] - 'A'] = true;
        taken |= lines(square[0] - 'A', square[1] - '1');
    }
    search(0, taken, 0);
    for (int file = 0; file < 8; file++) {
        if (!given[file]) std::cout << char('A' + file) << best[file] + 1 << std::endl;
    }
}
