// Package gomocup speaks both sides of the Gomocup (Piskvork) protocol: [Serve] makes Xobot an engine for
// other programs, Yixin-Board among them, and a [Client] drives another program as an engine.
package gomocup

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"xobot/game"
)

// ruleNumbers are the values of "INFO rule" that mean each win rule. The first is the one that a Client sends.
// They are bit sets, and the bit for exact fives (1) adds nothing to renju (4).
var ruleNumbers = map[game.Rule][]int64{game.Freestyle: {0}, game.Classic: {1}, game.Renju: {4, 5}}

// owner is the third number on a line of a BOARD.
type owner int

const (
	own owner = iota + 1
	opponents
)

// swapAnswer is how an engine takes the other colour than that of the next stone in Swap2.
const swapAnswer = "SWAP"

// coordinates gives the column and the row from the top, both counted from 0.
func coordinates(p game.Point) (x, y int) { return p.Column(), game.Size - 1 - p.Row() }

func formatPoint(p game.Point) string {
	x, y := coordinates(p)
	return fmt.Sprintf("%d,%d", x, y)
}

func parsePoint(text string) (game.Point, error) {
	x, y, _ := strings.Cut(text, ",")
	column, columnErr := strconv.Atoi(strings.TrimSpace(x))
	row, rowErr := strconv.Atoi(strings.TrimSpace(y))
	point, inside := game.PointAt(column, game.Size-1-row)
	if columnErr != nil || rowErr != nil || !inside {
		return 0, fmt.Errorf("%.40q is not a point from 0,0 to %[2]d,%[2]d", text, game.Size-1)
	}
	return point, nil
}

// splitWord gives a line's first word in capitals, and the rest.
func splitWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return strings.ToUpper(word), strings.TrimSpace(rest)
}

// readLines sends the lines that are wanted and not blank, until the input ends or stop is closed. They may
// end in CR, LF or both. A line longer than the scanner's buffer comes in pieces.
func readLines(r io.Reader, wanted func(string) bool, stop <-chan struct{}) <-chan string {
	lines := make(chan string, 16)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(r)
		scanner.Split(splitLines)
		for scanner.Scan() {
			line := strings.Join(strings.Fields(scanner.Text()), " ")
			if line == "" || !wanted(line) {
				continue
			}
			select {
			case lines <- line:
			case <-stop:
				return
			}
		}
	}()
	return lines
}

func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 || len(data) >= bufio.MaxScanTokenSize {
		return len(data), data, nil
	}
	return 0, nil, nil
}
