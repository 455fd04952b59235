// A first Battleship bot: one fixed fleet, and shots at random. Make `makemove` choose better.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

var fleet = []string{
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
}

type Move struct {
	r, c   int
	result byte
}

var random *rand.Rand
var fired [10][10]bool

// Called for each shot. `result` answers your previous shot: 'p' miss, 'w' wounded, 'k' killed,
// or '-' at first. `moves` holds the opponent's shots since then.
// What you print to standard error is kept with the game.
func makemove(result byte, moves []Move) (r, c int) {
	for {
		if r, c = random.Intn(10), random.Intn(10); !fired[r][c] {
			fired[r][c] = true
			return r, c
		}
	}
}

// Talks to the referee. You need not change it.
func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		words := strings.Fields(input.Text())
		if words[0] == "init" {
			seed, _ := strconv.ParseInt(words[1], 10, 64)
			random = rand.New(rand.NewSource(seed))
			fmt.Println(strings.Join(fleet, ""))
		} else {
			var moves []Move
			for i := 2; i < len(words); i += 3 {
				r, _ := strconv.Atoi(words[i])
				c, _ := strconv.Atoi(words[i+1])
				moves = append(moves, Move{r, c, words[i+2][0]})
			}
			fmt.Println(makemove(words[1][0], moves))
		}
	}
}
