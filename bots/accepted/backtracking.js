// Grow every legal partial formation by one file at a time, then keep the safest.
const FILES = 'ABCDEFGH';
const LINES = [0, 1, 2, 3, 4, 5, 6, 7];

const opening = Array.from({ length: Number(readline()) }, () => readline())
  .map(([file, rank]) => [FILES.indexOf(file), rank - 1]);

const fits = (placed, file, rank) =>
  placed.every(([f, r]) => r !== rank && Math.abs(f - file) !== Math.abs(r - rank));
const grow = (placed, file) =>
  LINES.filter((rank) => fits(placed, file, rank)).map((rank) => [...placed, [file, rank]]);
const total = (placed) => placed.reduce((sum, [f, r]) => sum + Math.hypot(f, r), 0);

const best = LINES.filter((file) => opening.every(([f]) => f !== file))
  .reduce((partial, file) => partial.flatMap((placed) => grow(placed, file)), [opening])
  .reduce((a, b) => (total(b) > total(a) ? b : a));

for (const [file, rank] of best.slice(opening.length)) console.log(FILES[file] + (rank + 1));
