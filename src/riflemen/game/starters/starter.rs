// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
use std::io;

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let n: usize = lines.next().unwrap().parse().unwrap();
    let placed: Vec<String> = lines.take(n).collect(); // such as "C5"
    eprintln!("placed: {placed:?}"); // debug text goes to stderr

    // A first try: pair the free files with the free ranks. It forgets diagonals and distance.
    let free = |line: &char| placed.iter().all(|square| !square.contains(*line));
    for (file, rank) in ('A'..='H').filter(free).zip(('1'..='8').filter(free)) {
        println!("{file}{rank}");
    }
}
