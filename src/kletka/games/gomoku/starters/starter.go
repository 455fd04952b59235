// A first Gomoku engine. It plays next to a stone, at random; make `makemove` choose better.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strings"
)

var size = 15
var board [32][32]int // by x and y: 0 is empty, 1 your stone, 2 your opponent's
var random = rand.New(rand.NewSource(1))

// Called for each move. What you print to standard error is kept with the game.
func makemove() (bestX, bestY int) {
	bestWorth := -1
	for x := 0; x < size; x++ {
		for y := 0; y < size; y++ {
			worth := random.Intn(99)
			if x == size/2 && y == size/2 {
				worth = 99
			}
			for i := x - 1; i <= x+1; i++ {
				for j := y - 1; j <= y+1; j++ {
					if i >= 0 && j >= 0 && i < size && j < size && board[i][j] != 0 {
						worth += 100
					}
				}
			}
			if board[x][y] == 0 && worth > bestWorth {
				bestWorth, bestX, bestY = worth, x, y
			}
		}
	}
	return bestX, bestY
}

// The rest speaks the Gomocup protocol. You need not change it.

func play() {
	x, y := makemove()
	board[x][y] = 1
	fmt.Printf("%d,%d\n", x, y)
}

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		var x, y, stone int
		line := strings.TrimSpace(input.Text())
		switch strings.Split(line, " ")[0] {
		case "START", "RESTART":
			fmt.Sscanf(line, "START %d", &size)
			board = [32][32]int{}
			fmt.Println("OK")
		case "BOARD": // its stones follow, and then DONE
			board = [32][32]int{}
		case "TURN":
			fmt.Sscanf(line, "TURN %d,%d", &x, &y)
			board[x][y] = 2
			play()
		case "BEGIN", "DONE":
			play()
		case "ABOUT":
			fmt.Println(`name="starter", version="1"`)
		case "INFO", "":
		case "END":
			return
		default:
			if _, err := fmt.Sscanf(line, "%d,%d,%d", &x, &y, &stone); err == nil {
				board[x][y] = stone
			} else {
				fmt.Println("UNKNOWN")
			}
		}
	}
}
