package simulation

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"
)

var (
	seeds     = flag.Int("seeds", 6, "how many seeds to simulate")
	firstSeed = flag.Int("first", 1, "the first seed")
	showTrace = flag.Bool("trace", false, "print the trace of a seed that passes, too")
)

const day = 24 * time.Hour

func TestAClubSurvivesFaults(t *testing.T) {
	total := new(counters)
	t.Cleanup(func() { t.Logf("in all:\n%s", total) })
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			s := newSimulation(t, seed, total, seed%2 == 1)
			s.open()
			for range s.plan.steps {
				s.step()
			}
			s.must(s.playOut())
			s.wait(oneOf(s, 32*day, 32*day, 32*day, 220*day))
			s.sumUp()
		})
	}
}

// simulation is one club's life. Its fields belong to the test's goroutine.
type simulation struct {
	t        *testing.T
	dir      string
	closers  []func()
	random   *rand.Rand
	trace    *trace
	counters *counters
	clock    *clock

	discord  *discordCommunity
	telegram *telegramCommunity
	screens  *screens
	browsers browsers
	plan     plan

	process *process
	db      *dbReader
	// state is what the last inspection found.
	state state

	outages map[community]*outage
	// lastOutage is when a platform last went offline or came back.
	lastOutage time.Time
	// delayed are actions that are done, and have yet to reach their platform.
	delayed []action
	// unnoticed has the games with a board that was deleted without the bot being told.
	unnoticed map[int]bool
	// endRefused has the games that ended while a chat refused the bot's messages.
	endRefused map[int]bool
}

// newSimulation begins a few minutes before a month turns.
func newSimulation(t *testing.T, seed int, total *counters, hasMiniApp bool) *simulation {
	s := &simulation{
		t: t, dir: t.TempDir(), random: rand.New(rand.NewPCG(uint64(seed), 0)), counters: total, clock: new(clock),
		outages: map[community]*outage{}, unnoticed: map[int]bool{}, endRefused: map[int]bool{},
		browsers: browsers{stored: map[string]signIn{}, left: map[seat]bool{}},
	}
	s.clock.stopAt(time.Date(2027, 2, 1, 4, 0, -s.random.IntN(300), 0, time.UTC))
	s.trace = &trace{now: s.clock.now}
	t.Cleanup(func() {
		s.disconnectPages()
		for _, closer := range slices.Backward(s.closers) {
			closer()
		}
		if t.Failed() || *showTrace {
			t.Logf("seed %d, which -first %[1]d -seeds 1 runs alone:\n%s", seed, s.trace)
		}
		// Package testing keeps a cleanup, and all that it refers to, until the last seed has ended.
		*s = simulation{}
	})
	s.discord, s.telegram = newDiscordCommunity(t, s.clock.now), newTelegramCommunity(t, s.clock.now, hasMiniApp)
	s.closers = append(s.closers, s.discord.Close, s.telegram.close)
	s.screens, s.plan = newScreens(s.clock.now), s.drawPlan(seed)
	return s
}

func (s *simulation) communities() []community { return []community{s.discord, s.telegram} }

var linkCode = regexp.MustCompile(`\b[A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4}\b`)

// open starts the bot on an empty database, and has the moderators set up their rooms.
func (s *simulation) open() {
	if s.plan.sharded {
		s.discord.RequireShards(2)
	}
	s.start(s.emptyDatabase())
	s.setUpRooms(s.settle)
	if s.db.count(`SELECT count(*) FROM communities JOIN rooms ON id = room_id WHERE max_power = 1`) != len(s.communities()) {
		s.must(errors.New("the moderators have not limited Xobot's power"))
	}
	s.wait(15 * time.Second)
}

func (s *simulation) setUpRooms(settle func()) {
	if s.plan.linked {
		code := linkCode.FindString(s.discord.users[s.discord.moderator()].Slash(s.discord.channel, "mod link").Text)
		s.do(s.command(s.telegram.moderator(), "mod link "+code))
		settle()
	}
	for _, c := range s.communities() {
		s.do(s.command(c.moderator(), "mod set power=1ms"))
	}
	for _, name := range s.telegram.people() {
		if s.chance(50) {
			s.trace.add("%s opens a private chat with the bot", name)
			s.telegram.users[name].Say(s.telegram.users[name].Private(), "/start")
		}
	}
	settle()
}

// step is a fault, perhaps, and then something that people do.
func (s *simulation) step() {
	s.endOutagesThatAreDue()
	s.changeViews()
	if s.chance(45) {
		s.injectFault()
		s.wait(0)
	}
	if len(s.delayed) > 0 && s.chance(25) {
		s.deliverDelayed()
	}
	s.act()
	s.wait(s.between(time.Second, 8*time.Second))
	if s.chance(4) {
		s.must(s.stopFaults())
	}
}

// wait lets the bot take in all that was said, lets time pass, and inspects the result.
func (s *simulation) wait(d time.Duration) {
	s.t.Helper()
	since := s.state.at
	s.settle()
	if d > 0 {
		s.must(s.process.bot.Advance(s.t.Context(), d))
		s.readPages()
	}
	s.must(s.inspect(idle))
	s.must(errors.Join(s.checkPages(), s.checkCharges(since)))
}

// sumUp counts what the seed came to.
func (s *simulation) sumUp() {
	for _, g := range s.state.everyGame() {
		s.counters.add("games", 1)
		s.counters.add("games by opening: "+string(g.Settings().Opening), 1)
		s.counters.add("games by ending: "+string(cmp.Or(g.Outcome().Reason, "deleted unseen")), 1)
		s.counters.add("plays", len(g.Plays()))
		if first, second := s.communityOf(g.players[0]), s.communityOf(g.players[1]); first == nil || second == nil {
			s.counters.add("games with Xobot", 1)
		} else if first != second {
			s.counters.add("games across platforms", 1)
		}
	}
	if s.plan.live {
		s.counters.add("seeds with a live board", 1)
	}
	if s.plan.host != nil {
		s.counters.add("tournaments: "+s.plan.format, 1)
	}
	s.counters.add("boards shown", len(s.screens.everShown()))
	s.counters.add("screens shown on pages", len(s.screens.everOnPages()))
	s.counters.add("months turned", s.db.count(`SELECT count(*) - count(DISTINCT room_id) FROM months`))
	s.counters.add("ratings decayed", s.db.count(`SELECT count(*) FROM ledger WHERE reason = 'decay'`))
}

func (s *simulation) must(err error) {
	s.t.Helper()
	if err != nil {
		s.trace.add("FAILED: %v", err)
		s.t.Fatal(err)
	}
}

// waitLimit is the real time for which the bot may keep the simulation waiting.
const waitLimit = 2 * time.Minute

// await waits in real time, which is what the adapters pause in.
func (s *simulation) await(what string, done func() bool) {
	s.t.Helper()
	for began, pause := time.Now(), 200*time.Microsecond; !done(); pause = min(2*pause, 50*time.Millisecond) {
		if time.Since(began) > waitLimit {
			s.must(fmt.Errorf("waited in vain for %s", what))
		}
		time.Sleep(pause)
	}
}

func (s *simulation) chance(percent int) bool { return s.random.IntN(100) < percent }

func (s *simulation) between(least, most time.Duration) time.Duration {
	return (least + time.Duration(s.random.Int64N(int64(most-least)))).Truncate(time.Millisecond)
}

func oneOf[T any](s *simulation, choices ...T) T { return choices[s.random.IntN(len(choices))] }
