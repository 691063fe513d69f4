package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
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

func isClaim(word string) bool {
	_, is := claim(word)
	return is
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
		if colourWords[strings.ToLower(label)] == game.Empty || !markingOf(text).both {
			return label, moves
		}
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
			expected = expected && (isClaim(t.text) || t.colour != game.Empty)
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
			return r.notA(fault.NotAPoint, t.text)
		}
		return r.add(game.Place, p)
	case passToken:
		return r.add(game.Pass, 0)
	case numberToken:
		// Numbers count moves or pairs of them. One before the first move may number the game instead.
		if n, played := number(t.text), len(r.Plays); played > 0 && n != played+1 && n != played/2+1 {
			return r.notA(fault.NotANumber, t.text)
		}
		return nil
	default:
		result, ok := claim(t.text)
		if !ok {
			return r.notA(fault.NotAMove, t.text)
		}
		r.Result = result
		return nil
	}
}

// addMoves holds any marks to the colours whose turn it is.
func (r *Record) addMoves(text string) error {
	marks, marked := markingOf(text), game.Empty
	for t := range tokens(text) {
		switch {
		case t.colour != game.Empty && marks.before:
			marked = t.colour
			continue
		case t.colour != game.Empty && marks.after:
			if t.colour == r.nextColour() {
				return fault.WrongColour.New().AtMove(len(r.Plays))
			}
			continue
		case t.isMove() && marked != game.Empty:
			if marked != r.nextColour() {
				return fault.WrongColour.New().AtMove(len(r.Plays) + 1)
			}
			if !marks.both {
				marked = game.Empty
			}
		}
		if err := r.addToken(t); err != nil {
			return err
		}
	}
	return nil
}

// numbering gives a line's first number, and how many numbers and moves it has. No number stands for more than two moves, so
// it stops at a third that has had none.
func numbering(text string) (first, numbers, moves int) {
	for t := range tokens(text) {
		switch t.kind {
		case numberToken:
			first = cmp.Or(first, number(t.text))
			numbers++
		case pointToken, passToken:
			if moves++; moves > 2 && numbers == 0 {
				return 0, 0, moves
			}
		default:
		}
	}
	return first, numbers, moves
}

// readMoves reads a game of one line, or of more if its moves are numbered or marked. A column of bare moves is one tree, but
// Read has always given a record for each line.
func (rd *reader) readMoves() {
	r, start := blank(), rd.line
	label, text := splitLabel(numbersBeforeMarks(start.text))
	r.Title = oneLine(label)
	r.Plays = make([]game.Action, 0, min(len(text)/2, maxMoves))
	err := start.at(r.addMoves(text))
	addLines := func(goesOn func(text string) bool) {
		for rd.advanceIf(goesOn) {
			if err == nil {
				err = rd.line.at(r.addMoves(rd.line.text))
			}
		}
	}
	// A line that has the first move again begins another game.
	again := func(text string) bool { return firstMove(text) == firstMove(start.text) }
	switch first, numbers, moves := numbering(text); {
	case first == 1 && (numbers > 1 || moves <= 2):
		addLines(continuesNumberedGame)
	case moves > 2:
	case markingOf(text).before:
		addLines(func(text string) bool { return isMarkedPair(text) && !again(text) })
	case isLoneMove(start.text) && rd.wholeTrees:
		addLines(func(text string) bool { return isLoneMove(text) && !again(text) })
		if len(r.Plays) > 1 {
			// Any colours were the moves', and neither a label nor a winner.
			r.Title, r.Result = "", game.NoResult
			addLines(isClaim)
		}
	case isLoneMove(start.text):
		rd.doubts.column, rd.loneMove = rd.games > 0 && rd.loneMove == rd.games, rd.games+1
	}
	rd.emit(r, start.number, err)
}

// isLoneMove reports whether a line has one move, and nothing else but its colour.
func isLoneMove(text string) bool {
	moves := 0
	for t := range tokens(text) {
		if t.isMove() {
			moves++
		} else if t.colour == game.Empty {
			return false
		}
	}
	return moves == 1
}

func isMarkedPair(text string) bool {
	_, _, moves := numbering(text)
	return moves > 0 && moves <= 2 && markingOf(text).before
}

func firstMove(text string) string {
	for t := range tokens(text) {
		if t.isMove() {
			return strings.ToLower(t.text)
		}
	}
	return ""
}

func continuesNumberedGame(text string) bool {
	if isClaim(text) || strings.HasPrefix(text, "1...") {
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
		return "", fault.SetUpInMoves.New()
	}
	return fmt.Sprintln(r.moves()), nil
}
