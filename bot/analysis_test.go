package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine/analysis"
)

// hastyAnalyst is the real one, with a small part of the time.
type hastyAnalyst struct{ think.Analyst }

func (a hastyAnalyst) Analyse(ctx context.Context, job analysis.Job) (analysis.Result, error) {
	job.Time = min(job.Time/40, 100*time.Millisecond)
	return a.Analyst.Analyse(ctx, job)
}

// mainLine is a renju game in which Black's next move, j8, would be a foul.
const mainLine = "h8 a1 i8 a3 j9 a5 j10 a7"

// scriptedAnalyst's one line is what is left of the mainLine, and then a few more moves.
type scriptedAnalyst struct {
	calls atomic.Int32
	// meanwhile, if set, runs while it thinks.
	meanwhile atomic.Pointer[func()]
}

func (a *scriptedAnalyst) Analyse(_ context.Context, job analysis.Job) (analysis.Result, error) {
	a.calls.Add(1)
	if meanwhile := a.meanwhile.Swap(nil); meanwhile != nil {
		(*meanwhile)()
	}
	line := analysis.Line{WinChance: 0.999}
	for name := range strings.FieldsSeq(mainLine + " o15 o13 m15") {
		if point, _ := game.ParsePoint(name); job.Position.Board[point] == game.Empty {
			line.Moves = append(line.Moves, point)
		}
	}
	return analysis.Result{Lines: []analysis.Line{line}, Depth: int(job.Time.Seconds())}, nil
}

func scriptedClub(t *testing.T) (*reading, *scriptedAnalyst) {
	t.Parallel()
	r, analyst := meteredClub(t), &scriptedAnalyst{}
	r.tamper = func(b *Bot) { withLiveBoard(b); b.services.Analyst = analyst }
	r.restart(0)
	return r, analyst
}

// firstMoves gives so many of the mainLine.
func firstMoves(count int) string { return strings.Join(strings.Fields(mainLine)[:count], " ") }

// beginRated has ann and bob play the first moves of the mainLine.
func (r *reading) beginRated(clock string, moves int) {
	r.t.Helper()
	r.steps("ann: /play <@bob> first renju opening=none "+clock, "bob: /join",
		"ann, bob: "+strings.ReplaceAll(firstMoves(moves), " ", " | "))
}

// pressing sends a button's data in the main channel, and then follows some checks.
func (r *reading) pressing(person, data string, checks ...string) {
	r.t.Helper()
	s, in := r.place("", person)
	event, before := r.event(in, person), len(s.since(0))
	event.Press, event.Answering = data, chat.FullAnswer
	r.submit(s, event)
	r.fresh = s.since(before)
	if code := r.fresh[len(r.fresh)-1].Code; code != "" {
		r.refusals = append(r.refusals, code)
	}
	r.steps(append(checks, "+0s")...)
}

const noHelp = "  ! no_help_in_rated"

func TestBeforeTheSixthStoneOnlyOnesOwnPositionIsRefused(t *testing.T) {
	r, _ := scriptedClub(t)
	r.beginRated("5+3", 5)
	for symmetry := range game.Symmetries {
		var stones game.Moves
		for name := range strings.FieldsSeq(firstMoves(5)) {
			point, _ := game.ParsePoint(name)
			stones = append(stones, game.Move{Point: symmetry.Of(point)})
		}
		turned := stones.String()
		r.steps("ann: /analyse "+turned, noHelp, "bob: /analyse freestyle "+turned, noHelp, "cyd: /analyse "+turned, "  = to move")
	}
	r.steps(
		"ann: /analyse j9a3h8a1i8", noHelp,
		"ann: /analyse", noHelp, "bob: /analyse #1", noHelp, "ann: /analyse "+mainLine+" move=5", noHelp,
		"ann: /analyse "+firstMoves(4), "  = to move", "ann: /analyse #1 move=4", "  = to move",
		"ann: /analyse h9a2i9a4j10", "  = to move", "cyd: /analyse #1", "  = to move",
		// From the sixth stone, whoever is on the clock gets no help at all.
		"ann: /analyse c3c4d3d4e5e6", "  ! no_help_on_the_clock",
	)
}

func TestFromTheSixthStoneAnalysisIsGuardedAsSolvingIs(t *testing.T) {
	r, analyst := scriptedClub(t)
	r.beginRated("1d", 8)
	r.steps(
		"ann: /analyse", noHelp, "cyd: /analyse #1", noHelp, "cyd: /analyse #1 move=6", noHelp,
		"ann: /analyse "+mainLine, noHelp, "cyd: /analyse "+mainLine, noHelp,
		"ann: /analyse "+firstMoves(6), noHelp, "ann: /analyse i8b1j8b3k9b5k10b7", noHelp, "ann in dm: /analyse "+mainLine, noHelp,
	)
	if calls := analyst.calls.Load(); calls != 0 {
		t.Errorf("the engine was asked %d times", calls)
	}
	r.steps("cyd: /analyse #1 move=5", "  = Move 5 of 5", "ann: /analyse c3c4d3d4e5e6", "  = to move",
		"bob: /resign", "ann: /analyse #1", "  = Move 8 of 8")
}

func TestNothingTellsAFoulInALiveGameFromALegalMove(t *testing.T) {
	for clock, code := range map[string]string{"1d": noHelp, "5+3": "  ! no_help_on_the_clock"} {
		t.Run(clock, func(t *testing.T) {
			r, _ := scriptedClub(t)
			r.steps("ann: /analyse renju " + mainLine)
			r.beginRated(clock, 8)
			for _, move := range []string{"j8", "k8"} {
				for _, after := range []string{"", " o1", " move=2", " o1 move=2", " move=20"} {
					r.steps("ann: /analyse renju "+mainLine+" "+move+after, code)
				}
				r.pressing("ann", "vary exhibit=1 move=8 point="+move, code)
			}
		})
	}
}

func TestOldButtonsAreRefusedOnceAGameComesToTheirPosition(t *testing.T) {
	for _, moves := range []int{3, 7} {
		t.Run(fmt.Sprint(moves), func(t *testing.T) {
			r, _ := scriptedClub(t)
			r.steps("ann: /analyse renju "+firstMoves(moves), "ann: [Think longer]", "ann: [Other move]", "ann: [o]")
			var presses []string
			for _, p := range r.allPosts() {
				for _, control := range controlsOf(p.Message) {
					if strings.HasPrefix(control.Data, fmt.Sprintf("vary exhibit=1 move=%d ", moves)) {
						presses = append(presses, control.Data)
					}
				}
			}
			if len(presses) < 2*game.Size {
				t.Fatalf("only %q", presses)
			}
			r.beginRated("1d", moves)
			for _, press := range append(presses, "analyse exhibit=1", fmt.Sprint("analyse exhibit=1 to=", moves)) {
				r.pressing("ann", press, noHelp)
			}
			r.steps("bob: /resign")
			r.pressing("ann", "analyse exhibit=1", "  = to move")
		})
	}
}

func TestALineStopsAtALivePosition(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("ann: /analyse h8", "  = A a1 · ≈99% · i8 a3 j9 a5 j10 a7…", "ann: [A a1]", "  = Next in this line: i8")
	r.beginRated("1d", 4)
	r.steps(
		// This line was stored whole before the game began.
		"ann: [▶] > Variation", "ann: [▶] > Variation", noHelp,
		"ann: /analyse h8", "  = i8 a3…", "  not j9",
		"ann: [A a1]", "  not j9", "ann: [⏭] > Variation", noHelp,
		"cyd: /analyse h8", "  = i8 a3 j9 a5",
	)
}

func TestAnAnalysisIsWithheldIfAGameComesToItsPositionMeanwhile(t *testing.T) {
	for name, steps := range map[string][]string{
		"at a glance": {"ann: /analyse " + firstMoves(4)},
		"longer":      {"ann: /analyse " + firstMoves(4), "ann: [Think longer]"},
	} {
		t.Run(name, func(t *testing.T) {
			r, analyst := scriptedClub(t)
			r.beginRated("1d", 3)
			last := len(steps) - 1
			r.steps(steps[:last]...)
			s, in := r.place("", "bob")
			move := r.typed(s, in, "bob", "a3")
			meanwhile := func() { <-s.inbox.Submit(move) }
			analyst.meanwhile.Store(&meanwhile)
			r.steps(steps[last], noHelp, "  not ≈", "  game moves=h8a1i8a3")
		})
	}
}

func TestThinkingLongerShowsProgressAndIsRemembered(t *testing.T) {
	r, analyst := scriptedClub(t)
	r.steps("ann: /analyse h8", "  = depth 1.")
	s, _ := r.place("", "ann")
	meanwhile := func() {
		for !slices.ContainsFunc(s.since(0), func(p post) bool { return strings.HasPrefix(p.Text.String(), "⏳ Analysing") }) {
			time.Sleep(time.Millisecond)
		}
	}
	analyst.meanwhile.Store(&meanwhile)
	r.steps("ann: [Think longer]", "  = for up to 10 seconds", "  = depth 10.", "ann: [Think longer]", "  = depth 60.",
		"ann: [◀]", "ann: [▶]", "  = depth 60.", "  buttons −5 | ◀ | ▶ | +5 | ⏭ | A a1 | Other move | Explorer | Play Xobot")
	if calls := analyst.calls.Load(); calls != 4 {
		t.Errorf("the engine was asked %d times, want 4", calls)
	}
}

func TestAnalysisHasABudgetOfItsOwn(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("ann: /analyse h8")
	r.spend(quota.Study, quota.Payer{Person: firstPerson}, quota.Study.Person)
	r.spend(quota.Analysis, quota.Payer{Person: firstPerson}, quota.Analysis.Person-2500)
	r.steps("ann: [Think longer]", "  ! analysis_budget", "ann: /analyse h9", "ann: /analyse h10", "  ! analysis_budget",
		"ann: /analyse h8", "  = to move", "bob: /analyse h10", "  = to move", "+3s", "ann: /analyse h11", "  = to move")
}

func TestAPersonKeepsOnlyTheirNewestLinesAndTheGameThatTheyVary(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("bob: /analyse h9", "ann: /analyse h8")
	for range 210 {
		r.pressing("ann", "vary exhibit=2 move=1 point=a1")
	}
	r.steps("  SELECT count(*) FROM exhibits -> 201", "  SELECT count(*) FROM deadlines WHERE kind = 'exhibit' -> 201",
		"ann: [↩ Game]", "  = Move 1 of 1")
	r.pressing("bob", "analyse exhibit=1", "  = h9")
	r.pressing("ann", "analyse exhibit=3", "  ! exhibit_gone")
}

func TestAnAnalysisLeadsOnFromItsOwnPosition(t *testing.T) {
	r, _ := scriptedClub(t)
	s, _ := r.place("", "ann")
	s.mu.Lock()
	s.abilities.LinkButtons = true
	s.mu.Unlock()
	leadsTo := func(label, want string) {
		t.Helper()
		if got := pressOf(r.fresh[len(r.fresh)-1], label); got != want {
			t.Errorf("%s is %q, want %q", label, got, want)
		}
	}
	r.steps("ann: /play <@bob> first friendly swap", "bob: /join", "ann: h8 h9 j10", "bob: /white", "bob: i9", "ann: g7",
		"ann: /analyse move=4")
	leadsTo("Play Xobot", "playfrom exhibit=1 to=5")
	leadsTo("Explorer", "explore rule=classic from=h8h9j10i9")
	leadsTo("Web board", liveAddress+"analysis#position=h8h9j10i9&rule=classic")
	r.pressing("ann", "analyse exhibit=1 to=5", "  = Move 4 of 5")
	r.steps("ann: /analyse b10b11b12b13b14b15d10d11d12d13d14d15f10f11f12")
	leadsTo("Explorer", "explore exhibit=2 to=15")
}

// On Discord, each press under a private answer in a shared chat comes from a chat of its own.
func TestAPrivateAnswerInASharedChatCanBeWalkedByItsOwnerAlone(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("ann in app: /analyse h8", "  buttons −5 | ◀ | ▶ | +5 | ⏭ | A a1 | Other move | Think longer | Explorer | Play Xobot")
	press := func(where, person, label string) post {
		s, in := r.place(where, person)
		event := r.event(in, person)
		posts := s.since(0)
		event.Message, event.Press, event.Answering = onlyMessage, pressOf(posts[len(posts)-1], label), chat.FullAnswer
		r.submit(s, event)
		return s.since(len(posts))[0]
	}
	if got := press("app2", "ann", "A a1"); !strings.Contains(got.Text.String(), "1.a1") {
		t.Fatalf("got %s", got.Text)
	}
	if got := press("app3", "bob", "↩ Game"); got.Code != "exhibit_gone" {
		t.Errorf("bob got %s", got.Text)
	}
	r.steps("ann in app4: /show h8 i9")
	if got := press("app5", "ann", "◀"); !strings.Contains(got.Text.String(), "Move 1 of 2") {
		t.Errorf("a step under /show gives %s", got.Text)
	}
	press("app6", "ann", "🔬 Analyse")
	press("app7", "ann", "Play Xobot")
	r.steps("+0s", "  SELECT count(*) FROM tables WHERE state = 'live' -> 1")
}

func TestAStudysNodeIsAnalysedByItsOwnerOrByItsLink(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("ann: /profile")
	var study savedstudy.Study
	tree, err := savedstudy.Unpack("(;GM[4]SZ[15]GN[Secret];B[hh](;W[hg])(;W[ig];B[jf]))")
	r.must(err)
	packed, err := savedstudy.Pack(tree)
	r.must(err)
	r.must(r.bot.write(func(s command.Scope) {
		study, err = savedstudy.Add(&command.Call{Scope: s, Speaker: room.Speaker{Person: firstPerson}}, packed)
		study.Share(s.Tx)
	}))
	r.must(err)
	byLink := "analyse study=" + string(study.Token)
	r.pressing("ann", "analyse study=1 node=3", "  = Move 2 of 2. White played i9.")
	r.pressing("bob", "analyse study=1 node=3", "  ! study_gone")
	r.pressing("bob", byLink+" node=4", "  = Black played j10.", "  not Secret")
	r.pressing("bob", byLink+" node=0", "  = Black to move")
	r.pressing("bob", byLink+" node=5", "  ! stale_button")
	r.must(r.bot.write(func(s command.Scope) { study.Withdraw(s.Tx) }))
	r.pressing("bob", byLink+" node=4", "  ! study_gone")
}

// thinksLongerInPlace checks that Think longer only replaces the message that it is under.
func (r *reading) thinksLongerInPlace(person string) {
	r.t.Helper()
	s, _ := r.place("", person)
	before := len(s.since(0))
	r.steps(person+": [Think longer]", "  = depth 10.", "  answered")
	if posts := s.since(before - 1); len(posts) != 2 || !posts[0].gone {
		r.t.Errorf("the chat is shown %s", r.describe())
	}
}

func TestTheAnalysisOfAPrivateStudyIsNeverShownToTheChat(t *testing.T) {
	r, _ := scriptedClub(t)
	r.steps("ann in dm: /studies h8 i9")
	r.pressing("ann", "analyse study=1 node=2", "  privately", "  = Move 2 of 2",
		"  buttons −5 | ◀ | ▶ | +5 | ⏭ | A a1 | Other move | Think longer")
	r.thinksLongerInPlace("ann")
	r.steps("ann: [A a1]", "  = 1.a1")
	r.thinksLongerInPlace("ann")
	for _, exhibit := range []string{"exhibit=1", "exhibit=2"} {
		r.pressing("ann", "analyse move=2 "+exhibit, "  privately")
		r.pressing("bob", "analyse "+exhibit, "  ! exhibit_gone")
		r.pressing("bob", "step to=1 "+exhibit, "  ! exhibit_gone")
	}
	r.steps("bob in group-dm: /studies h8 h9", "bob in group: /analyse study=2 node=2", "  ! studies_in_private")
}

func TestAnOnlookerThinksLongerOutOfThePlayersSight(t *testing.T) {
	r, _ := scriptedClub(t)
	r.beginRated("1d", 3)
	r.pressing("cyd", "analyse #1", "  privately")
	r.thinksLongerInPlace("cyd")
}
