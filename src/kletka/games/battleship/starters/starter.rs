// A first Battleship bot: one fixed fleet, and shots at random. Make `makemove` choose better.
use std::io::BufRead;

const FLEET: [&str; 10] = [
    "####.###..",
    "..........",
    "###.##.##.",
    "..........",
    "##........",
    "......#...",
    "..#.......",
    "........#.",
    "....#.....",
    "..........",
];

type Move<'a> = (usize, usize, &'a str); // a row, a column and the answer

// From 0 to limit - 1, at random.
fn below(seed: &mut u64, limit: usize) -> usize {
    *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
    (*seed >> 33) as usize % limit
}

// Called for each shot. `_result` answers your previous shot: 'p' miss, 'w' wounded, 'k' killed,
// or '-' at first. `_moves` holds the opponent's shots since then.
// What you print to standard error is kept with the game.
fn makemove(seed: &mut u64, unknown: &mut Vec<usize>, _result: &str, _moves: &[Move]) -> [usize; 2] {
    let cell = unknown.remove(below(seed, unknown.len()));
    [cell / 10, cell % 10] // the row and the column
}

// Talks to the referee. You need not change it.
fn main() {
    let (mut seed, mut unknown) = (0, (0..100).collect());
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split(' ').collect();
        if words[0] == "init" {
            seed = words[1].parse().unwrap();
            println!("{}", FLEET.concat());
        } else {
            let moves: Vec<Move> = words[2..]
                .chunks(3)
                .map(|shot| (shot[0].parse().unwrap(), shot[1].parse().unwrap(), shot[2]))
                .collect();
            let [r, c] = makemove(&mut seed, &mut unknown, words[1], &moves);
            println!("{} {}", r, c);
        }
    }
}
