package bot

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
)

// Someone copies Xobot's moves into a rated game one column over, and Bob's replies back to Xobot.
func TestXobotWillNotAnswerAShiftedCopy(t *testing.T) {
	t.Parallel()
	for _, asker := range []string{"ann", "cyd"} {
		r := &reading{club: newClub(t, nil)}
		r.steps("ann: /play <@bob> first 1d", "bob: /join", asker+": /play xobot friendly second")
		for _, row := range []string{"1", "3", "5"} {
			stones := regexp.MustCompile(`[a-o]\d+`).FindAllString(r.latest("guild", asker).Moves, -1)
			xobots, _ := game.ParsePoint(stones[len(stones)-1])
			shifted, _ := game.PointAt(xobots.Column()+1, xobots.Row())
			r.steps("ann: /move #1 "+shifted.String(), "bob: b"+row, asker+": /move #2 a"+row)
		}
		r.steps("  ! no_help_in_rated", "bob: /resign", asker+": /move #2 a5")
	}
}

func TestTheCoachIsSilentOnALivePosition(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /play xobot first", "ann: [🌱 I'm new]", "ann: a1 | o1 | a15", "  = 💡")
	moves := regexp.MustCompile(`[a-o]\d+`).FindAllString(r.latest("guild", "ann").Moves, -1)
	r.steps("cat: /play <@bob> first 1d", "bob: /join", "cat, bob: "+strings.Join(moves, " | "), "ann: /board", "  not 💡")
}

// A feature that searches without saying what about is given no engine, and one that says is refused for it.
func TestAJobHasAnEngineOnlyThroughTheGuard(t *testing.T) {
	t.Parallel()
	peek := func(c *command.Call, asks fairplay.Question) error {
		var armed bool
		return job.Go(c, job.Spec{Lane: job.Short, Asks: asks},
			func(_ context.Context, w job.Worker) { armed = w.Solver != nil || w.Engine != nil || w.Reviewer != nil },
			func(c *command.Call) error { return c.Answer(command.Public, text.Plain(fmt.Sprint("armed: ", armed))) })
	}
	r := &reading{club: newClub(t, nil, feature.Feature{Commands: command.Registry{
		{Name: "careless", Run: func(c *command.Call) error { return peek(c, fairplay.Question{}) }},
		{Name: "careful", Run: func(c *command.Call) error { return peek(c, fairplay.Question{Game: table.State(c.Env, 1).Game}) }},
	}})}
	press := func(line, want string) {
		t.Helper()
		s, in := r.place("", "cyd")
		event := r.event(in, "cyd")
		event.Press, event.Answering = line, chat.FullAnswer
		r.submit(s, event)
		posts := s.since(0)
		if got := posts[len(posts)-1].Text.String(); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	r.steps("ann: /play <@bob> first 1d", "bob: /join", "ann, bob: h8 | a1 | i8 | a3 | j8 | a5")
	press("careless", "armed: false")
	press("careful", "I give no help")
	r.steps("bob: /resign")
	press("careful", "armed: true")
}
