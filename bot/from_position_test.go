package bot

import (
	"slices"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/screen"
	"xobot/game"
)

func TestAPageOffersAPositionAndPlaysFromIt(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", lobbyPlace)
	ann.does("play game=renju turn=second from=h8j8_i9_w_k8")
	bob := r.visit("bob", atTable(1))
	bob.sees("wk8")
	if shown := bob.look().Screen; len(shown.Board.Setup) != 3 ||
		!slices.Contains(shown.Notes, "⚪ White: ann. The opponent plays ⚫ Black, and makes the next move.") {
		t.Fatalf("the challenge is shown as %+v, %+v", shown, shown.Board)
	}
	bob.does("join #1")
	bob.plays("a1")
	ann.show(atTable(1)).sees("wk8 ba1")
	ann.does("concede #1")
	want := screen.Button{Label: "🔬 Analyse", Address: "analysis#table=1"}
	for _, page := range []*tab{ann, r.visit("cat", atTable(1))} {
		if choices := page.look().Screen.Choices; !slices.Contains(choices, want) {
			t.Errorf("no way to analyse among %+v", choices)
		}
	}
}

func TestAPositionCanFillTheBoard(t *testing.T) {
	r := liveClub(t)
	setup := game.Setup{Next: game.White}
	for point := range game.Point(game.Points - 1) {
		// No line has more than two alike.
		setup.Stones[point] = game.Black + game.Colour((point.Column()/2+point.Row())%2)
	}
	ann := r.visit("ann", lobbyPlace)
	ann.does("play xobot game=freestyle turn=first from=" + notation.OfSetup(&setup))
	ann.show(atTable(1)).plays("o15")
	if status := ann.look().Screen.Status; status != "A draw: the board is full." {
		t.Errorf("got %q", status)
	}
}

func TestAButtonPlaysFromASavedRecord(t *testing.T) {
	r := liveClub(t)
	press := func(line string) {
		s, in := r.place("", "ann")
		event := r.event(in, "ann")
		event.Press, event.Answering = line, chat.FullAnswer
		r.during(func() { r.submit(s, event) })
	}
	r.steps("ann: /show renju a1c1a2c2a3c3a4c4a5")
	press("playfrom exhibit=1 to=9")
	r.steps("  = the game is already over")
	press("playfrom exhibit=1 to=3")
	r.steps("  = Renju · from a position", "  game id=1 moves=a1c1a2 white=ann black=xobot to_act=ann")
	// It asks before it begins a second game.
	press("playfrom exhibit=1 to=4")
	r.steps("ann: [Another game]", "  game id=2 moves=a1c1a2c2 black=ann to_act=ann")
}

func TestASecondTapOpensNoSecondTableWithTheSameSetUpStones(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.pressing("ann", "play link from=h8i8_a1a2_w_")
	r.pressing("ann", "play link from=h8i8_a1a2_w_", "  SELECT count(*) FROM tables -> 1")
	r.pressing("ann", "play link from=h8i8_a1a3_w_", "  SELECT count(*) FROM tables -> 2")
}
