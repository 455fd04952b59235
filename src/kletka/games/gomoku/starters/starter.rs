// A first Gomoku engine. It plays next to a stone, at random; make `makemove` choose better.
use std::io::BufRead;

type Board = Vec<Vec<usize>>; // by x and y: 0 is empty, 1 your stone, 2 your opponent's

// From 0 to limit - 1, at random.
fn below(seed: &mut u64, limit: usize) -> usize {
    *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
    (*seed >> 33) as usize % limit
}

// Called for each move: return (x, y). What you print with eprintln! is kept with the game.
fn makemove(seed: &mut u64, board: &Board) -> (usize, usize) {
    let size = board.len();
    let around = |at: usize| at.saturating_sub(1)..size.min(at + 2);
    let cells = (0..size).flat_map(|x| (0..size).map(move |y| (x, y)));
    let best = cells.filter(|&(x, y)| board[x][y] == 0).max_by_key(|&(x, y)| {
        let near = around(x).flat_map(|i| around(y).filter(move |&j| board[i][j] != 0));
        (near.count(), (x, y) == (size / 2, size / 2), below(seed, 99))
    });
    best.unwrap()
}

// The rest speaks the Gomocup protocol. You need not change it.

fn play(seed: &mut u64, board: &mut Board) {
    let (x, y) = makemove(seed, board);
    board[x][y] = 1;
    println!("{},{}", x, y);
}

fn main() {
    let (mut seed, mut board) = (1, Board::new());
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.trim().split(&[' ', ','][..]).collect();
        let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let size = *numbers.first().unwrap_or(&board.len());
        match (words[0], &numbers[..]) {
            ("START" | "RESTART", _) => {
                board = vec![vec![0; size]; size];
                println!("OK");
            }
            ("BOARD", _) => board = vec![vec![0; size]; size], // its stones follow, and then DONE
            ("TURN", &[x, y]) => {
                board[x][y] = 2;
                play(&mut seed, &mut board);
            }
            ("BEGIN" | "DONE", _) => play(&mut seed, &mut board),
            ("ABOUT", _) => println!("name=\"starter\", version=\"1\""),
            ("INFO" | "", _) => {}
            ("END", _) => return,
            (_, &[x, y, stone]) => board[x][y] = stone,
            _ => println!("UNKNOWN"),
        }
    }
}
