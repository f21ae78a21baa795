// Backtracking over the free files; each call returns the best formation below it.
use std::io;

type Square = (u8, u8);

fn total(placed: &[Square]) -> f64 {
    placed.iter().map(|&(file, rank)| f64::from(file).hypot(rank.into())).sum()
}

fn best(placed: Vec<Square>) -> Option<Vec<Square>> {
    let Some(file) = (0..8).find(|&file| placed.iter().all(|&(f, _)| f != file)) else {
        return Some(placed);
    };
    (0..8)
        .filter(|&rank| placed.iter().all(|&(f, r)| r != rank && f.abs_diff(file) != r.abs_diff(rank)))
        .filter_map(|rank| best([&placed[..], &[(file, rank)]].concat()))
        .max_by(|a, b| total(a).total_cmp(&total(b)))
}

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let n = lines.next().unwrap().parse().unwrap();
    let opening = lines.take(n).map(String::into_bytes).map(|name| (name[0] - b'A', name[1] - b'1'));
    for &(file, rank) in &best(opening.collect()).unwrap()[n..] {
        println!("{}{}", char::from(b'A' + file), rank + 1);
    }
}
