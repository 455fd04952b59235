// A first bot. It plays any legal move; make `makemove` choose better.
use std::io::BufRead;

// From 0 to limit - 1, at random.
fn below(seed: &mut u64, limit: usize) -> usize {
    *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
    (*seed >> 33) as usize % limit
}

// `_view` is all that you may know of the game, line by line. Return one of `moves`.
// What you print with eprintln! is kept with the game.
fn makemove(seed: &mut u64, _view: &[String], moves: &[String]) -> String {
    moves[below(seed, moves.len())].clone()
}

// Talks to the referee. You need not change it.
fn main() {
    let stdin = std::io::stdin();
    let mut lines = stdin.lock().lines().map(Result::unwrap);
    let mut seed = 0;
    while let Some(line) = lines.next() {
        let words: Vec<&str> = line.split(' ').collect();
        if words[0] == "init" {
            seed = words[1].parse().unwrap(); // then come your side and the game's settings
        } else {
            let view: Vec<String> = lines.by_ref().take(words[1].parse().unwrap()).collect();
            let moves: Vec<String> = lines.by_ref().take(words[2].parse().unwrap()).collect();
            println!("{}", makemove(&mut seed, &view, &moves));
        }
    }
}
