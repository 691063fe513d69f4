package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/game"
)

// Someone who only taps what the board offers gets through every opening, from either seat, and is
// never refused for anything that the picker could have ruled out.
func TestEveryOpeningCanBePlayedAgainstXobotByButtonsAlone(t *testing.T) {
	t.Parallel()
	for i, opening := range game.Openings() {
		t.Run(string(opening), func(t *testing.T) {
			t.Parallel()
			r := &reading{club: newClub(t, nil)}
			random := rand.New(rand.NewPCG(uint64(i), 1))
			terms := string(opening)
			if !strings.HasPrefix(terms, "igc") {
				terms += " renju"
			}
			r.say("ann", "/power 1")
			for _, seat := range []string{"first", "second"} {
				r.say("ann", "/play xobot "+seat+" "+terms)
				for taps := 0; strings.Count(strings.Map(onlyColumns, r.latest("guild", "ann").Moves), "x") < 7; taps++ {
					if taps > 200 {
						t.Fatalf("stuck at %+v", r.latest("guild", "ann"))
					}
					r.tapAtRandom(random)
				}
				r.say("ann", "/resign")
			}
		})
	}
}

func onlyColumns(r rune) rune {
	if r >= 'a' && r <= 'o' {
		return 'x'
	}
	return -1
}

func (r *reading) tapAtRandom(random *rand.Rand) {
	s, in := r.place("", "")
	board, err := findPost(s, in.ID, "Game #", "", false)
	r.must(err)
	choices := slices.DeleteFunc(controlsOf(board.Message), func(b chat.Button) bool {
		return slices.Contains([]string{"Resign", "Abort", "Pass", "How it works", "Undo", "🌱 I'm new"}, b.Label)
	})
	choice := choices[random.IntN(len(choices))]
	r.must(r.step("ann: [" + choice.Label + "] > Game #"))
	for _, p := range s.since(len(s.since(0)) - 1) {
		// A column and a row that are each allowed can still meet on a point that is not.
		if p.Code != "" && !strings.HasPrefix(choice.Data, "pick") {
			r.t.Errorf("%s was offered and refused: %s", choice.Label, p.Text)
		}
	}
}

func TestEveryPageOfTheRulesIsReachedByButtons(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	s, _ := r.place("", "")
	r.say("ann", "/rules")
	seen := map[string]bool{}
	for read := 0; len(s.since(read)) > 0; read++ {
		for _, button := range controlsOf(s.since(read)[0].Message) {
			if !seen[button.Label] {
				seen[button.Label] = true
				r.must(r.step("ann: [" + button.Label + "]"))
			}
		}
	}
	if want := len(r.bot.services.Commands.Find("rules").Param("topic").Choices); len(seen) != want {
		t.Errorf("reached %d pages, want %d", len(seen), want)
	}
}

func TestShowTakesAnAttachmentWithinItsLimit(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, in := c.place("", "")
	for _, tc := range []struct {
		size          int64
		content, want string
		err           error
	}{
		{size: 30, content: "\ufeff1. H8 I9\r\n2. J10\r\n", want: "Move 3 of 3"},
		{size: 1<<20 + 1, content: "h8", want: "over 1 MB"},
		{size: 2, content: strings.Repeat(" ", 1<<20+1), want: "over 1 MB"},
		{size: 2, err: errors.New("timed out"), want: "could not download"},
		{size: 1000, content: strings.Repeat("h8i9\n", 200), want: "Only the first 50 games"},
	} {
		event := c.typed(s, in, "ann", "/show")
		event.Attachment = &chat.Attachment{Size: tc.size, Fetch: func(context.Context, int64) ([]byte, error) {
			return []byte(tc.content), tc.err
		}}
		before := len(s.since(0))
		c.submit(s, event)
		if posts := s.since(before); len(posts) != 1 || !strings.Contains(posts[0].Text.String(), tc.want) {
			t.Errorf("got %v, want %q", posts, tc.want)
		}
	}
}
