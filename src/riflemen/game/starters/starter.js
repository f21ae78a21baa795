// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
const n = Number(readline());
const placed = Array.from({ length: n }, () => readline()); // such as "C5"
console.error('placed:', placed); // debug text goes to stderr

// A first try: pair the free files with the free ranks. It forgets diagonals and distance.
const files = [...'ABCDEFGH'].filter((file) => placed.every((square) => square[0] !== file));
const ranks = [...'12345678'].filter((rank) => placed.every((square) => square[1] !== rank));
files.forEach((file, i) => console.log(file + ranks[i]));
