package record

import (
	"regexp"
	"strings"

	"xobot/game/record/internal/fault"
)

var recMovePattern = regexp.MustCompile(`^\d+\s*[,;\t]\s*\d+\s*[,;\t]\s*\d+$`)

// cells removes what a spreadsheet adds to a row: quotation marks, and separators for its empty columns.
func cells(text string) string { return strings.TrimRight(strings.ReplaceAll(text, `"`, ""), ",; \t") }

func isRec(text string) bool {
	return (isDigit(text[0]) || text[0] == '"') && recMovePattern.MatchString(cells(text))
}

func isRecCode(text string) bool { return psqCodePattern.MatchString(cells(text)) }

// readRec reads Piskvork's .rec: two names, then a column, a row and a time for each move, and a closing code. Without the
// names the moves could be PSQ's, which count from 1.
func (rd *reader) readRec() {
	first := rd.line
	goesOn := func(text string) bool {
		return psqBrokenPattern.MatchString(cells(text)) || psqMovePattern.MatchString(cells(text))
	}
	if !rd.comesNext(func(text string) bool { return isRec(text) || isRecCode(text) }) {
		rd.readOffsets(first)
		return
	}
	r, names := blank(), rd.prose
	err := fault.At(first.number, fault.NoHeader.New())
	switch {
	case psqBrokenPattern.MatchString(cells(names[1].text)):
		err = fault.At(names[1].number, r.notA(fault.NotAPSQMove, names[1].text))
	case names[0].text != "":
		r.Black, r.White, err = oneLine(cells(names[0].text)), oneLine(cells(names[1].text)), r.addRecMove(first)
	}
	if rd.title == names[0] {
		rd.title = line{}
	}
	for rd.advanceIf(goesOn) {
		if err == nil {
			err = r.addRecMove(rd.line)
		}
	}
	rd.advanceIf(isRecCode)
	rd.emit(r, first.number, err)
	rd.titleMayCome = true
}

func (r *Record) addRecMove(l line) error {
	match := psqMovePattern.FindStringSubmatch(cells(l.text))
	if match == nil {
		return fault.At(l.number, r.notA(fault.NotAPSQMove, l.text))
	}
	return fault.At(l.number, r.addFromTop(number(match[1]), number(match[2]), match[1]+","+match[2]))
}
