package record

import (
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

var (
	// offsetsPattern is a pair at the start, or three numbers further on where the start is broken.
	offsetsPattern = regexp.MustCompile(`(?:^"?[-+−]?\d+|\d"? *[,;\t][\s"]*[-+−]?\d+)"? *[,;\t][\s"]*[-+−]?\d`)
	offsetPattern  = regexp.MustCompile(`^[-+]?\d+$`)
)

func isOffsets(text string) bool { return !hasMoves(text) && offsetsPattern.MatchString(text) }

// readOffsets reads a Gomocup opening: steps right and down from the centre.
func (rd *reader) readOffsets(l line) {
	r := blank()
	err := r.addOffsets(l.text)
	rd.emit(r, l.number, fault.At(l.number, err))
}

func (r *Record) addOffsets(text string) error {
	fields := strings.FieldsFunc(strings.ReplaceAll(text, "−", "-"), func(r rune) bool { return strings.ContainsRune(",; \t\"", r) })
	for ; len(fields) > 0; fields = fields[2:] {
		pair := strings.Join(fields[:min(2, len(fields))], ",")
		if len(fields) == 1 || !offsetPattern.MatchString(fields[0]) || !offsetPattern.MatchString(fields[1]) {
			return r.notA(fault.NotOffsets, pair)
		}
		if err := r.addFromTop(game.Size/2+number(fields[0]), game.Size/2+number(fields[1]), pair); err != nil {
			return err
		}
	}
	return nil
}
