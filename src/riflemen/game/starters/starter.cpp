// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
#include <iostream>
#include <string>

int main() {
    bool fileTaken[8] = {}, rankTaken[8] = {};
    int n;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        std::string square;  // such as "C5"
        std::cin >> square;
        fileTaken[square[0] - 'A'] = rankTaken[square[1] - '1'] = true;
    }
    std::cerr << "placed: " << n << std::endl;  // debug text goes to stderr

    // A first try: pair the free files with the free ranks. It forgets diagonals and distance.
    for (int file = 0, rank = 0; file < 8; file++) {
        if (fileTaken[file]) continue;
        while (rankTaken[rank]) rank++;
        std::cout << char('A' + file) << ++rank << std::endl;
    }
}
