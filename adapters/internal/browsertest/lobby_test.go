package browsertest

import "testing"

func TestAGameWithXobotHasOnlyAChosenClock(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(phone)
	ann.press("Play Xobot")
	ann.sees(ownTurn)
	ann.lacks(".clock")
	ann.tap("#to-lobby")
	ann.choose("time", "time=10+10")
	ann.press("Play Xobot")
	ann.sees(".clock")

	bob := c.bob.open(phone)
	bob.press("Play someone")
	bob.reads("#title", "10+10")
	bob.press("Rules")
	bob.reads("#dialog", "10+10 is the clock")
}

func TestTheLobbyExplainsItsTerms(t *testing.T) {
	ann := newClub(t).ann.open(phone)
	ann.await(`all("#lobby :is(button, select)")[0]?.textContent === "Play someone"`)
	ann.press("Explain")
	for _, part := range []string{"10+10 is the clock", "is rated", "Elo rating", "Xobot's power"} {
		ann.reads("#dialog", part)
	}
	ann.press("Close")
	ann.choose("game", soosyrv8.terms)
	ann.choose("time", "time=3+2")
	ann.choose("mode", "mode=friendly")
	ann.choose("turn", "turn=first")
	ann.press("Explain")
	for _, part := range []string{"3+2 is the clock", "is friendly", "Soosyrv"} {
		ann.reads("#dialog", part)
	}
}
