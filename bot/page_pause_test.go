package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/screen"
)

// taps presses one of the buttons that the page has, and which has to be taken.
func (p *tab) taps(label string) tabAnswer {
	p.r.t.Helper()
	shown := p.look().Screen
	for _, button := range slices.Concat(shown.Choices, shown.Tools) {
		if button.Label == label && !button.Disabled {
			answer := p.press(button.Line, button.Revision)
			if answer.Refusal != "" {
				p.r.t.Fatalf("%s: %+v", label, answer)
			}
			return answer
		}
	}
	p.r.t.Fatalf("%q cannot be pressed on %+v", label, shown)
	return tabAnswer{}
}

func (p *tab) hasRunningClock() bool {
	return slices.ContainsFunc(p.look().Screen.Players, func(player screen.Player) bool { return player.Clock.Running })
}

func (p *tab) hasNote(part string) bool {
	return strings.Contains(strings.Join(p.look().Screen.Notes, "\n"), part)
}

func TestAPauseOnTheLiveBoard(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.bothOnPages("5+0")
	r.steps("+1m")
	bob.taps("Pause")
	if !ann.hasRunningClock() || !ann.hasNote("bob asked for a pause") {
		t.Fatalf("the request is shown as %+v", ann.look().Screen)
	}
	ann.taps("Allow pause")
	r.steps("+10m")
	if s := ann.look().Screen; s.Move != nil || !strings.Contains(s.Status, "Paused") ||
		ann.hasRunningClock() || bob.hasRunningClock() {
		t.Fatalf("the pause is shown as %+v", s)
	}
	if games := ann.look().Games; len(games) != 1 || games[0].State != "paused" {
		t.Errorf("the mover's games are listed as %+v", games)
	}
	ann.isRefused("put #1 h8", "game_paused")

	bob.taps("▶ Resume")
	if ann.look().Screen.Move == nil || !ann.hasNote("starts again in 1 minute") || ann.hasRunningClock() {
		t.Fatalf("the grace is shown as %+v", ann.look().Screen)
	}
	if !ann.hasNote("bob resumed") {
		t.Errorf("the warning is %q", ann.look().Screen.Notes)
	}
	r.steps("+1m")
	if !ann.hasRunningClock() || !bob.hasRunningClock() || ann.hasNote("pause") {
		t.Fatalf("after the grace the page has %+v", ann.look().Screen)
	}
	r.steps("+10s")
	ann.wantTimeLeft("ann", 3*time.Minute+50*time.Second)
}

func TestTheLiveBoardExplainsAFirstGameAndLeadsOnFromIt(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play xobot")
	ann := r.visit("ann", atTable(1))
	if lines := strings.Join(ann.taps("Rules").Lines, "\n"); !strings.Contains(lines, "power is how long it thinks") {
		t.Errorf("the board is explained by %q", lines)
	}
	ann.does("concede #1")
	ann.taps("🌱 Practice")
	ann.show(atTable(2)).does("concede #2")
	ann.taps("Play for real")
	if title := ann.show(atTable(3)).look().Screen.Title; !strings.HasSuffix(title, "finding your level") {
		t.Errorf("the game after practice is %q", title)
	}
}
