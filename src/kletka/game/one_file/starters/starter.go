// A first bot. It plays any legal move; make `makemove` choose better.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

var random *rand.Rand

// `view` is all that you may know of the game, line by line. Return one of `moves`.
// What you print to standard error is kept with the game.
func makemove(view, moves []string) string {
	return moves[random.Intn(len(moves))]
}

// The rest talks to the referee. You need not change it.

var input = bufio.NewScanner(os.Stdin)

func readLines(count string) (lines []string) {
	for left, _ := strconv.Atoi(count); left > 0 && input.Scan(); left-- {
		lines = append(lines, input.Text())
	}
	return lines
}

func main() {
	input.Buffer(nil, 1<<24)
	for input.Scan() {
		words := strings.Fields(input.Text())
		if words[0] == "init" { // a game begins; then come your side and the game's settings
			seed, _ := strconv.ParseInt(words[1], 10, 64)
			random = rand.New(rand.NewSource(seed))
		} else {
			fmt.Println(makemove(readLines(words[1]), readLines(words[2])))
		}
	}
}
