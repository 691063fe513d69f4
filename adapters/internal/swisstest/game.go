package swisstest

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// board is what a player reads under a board. The pairs have Black first.
type board struct {
	round, number int
	players       [2]string
	clocks        [2]time.Duration
	// lastPoint is empty before the first move.
	mover, lastPoint string
}

var (
	boardHead = regexp.MustCompile(
		`^🏆 Cup, round (\d)\nGame #(\d+).*\n.*(Player\d\d).* (\d+):(\d\d).*\n.*(Player\d\d).* (\d+):(\d\d)`)
	toMove = regexp.MustCompile(`(Player\d\d) to move`)
	played = regexp.MustCompile(`played ([a-o]\d+)`)
)

func readBoard(text string) (board, bool) {
	// This spares the pattern the finished games, which are most.
	if !strings.Contains(text, " to move") {
		return board{}, false
	}
	head := boardHead.FindStringSubmatch(text)
	if head == nil {
		return board{}, false
	}
	number := func(i int) int { n, _ := strconv.Atoi(head[i]); return n }
	face := func(i int) time.Duration { return time.Duration(60*number(i)+number(i+1)) * time.Second }
	find := func(pattern *regexp.Regexp) string { return append(pattern.FindStringSubmatch(text), "", "")[1] }
	return board{
		round: number(1), number: number(2), players: [2]string{head[3], head[6]}, clocks: [2]time.Duration{face(4), face(7)},
		mover: find(toMove), lastPoint: find(played),
	}, true
}

// game is a game as its players mean to play it.
type game struct {
	round, number int
	players       [2]string
	points        []string
	played        int
	// turnBegan is when the last move was sent, or the round began.
	turnBegan time.Duration
	// answer is the board that the mover has seen, and will answer at moveAt.
	answer *Post
	moveAt time.Duration
	// thought is the time that each player may be charged.
	thought   [2]time.Duration
	abandoned bool
}

func (tn *tournament) inOrder() []*game {
	return slices.SortedFunc(maps.Values(tn.games), func(a, b *game) int { return a.number - b.number })
}

func (tn *tournament) gameOf(b board) *game {
	if tn.games[b.number] == nil {
		points := []string{"h8 a1 i8 a2 j8 a3 k8 a4 l8", "h8 a1 i8 a2 j8 a3 k8 a4 o15 a5"}[b.number*b.number/3%2]
		tn.games[b.number] = &game{
			round: b.round, number: b.number, players: b.players, points: strings.Fields(points), turnBegan: tn.began[b.round-1],
		}
	}
	return tn.games[b.number]
}

// see has the mover start thinking, if the board is the present one and is on their screen.
func (tn *tournament) see(b board, post Post) {
	g := tn.gameOf(b)
	if g.answer != nil || g.abandoned || slices.Index(g.points, b.lastPoint)+1 != g.played ||
		post.Readers != nil && !slices.Contains(post.Readers, b.mover) {
		return
	}
	side := g.played % 2
	if g.played == 0 {
		tn.firstBoards = append(tn.firstBoards, tn.now-g.turnBegan)
	} else {
		tn.laterBoards = append(tn.laterBoards, tn.now-g.turnBegan)
	}
	if charged := clock - b.clocks[side]; charged > g.thought[side]+tick {
		tn.t.Errorf("game %d has charged %s %s for %s of thought", g.number, b.mover, charged, g.thought[side])
	}
	if tn.noShows[b.mover] == g.round {
		g.abandoned, tn.lastRounds[b.mover] = true, g.round
		if g.played == 0 {
			// Any command shows that the opponent is there to win the forfeit.
			tn.Command(g.players[1], "tournament list")
		}
		return
	}
	thought := time.Duration(2+tn.random.IntN(6)) * time.Second
	g.answer, g.moveAt = &post, tn.now+thought
	// The board may have been there for up to a tick.
	g.thought[side] += thought + tick
}

func (tn *tournament) move() {
	for _, g := range tn.inOrder() {
		if g.answer != nil && g.moveAt <= tn.now {
			g.answer.Move(g.players[g.played%2], g.points[g.played])
			g.answer, g.played, g.turnBegan, tn.lastMove = nil, g.played+1, tn.now, tn.now
		}
	}
}

// winner gives the side that made five, or that turned up.
func (g *game) winner() int { return (g.played + 1) % 2 }
