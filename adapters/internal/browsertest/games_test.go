package browsertest

import (
	"strings"
	"testing"
)

// wholeGame is one from its first step to a win.
type wholeGame struct {
	// terms is the game as the lobby and the chat both take it.
	terms string
	// turns is what the two players do, in turn. moves is the stones that it leaves.
	turns, moves string
	// winner is 0 for the player who began, and line is how many stones have won.
	winner, line int
}

var (
	// Black's six in a row wins only in freestyle.
	classic = wholeGame{"game=classic", "c8, c3, d8, d3, e8, e3, g8, f3, h8, m13, f8, g3",
		"c8 c3 d8 d3 e8 e3 g8 f3 h8 m13 f8 g3", 1, 5}
	freestyle = wholeGame{"game=freestyle", "c8, c3, d8, d3, e8, e3, g8, f3, h8, m13, f8",
		"c8 c3 d8 d3 e8 e3 g8 f3 h8 m13 f8", 0, 6}
	// White's wins in renju. Black visits the corners.
	renju = wholeGame{"game=renju opening=swap2", "h8 c10 a1, white d10, o1, e10, a15, g10, o15, h10, b4, f10",
		"h8 c10 a1 d10 o1 e10 a15 g10 o15 h10 b4 f10", 1, 6}
	swap2     = wholeGame{"game=swap2", "h8 h9 i8, two i9 j8, black, a1, k8, a3, l8", afterOpening, 0, 5}
	soosyrv8  = wholeGame{"game=renju opening=soosyrv8", "h8 h9 i8, white i9 2, black c3 j8, j8 a1, k8, a3, l8", afterOpening, 0, 5}
	taraguchi = wholeGame{"game=renju opening=taraguchi10",
		"h8, white h9, black i8, white i9, ten c3 c4 c5 c6 c7 j8 c9 c10 c11 c12, j8 a1, k8, a3, l8", afterOpening, 0, 5}
)

const afterOpening = "h8 h9 i8 i9 j8 a1 k8 a3 l8"

// player is someone on the page or in a chat.
type player interface{ act(step string) }

// takeTurns plays turns that are set apart by commas, each of one or more steps.
func takeTurns(turns string, players ...player) {
	for i, turn := range strings.Split(turns, ",") {
		for step := range strings.FieldsSeq(turn) {
			players[i%2].act(step)
		}
	}
}

// play goes through the game, and checks its end on each player's page.
func (g wholeGame) play(players ...player) {
	takeTurns(g.turns, players...)
	for i, p := range players {
		if b, onPage := p.(*tab); onPage {
			b.sees(status + map[bool]string{true: `[data-ending="won"]`, false: `[data-ending="lost"]`}[i == g.winner])
			b.shows(g.moves)
			b.await(`all("#board [data-winning]").length === ¤`, g.line)
		}
	}
}

// toLobby loads the lobby anew. A test's games come faster than a person's, and one socket would meet its limit on frames.
func (b *tab) toLobby(c *club) { b.t.Helper(); b.visit(c.network.url()) }

func TestPageAgainstPage(t *testing.T) {
	t.Parallel()
	for _, devices := range [][2]device{{phone, desktop}, {desktop, phone}} {
		t.Run(devices[0].name+" begins", func(t *testing.T) {
			c := newClub(t)
			ann, bob := c.ann.open(devices[0]), c.bob.open(devices[1])
			for _, game := range []wholeGame{classic, freestyle, renju, swap2, soosyrv8, taraguchi} {
				t.Log(game.terms)
				ann.choose("game", game.terms)
				ann.choose("turn", "turn=first")
				ann.press("Play someone")
				ann.reads(status, "Waiting for someone")
				bob.press("Join")
				game.play(ann, bob)
				ann.toLobby(c)
				bob.toLobby(c)
			}
		})
	}
}

func TestPageAgainstDiscord(t *testing.T) {
	t.Parallel()
	for on, game := range map[device]wholeGame{phone: soosyrv8, desktop: freestyle} {
		t.Run(on.name, func(t *testing.T) {
			c := newClub(t)
			game.play(c.startGame(on, game.terms), c.bob)
			c.channelShows("Winner: Ann")
		})
	}
}

func TestPageAgainstXobot(t *testing.T) {
	t.Parallel()
	for on, games := range map[device][]wholeGame{phone: {classic, soosyrv8, swap2}, desktop: {freestyle, renju, taraguchi}} {
		t.Run(on.name, func(t *testing.T) {
			c := newClub(t)
			c.ann.command("power 30")
			ann := c.ann.open(on)
			for _, game := range games {
				t.Log(game.terms)
				ann.choose("game", game.terms)
				ann.choose("turn", "turn=second")
				ann.press("Play Xobot")
				ann.reads("#top-player", "Xobot")
				ann.loseToXobot()
				ann.reads(status, "Winner: Xobot, with five")
				ann.sees("#board [data-winning]")
				ann.toLobby(c)
			}
		})
	}
}

// loseToXobot takes White where it can, and plays as far from the middle as is allowed, until the game is over.
func (b *tab) loseToXobot() {
	b.t.Helper()
	for {
		next := awaitValue[spot](b, `all("#status[data-ending]").length > 0 ? {x: -1, y: -1} : [
			...all("#choices button").filter((e) => /Take White|^1$/.test(e.textContent)),
			...all("#board[data-to-play] [data-offer]"),
			...all("#board[data-to-play] [data-point]:not([data-stone], [data-outside], [data-forbidden])").filter((_, i) => i % 2 === 0),
		].slice(0, 1).filter((e) => !e.disabled)
			.map((e) => e.getBoundingClientRect()).map((r) => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))[0]`)
		if next.X < 0 {
			return
		}
		// Xobot may answer before the status is read again, but then its move has been announced.
		b.changes(status+", #announcer", func() { b.tapAt(next) })
	}
}
