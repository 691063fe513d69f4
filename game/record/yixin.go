package record

import (
	"cmp"
	"regexp"

	"xobot/game/record/internal/fault"
)

var (
	yixinNumberPattern = regexp.MustCompile(`^\d{1,3}$`)
	yixinMovePattern   = regexp.MustCompile(`^(-?\d+)[\s,;]+(-?\d+)$`)
)

func isYixinNumber(text string) bool {
	text = cells(text)
	return len(text) <= 3 && yixinNumberPattern.MatchString(text)
}

// readYixin reads Yixin-Board's .sav: the height, the width and the number of moves, then a row and a column for each. A
// number that stands alone, or is too small for a board, is prose.
func (rd *reader) readYixin() {
	height := rd.line
	if number(cells(height.text)) < narrowestBoard || !rd.advanceIf(isYixinNumber) {
		rd.takeProse(height)
		return
	}
	r, err := blank(), fault.At(height.number, checkSize(cells(rd.line.text)+"x"+cells(height.text)))
	if !rd.advanceIf(isYixinNumber) {
		rd.emit(r, height.number, cmp.Or(err, fault.At(height.number, fault.CutRecord.New())))
		return
	}
	count, lines := rd.line, 0
	count.text = cells(count.text)
	isMove := func(text string) bool {
		return yixinMovePattern.MatchString(cells(text)) || lines < number(count.text) && isDigit(text[0])
	}
	for ; rd.advanceIf(isMove); lines++ {
		if err == nil {
			err = fault.At(rd.line.number, r.addYixinMove(rd.line.text))
		}
	}
	if err == nil && lines != number(count.text) {
		err = fault.At(count.number, fault.MoveCount.Of(count.text))
	}
	rd.emit(r, height.number, err)
	rd.titleMayCome = true
}

func (r *Record) addYixinMove(text string) error {
	match := yixinMovePattern.FindStringSubmatch(cells(text))
	if match == nil {
		return r.notA(fault.NotAMove, text)
	}
	return r.addFromTop(number(match[2]), number(match[1]), text)
}
