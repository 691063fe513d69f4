package browsertest

import "testing"

// lessonFits checks that all of a lesson's words are in sight, with no scrolling.
func (b *tab) lessonFits() {
	b.t.Helper()
	if hidden := evaluate[int](b, `all("#texts")[0].scrollHeight - all("#texts")[0].clientHeight`); hidden > 1 {
		b.t.Errorf("%d px are out of sight of: %s", hidden, b.text("#texts"))
	}
}

func TestTheLessonsOnAPhone(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	ann := c.ann.open(phone)
	ann.press("Learn to play")
	ann.reads(status, "Make five")
	ann.sees(ownTurn)
	ann.audit(axe, "a lesson")
	ann.tap(cell("k6"))
	ann.reads(status, "After k6, White wins")
	ann.lessonFits()
	ann.audit(axe, "a mistake in a lesson")
	ann.press("Try again")
	ann.sees(ownTurn)
	ann.reload()

	course := [][]string{
		{"j8"}, {"h7"}, {"f6"}, {"f10"}, {"i8", "i7"}, {"i8", "j8"}, {"h8", "h7", "e10"}, {"j10"},
		{"Take White", "Try again", "Take Black", "f8", "i11"}, {"i8", "Try again", "h7", "k7"}, {"h8"},
	}
	for i, taps := range course {
		if i > 0 {
			ann.changes("#title", func() { ann.press("Next lesson") })
		}
		for _, tap := range taps {
			if isPoint := len(tap) <= 3; isPoint {
				ann.sees(ownTurn)
				ann.lessonFits()
				ann.changes(status, func() { ann.tap(cell(tap)) })
			} else {
				ann.lessonFits()
				ann.changes(status, func() { ann.press(tap) })
			}
		}
		ann.sees(`#status[data-ending="won"]`)
		ann.lessonFits()
	}
	ann.audit(axe, "the end of the lessons")
	ann.find("button", "Play a game")
	ann.press("Solve a puzzle")
	ann.reads("#title", "Puzzle")
}

func TestALessonCanBeChosenAndHinted(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(desktop)
	ann.press("Learn to play")
	ann.sees(ownTurn)
	const list = `select[name="lesson"]`
	evaluate[bool](ann, `Object.assign(all(¤)[0], {value: "six"}).dispatchEvent(new Event("change"))`, list)
	ann.reads("#title", "Exactly five")
	ann.press("Hint")
	ann.sees(cell("j10") + "[data-mark]")
	ann.lessonFits()
	ann.tap(cell("j10"))
	ann.reads(list, "Exactly five ✓")
}
