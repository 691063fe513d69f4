package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/record"
)

// positionAnswer is what a command prints about one position.
type positionAnswer interface {
	fmt.Stringer
	writeJSON(io.Writer) error
}

// answerPositions prints an answer for each position on standard input, before it waits for the next. answer is given either
// a game in progress or the fault in its record, and gives back any fault beside what to print.
func answerPositions(rule game.Rule, asJSON bool, answer func(*game.Game, error) (positionAnswer, error)) error {
	signal.Reset() // Ctrl-C must end a read of standard input at once.
	positions, faults := 0, 0
	for judgement := range record.Judge(os.Stdin, rule) {
		positions++
		answered, fault := answer(judgement.Game, unplayable(judgement))
		if fault != nil {
			faults++
		}
		var err error
		if asJSON {
			err = answered.writeJSON(os.Stdout)
		} else {
			_, err = fmt.Printf("position %d: %s\n", positions, answered)
		}
		if err != nil {
			return err
		}
	}
	if faults > 0 {
		return fmt.Errorf("standard input: a fault in %d of %d positions", faults, positions)
	}
	return nil
}

func unplayable(j record.Judgement) error {
	switch {
	case j.Fault != nil:
		return j.Fault
	case j.Game.Over():
		return fmt.Errorf("the game is already over: %s", j)
	default:
		return nil
	}
}

func checkSearchTime(limit time.Duration) error {
	if limit <= 0 {
		return fmt.Errorf("--time must be more than 0, such as 2s, and is %v", limit)
	}
	return nil
}

func jsonLines(out io.Writer) *json.Encoder {
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return lines
}

func joined(points []game.Point, separator string) string {
	names := make([]string, len(points))
	for i, point := range points {
		names[i] = point.String()
	}
	return strings.Join(names, separator)
}
