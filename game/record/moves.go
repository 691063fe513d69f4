package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/input"
)

// claim reads a score, or a word that names the winner.
func claim(word string) (game.Result, bool) {
	switch strings.ToLower(word) {
	case "black", "1-0":
		return game.BlackWins, true
	case "white", "0-1":
		return game.WhiteWins, true
	case "draw", "1/2-1/2", "1⁄2-1⁄2", "0.5-0.5":
		return game.Draw, true
	default:
		return game.NoResult, strings.EqualFold(word, "unknown")
	}
}

var linkPattern = regexp.MustCompile(`(?i)playok\.com/\S*[?&]g=gm[+ ]([^#&\s]*)`)

// splitLabel parts "Round 2: h8 h9" at the colon, and takes the moves out of a PlayOK link.
func splitLabel(text string) (label, moves string) {
	if strings.Contains(text, "=") {
		if match := linkPattern.FindStringSubmatch(text); match != nil {
			return "", strings.ReplaceAll(match[1], "+", " ")
		}
	}
	if label, moves, ok := strings.Cut(text, ":"); ok && isLetter(text[0]) && !hasMoves(label) && hasMoves(moves) {
		return label, moves
	}
	return "", text
}

// isProse tells a title or a remark from a move string, even a broken one.
func isProse(text string) bool {
	_, moves := splitLabel(text)
	return !hasMoves(moves)
}

// hasMoves reports whether text begins with a move or has two in a row.
func hasMoves(text string) bool {
	expected := true
	for t := range tokens(text) {
		switch t.kind {
		case pointToken:
			if expected {
				return true
			}
			expected = true
		case wordToken:
			_, isClaim := claim(t.text)
			expected = expected && isClaim
		default:
		}
	}
	return false
}

// addToken takes in one part of a move string.
func (r *Record) addToken(t token) error {
	switch t.kind {
	case pointToken:
		p, ok := game.ParsePoint(strings.ReplaceAll(t.text, " ", ""))
		if !ok {
			return r.notA("point from a1 to o15", t.text)
		}
		return r.add(game.Place, p)
	case passToken:
		return r.add(game.Pass, 0)
	case numberToken:
		// Numbers count moves or pairs of them. One before the first move may number the game instead.
		if n, played := number(t.text), len(r.Plays); played > 0 && n != played+1 && n != played/2+1 {
			return r.notA("move or its number", t.text)
		}
		return nil
	default:
		result, ok := claim(t.text)
		if !ok {
			return r.notA("move", t.text)
		}
		r.Result = result
		return nil
	}
}

func (r *Record) addMoves(text string) error {
	for t := range tokens(text) {
		if err := r.addToken(t); err != nil {
			return err
		}
	}
	return nil
}

// numbering gives a line's first number, and how many numbers and moves it has.
func numbering(text string) (first, numbers, moves int) {
	for t := range tokens(text) {
		switch t.kind {
		case numberToken:
			first = cmp.Or(first, number(t.text))
			numbers++
		case pointToken, passToken:
			moves++
		default:
		}
	}
	return first, numbers, moves
}

// readMoves reads a game of one line, or of more if its moves are numbered.
func (rd *reader) readMoves() {
	r, start := blank(), rd.line
	label, text := splitLabel(start.text)
	r.Title = oneLine(label)
	r.Plays = make([]game.Action, 0, min(len(text)/2, maxMoves))
	err := input.At(start.number, r.addMoves(text))
	if first, numbers, moves := numbering(text); first == 1 && (numbers > 1 || moves <= 2) && start.before == 0 {
		for rd.advanceWithin() {
			rd.held = !continuesNumberedGame(rd.line.text)
			if rd.held {
				break
			}
			if err == nil {
				err = input.At(rd.line.number, r.addMoves(rd.line.text))
			}
		}
	}
	rd.emit(r, start.number, err)
}

func continuesNumberedGame(text string) bool {
	if _, isResult := claim(text); isResult || strings.HasPrefix(text, "1...") {
		return true
	}
	first, numbers, moves := numbering(text)
	if numbers == 0 {
		return moves == 1 && hasMoves(text)
	}
	return first > 1 && !isDigits(text) && !isOffsets(text) && (isDigit(text[0]) || hasMoves(text))
}

func (r *Record) moveString() (string, error) {
	if r.Settings.Setup != nil {
		return "", errors.New("a move string cannot hold set-up stones")
	}
	return fmt.Sprintln(r.moves()), nil
}
