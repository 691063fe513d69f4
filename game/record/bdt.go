package record

import (
	"encoding/hex"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// bdtPattern is a tournament, then in brackets Black, White, the result, the moves, and fields that are passed over.
var bdtPattern = regexp.MustCompile(`^"?([^=]*)=\s*\[([^,]*),([^,]*),\s*([-+=?]?)\s*,([^,\]]*)([,\]]?)`)

// bdtAgainPattern is the end of one game and the start of another.
var bdtAgainPattern = regexp.MustCompile(`\][^=]*=\s*\[`)

func isBDT(text string) bool { return strings.Contains(text, "=") && bdtPattern.MatchString(text) }

// readBDT reads a line of a renju database.
func (rd *reader) readBDT() {
	r, match := blank(), bdtPattern.FindStringSubmatch(rd.line.text)
	r.Settings.Rule = game.Renju
	r.Title, r.Black, r.White = oneLine(strings.Trim(match[1], ", ")), oneLine(match[2]), oneLine(match[3])
	r.Result = map[string]game.Result{"+": game.BlackWins, "-": game.WhiteWins, "=": game.Draw}[match[4]]
	err := r.addHexMoves(strings.Join(strings.Fields(match[5]), ""))
	if match[6] == "" {
		err = fault.CutRecord.New()
	} else if err == nil && bdtAgainPattern.MatchString(rd.line.text[len(match[0])-1:]) {
		err = fault.SharedLine.New()
	}
	rd.emit(r, rd.line.number, fault.At(rd.line.number, err))
}

// addHexMoves reads two digits for each stone: its column and its row from 1, or zeros for a pass.
func (r *Record) addHexMoves(digits string) error {
	stones, unreadable := hex.DecodeString(digits)
	for i, stone := range stones {
		p, onBoard := game.PointAt(int(stone/16)-1, int(stone%16)-1)
		if !onBoard && stone != 0 {
			return r.notA(fault.OffBoard, digits[2*i:][:2])
		}
		if err := r.add(Node{Pass: !onBoard}.kind(), p); err != nil {
			return err
		}
	}
	if unreadable != nil {
		return r.notA(fault.NotAMove, digits[2*len(stones):])
	}
	return nil
}
