package bot

import (
	"context"
	"fmt"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/quota"
)

func meteredClub(t *testing.T, added ...feature.Feature) *reading {
	t.Helper()
	r := &reading{club: newClub(t, nil, added...)}
	r.meter()
	return r
}

// meter makes the platforms like real ones, which anyone can reach.
func (c *club) meter() {
	for _, s := range c.stages {
		s.mu.Lock()
		s.abilities.Unmetered = false
		s.mu.Unlock()
	}
}

// spend uses up all but some of a budget, as a flood would.
func (r *reading) spend(budget quota.Budget, payer quota.Payer, cost int) {
	r.t.Helper()
	r.must(r.bot.look(r.t.Context(), func(s command.Scope) { s.Bot.Quotas.Owe(s.Now, budget, payer, cost) }))
}

const firstPerson, firstRoom = 3, 2

func TestAFloodIsRefusedOnceAndHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	// The first is charged to an account that the bot does not know yet.
	for range 1 + quota.Commands.Person {
		r.steps("ann: xobot power")
	}
	r.steps("ann: xobot power", "  ! commands_budget", "ann: xobot power", "  nothing", "ann: xobot nonsense", "  nothing",
		"bob: xobot power", "  = 8 ms", "+1s", "ann: xobot power", "  = 8 ms")
}

func TestARoomsFloodStopsNoGameAndNoModerator(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	r.spend(quota.Commands, quota.Payer{Person: 99, Room: firstRoom}, quota.Commands.Room)
	r.steps("cyd: xobot top", "  ! commands_budget", "dan: xobot top", "  nothing", "ann: h8", "  game moves=h8",
		"boss: /mod log", "  not skipping", "+1s", "cyd: xobot top", "  not skipping")
}

func TestStudyHasABudgetThatComesBack(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	const ask = ": /solve h8a1i8a2j8a3k8a5"
	r.steps("ann" + ask)
	r.spend(quota.Study, quota.Payer{Person: firstPerson}, quota.Study.Person-500)
	r.steps("ann"+ask, "  = Black wins", "ann"+ask, "  ! study_budget", "  = in 2 seconds",
		"bob"+ask, "  = Black wins", "+2s", "ann"+ask, "  = Black wins")
}

func TestTheBudgetForThinkingLetsAGameEndButNoneBegin(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	r.steps("ann: /play xobot first")
	r.spend(quota.Thinking, quota.Payer{Person: firstPerson}, quota.Thinking.Person)
	r.steps("ann: h8", "  game to_act=ann", "ann: /resign", "ann: /rematch", "  ! thinking_budget",
		"+1s", "ann: /rematch", "  game result=")
}

func TestUploadsHaveABudget(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	r.steps("ann: /top")
	r.spend(quota.Uploads, quota.Payer{Person: firstPerson}, quota.Uploads.Person)
	fetch := func(context.Context, int64) ([]byte, error) { return []byte("h8i9"), nil }
	for name, want := range map[string]string{"ann": "uploads_budget", "bob": ""} {
		s, in := r.place("", name)
		event := r.event(in, name)
		event.Command, event.Answering = &chat.Invocation{Name: "show"}, chat.FullAnswer
		event.Attachment = &chat.Attachment{Fetch: fetch}
		if answer := (<-s.inbox.Submit(event)).Answer; answer.Code != want {
			t.Errorf("%s got %q, want the code %q", name, answer.Text, want)
		}
	}
}

func TestARoomHasOnlySoManyTablesWaiting(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	for i := range 200 {
		r.steps(fmt.Sprintf("host%c%c: /play", 'a'+i/4%26, 'a'+i/4/26))
	}
	r.steps("ann: /play", "  ! too_many_tables", "ann: /join #1", "bob: /play", "  not A great many")
}
