package simulation

import (
	"flag"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

var kills = flag.Int("kills", 6, "how many times to kill the program")

// TestTheProgramSurvivesKills has the same people play against the real binary, in real time.
func TestTheProgramSurvivesKills(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs the program")
	}
	t.Parallel()
	total := new(counters)
	// Telegram's clock gets ahead of the program's, which would refuse a Mini App's launch as one from the future.
	s := newSimulation(t, *firstSeed, total, false)
	if output, err := exec.Command("go", "build", "-o", s.dir, "xobot/cmd/xobot").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	s.clock.follow(time.Now)
	s.plan.linked, s.plan.tables, s.plan.hurried = true, 0, true
	s.openDB(s.emptyDatabase())

	s.runUntilKilled(func(*crashTrigger) {
		s.setUpRooms(s.awaitConfirmations)
		s.keepGamesGoing()
		s.playOnSocket()
	})
	for range *kills {
		s.runUntilKilled(func(c *crashTrigger) {
			s.reconnectPages()
			s.keepGamesGoing()
			if s.chance(30) {
				s.putMoverOnSocket()
			}
			c.arm(1 + s.random.IntN(6))
			s.act()
			time.Sleep(s.between(0, 40*time.Millisecond))
		})
		total.add("kills", 1)
		total.add("kills with a game going on", min(1, len(s.state.live())))
		total.add("kills with output waiting", s.db.count(`SELECT EXISTS (SELECT 1 FROM outbox)`))
		total.add("kills with updates unconfirmed", min(1, s.telegram.Pending()))
	}
	s.runUntilKilled(func(*crashTrigger) {
		s.await("every board to be shown", func() bool {
			s.must(s.inspect(busy))
			return s.checkBoards() == nil
		})
	})
	if verdict := s.db.column(`PRAGMA integrity_check`); len(verdict) != 1 || verdict[0] != "ok" {
		t.Errorf("the database is damaged: %q", verdict)
	}
	for _, g := range s.state.everyGame() {
		total.add("games", 1)
		total.add("plays", len(g.Plays()))
	}
	t.Logf("in all:\n%s", total)
}

// keepGamesGoing opens tables until there are two games, and returns once somebody has a board to answer.
func (s *simulation) keepGamesGoing() {
	s.await("a game to go on", func() bool {
		s.awaitConfirmations()
		s.must(s.inspect(busy))
		if len(s.state.live()) >= 2 {
			return slices.ContainsFunc(s.state.live(), s.moverSees)
		}
		if actions := s.tableActions(); len(actions) > 0 {
			s.do(actions[0])
		} else {
			s.plan.tables++
		}
		return false
	})
}

func (s *simulation) moverSees(g *record) bool { return g.mover() != xobot && s.sees(g, g.mover()) }

// putMoverOnSocket has somebody who has a board to answer open its page, and returns once that shows their turn.
func (s *simulation) putMoverOnSocket() (p *page, g *record) {
	s.await("a page to show a turn", func() bool {
		s.keepGamesGoing()
		movers := slices.DeleteFunc(s.state.live(), func(g *record) bool { return !s.moverSees(g) })
		if len(movers) == 0 {
			return false
		}
		g = movers[0]
		if pages := s.pagesAt(g, g.mover()); len(pages) > 0 {
			s.must(s.restore(pages[0]))
		} else {
			s.goToPage(g, g.mover(), func(came func() bool) bool { s.await("the way to the live board", came); return true })
		}
		p = s.presentPage(g, g.mover())
		return p != nil
	})
	return p, g
}

// playOnSocket makes sure of one play on a page, however few kills follow.
func (s *simulation) playOnSocket() {
	p, g := s.putMoverOnSocket()
	s.do(s.pressOn(p, g))
	s.await("a page's play to be taken", func() bool { return s.counters.of(playsOnPages) > 0 })
}

// addressWatcher finds in a program's log where it serves the live board.
type addressWatcher struct{ url atomic.Pointer[string] }

var servedAt = regexp.MustCompile(`serving the live board.*(http://127\.0\.0\.1:\d+/)`)

func (w *addressWatcher) Write(lines []byte) (int, error) {
	if found := servedAt.FindSubmatch(lines); found != nil {
		w.url.Store(new(string(found[1])))
	}
	return len(lines), nil
}

func (s *simulation) awaitConfirmations() {
	s.await("Telegram's updates to be confirmed", func() bool { return s.telegram.Pending() == 0 })
}

// runUntilKilled starts the program, and calls during once both platforms are online. It kills the program when
// that returns, unless the trigger has done so.
func (s *simulation) runUntilKilled(during func(*crashTrigger)) {
	s.t.Helper()
	// The platforms' clocks jump, so that their rate limits start afresh as the program's own pacing does.
	ahead := time.Until(s.clock.now()) + time.Minute
	s.clock.follow(func() time.Time { return time.Now().Add(ahead) })
	c := new(crashTrigger)
	proxies := s.startProxies(c)
	cmd := exec.CommandContext(s.t.Context(), filepath.Join(s.dir, "xobot"))
	// It inherits no setting, so that a developer's own tokens stay out of it.
	cmd.Dir, cmd.Env = s.dir, []string{
		"XOBOT_DISCORD_TOKEN=" + fakediscord.Token, "XOBOT_DISCORD_API=" + proxies[s.discord].URL,
		"XOBOT_TELEGRAM_TOKEN=" + faketelegram.Token, "XOBOT_TELEGRAM_API=" + proxies[s.telegram].URL, "XOBOT_DB=" + s.db.path,
		"XOBOT_WEB=127.0.0.1:0",
	}
	served := new(addressWatcher)
	cmd.Stderr = io.MultiWriter(logWriter{s.t, s.trace, c}, served)
	polls := s.telegram.Calls("getUpdates")
	s.must(cmd.Start())
	c.crash = func() {
		s.trace.add("FAULT: SIGKILL")
		if err := cmd.Process.Kill(); err != nil {
			s.t.Error(err)
		}
		s.discord.abandon()
	}
	func() {
		defer func() {
			c.fireNow()
			if err := cmd.Wait(); cmd.ProcessState.Exited() {
				s.t.Errorf("the program ended by itself: %v", err)
			}
			s.closeProxies(proxies)
			s.disconnectPages()
		}()
		s.await("the program to poll", func() bool { return s.telegram.Calls("getUpdates") > polls+1 })
		s.discord.AwaitBot()
		s.await("the program to serve the live board", func() bool { return served.url.Load() != nil })
		s.browsers.server = socketServer{*served.url.Load()}
		during(c)
	}()
	s.must(s.inspect(busy))
}
