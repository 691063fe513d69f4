package simulation

import (
	"testing"
	"time"

	"xobot/bot/live"
)

// gameOnPages is a club with one game, which Vic is to begin. Both players have it on a page.
func gameOnPages(t *testing.T) (s *simulation, vic, cat *page) {
	s = quietClub(t, func(p *plan) { p.live = true })
	s.script("Vic: play first classic 5+3", "Cat: join #1")
	return s, s.putOnPage(s.state.games[1], "Vic"), s.putOnPage(s.state.games[1], "Cat")
}

func (s *simulation) playOn(p *page) {
	s.t.Helper()
	s.must(s.checkPlaysAdded(p.table, 1, s.pressOn(p, s.state.games[p.table])))
}

// afterDamage gives what a check finds once a statement has changed the database of a bot that has stopped, and undoes that.
func (s *simulation) afterDamage(statement string, check func() error) error {
	intact := s.state
	s.db.exec(`BEGIN`)
	defer func() { s.db.exec(`ROLLBACK`); s.state = intact }()
	s.db.exec(statement)
	if err := s.inspect(busy); err != nil {
		return err
	}
	return check()
}

func TestDamageToAGameOnPagesIsFound(t *testing.T) {
	s, vic, cat := gameOnPages(t)
	s.playOn(vic)
	s.wait(glance)
	s.playOn(cat)
	// Nothing shows Cat her second turn until her page is back.
	s.process.proxies[s.discord].with(func(w *proxyState) { w.refusesCalls = true })
	s.disconnect(cat, true)
	s.wait(time.Second)
	s.playOn(vic)
	s.wait(glance)
	s.must(s.restore(cat))
	s.wait(glance)
	s.playOn(cat)
	s.stop()

	check := func() error { return s.checkCharges(time.Time{}) }
	s.must(check())
	const credit = `WHERE kind = 'credit' AND value = 10000`
	const lastStone = `WHERE number = (SELECT max(number) FROM actions WHERE kind = 'place')`
	for violation, statement := range map[string]string{
		"Cat was charged for 1s before being given the turn":  `UPDATE actions SET value = 9000 ` + credit,
		"Cat was credited with 1s after their page was given": `UPDATE actions SET at = at + 1000, value = 11000 ` + credit,
		"a move on a screen is lost":                          `UPDATE actions SET value = 0 ` + lastStone,
	} {
		wantViolation(t, s.afterDamage(statement, check), violation)
	}
}

func TestAPressThatCountsTwiceIsFound(t *testing.T) {
	s, vic, cat := gameOnPages(t)
	// Without its revision, a press is good in any position.
	late, _ := pressFor(vic, "move a1 #1")
	late.Revision = 0
	s.script("Vic: move h8")
	s.playOn(cat)
	wantViolation(t, s.checkPlaysAdded(1, 0, pressing(vic, late)), "Vic's presses have added 1 plays")
}

func TestASignInThatIsLostOrOutlastsItsTimeIsFound(t *testing.T) {
	s, vic, cat := gameOnPages(t)
	s.start(s.stop())
	cat.since = cat.since.Add(-signInLife)
	wantViolation(t, s.connect(cat), "Cat's sign-in outlasts")
	s.db.exec(`DELETE FROM sign_ins`)
	wantViolation(t, s.connect(vic), "Vic's page is shut out")
}

// Here the bot is told one thing about a page, and the checks another.
func TestAChatOrPageThatDoesTheOthersJobIsFound(t *testing.T) {
	s, vic, cat := gameOnPages(t)
	s.wait(time.Minute)
	s.playOn(vic)
	s.leave(cat, func() { cat.hidden = true })
	wantViolation(t, s.checkPages(), "Cat's page is gone, and their chat lacks the board")
	cat.hidden = false
	s.wait(time.Minute + glance)

	vic.connection.close(false)
	vic.connection = deadConnection{}
	s.do(s.pressOn(cat, s.state.games[1]))
	s.settle()
	s.must(s.inspect(idle))
	err := s.checkPages()
	wantViolation(t, err, "Vic is pinged with the page in sight")
	wantViolation(t, err, "Vic's page is behind")
}

type deadConnection struct{}

func (deadConnection) send(live.Request) {}
func (deadConnection) flush() error      { return nil }
func (deadConnection) close(bool)        {}
