// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
package main

import (
	"fmt"
	"os"
)

func main() {
	var fileTaken, rankTaken [8]bool
	var n int
	fmt.Scan(&n)
	for i := 0; i < n; i++ {
		var square string // such as "C5"
		fmt.Scan(&square)
		fileTaken[square[0]-'A'], rankTaken[square[1]-'1'] = true, true
	}
	fmt.Fprintln(os.Stderr, "placed:", n) // debug text goes to stderr

	// A first try: pair the free files with the free ranks. It forgets diagonals and distance.
	for file, rank := 0, 0; file < 8; file++ {
		if fileTaken[file] {
			continue
		}
		for rankTaken[rank] {
			rank++
		}
		rank++
		fmt.Printf("%c%d\n", 'A'+file, rank)
	}
}
