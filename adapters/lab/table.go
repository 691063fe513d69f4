package lab

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"xobot/game"
)

// boardTimeout is how long a board may take before it counts as lost.
const boardTimeout = time.Minute

// table is two people who play one game after another.
type table struct {
	club    *club
	index   int
	server  server
	room    int
	players [2]person
	random  *rand.Rand
	turns   chan turn

	// board is the last message that the players waited for, and script has the moves yet to be made.
	board  board
	script []game.Point
	// pages are the players' live boards, once they have gone there.
	pages [2]*page

	mu      sync.Mutex
	latest  board
	changed chan struct{}
}

// turn tells a table to move.
type turn struct {
	samples *samples
	tapped  bool
}

func newTable(c *club, index int, on server, room int) *table {
	return &table{
		club: c, index: index, server: on, room: room,
		players: [2]person{{2*index + 1, hostName + strconv.Itoa(index)}, {2*index + 2, guestName + strconv.Itoa(index)}},
		random:  rand.New(rand.NewPCG(c.seed, uint64(index)+1)),
		turns:   make(chan turn, 1), changed: make(chan struct{}, 1),
	}
}

func (t *table) see(s board) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.follows(t.latest) {
		t.latest = s
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// await waits until the table's newest message is as wanted.
func (t *table) await(what string, limit time.Duration, wanted func(board) bool) error {
	timeout := time.After(limit)
	for {
		t.mu.Lock()
		latest := t.latest
		t.mu.Unlock()
		if wanted(latest) {
			t.board = latest
			return nil
		}
		select {
		case <-t.changed:
		case <-timeout:
			return fmt.Errorf("%s waited %s in vain for %s, after %d moves of game #%d",
				t.players[0].name, limit, what, latest.moves, latest.number)
		case <-t.club.ctx.Done():
			return t.club.failure()
		}
	}
}

// open has the host ask for a rated game, and the guest join it.
func (t *table) open(clock string) error {
	t.server.say(t.room, t.players[0], "xobot play classic rated first "+clock)
	if err := t.await("a challenge", boardTimeout, func(s board) bool { return s.number > t.board.number }); err != nil {
		return err
	}
	t.server.say(t.room, t.players[1], fmt.Sprintf("xobot join #%d", t.board.number))
	return nil
}

// usualClock is long enough for moves that are dealt out by chance.
const usualClock = "30+30"

// begin starts a game, and makes its first moves all at once.
func (t *table) begin(script []game.Point, moves int) error {
	if err := t.open(usualClock); err != nil {
		return err
	}
	for i, point := range script[:moves] {
		t.server.say(t.room, t.players[i%2], point.String())
	}
	t.script = script[moves:]
	if err := t.awaitBoard(moves); err != nil {
		return err
	}
	t.club.putReady(t)
	return nil
}

// beginInMidGame starts the first game at a random move, so that boards are as full, and games end as often,
// from the start of a phase as at its end. That takes long games to be the likelier.
func (t *table) beginInMidGame() error {
	for {
		if script, moves := newScript(t.random), t.random.IntN(longestGame); moves < len(script) {
			return t.begin(script, moves)
		}
	}
}

// awaitBoard waits for the picture of the game after so many moves, which is its last if the script is used up.
func (t *table) awaitBoard(moves int) error {
	return t.await("a board", boardTimeout, func(s board) bool {
		if len(t.script) == 0 {
			return s.state == over && s.pictureBytes > 0
		}
		return s.state == playing && s.moves == moves && s.pictureBytes > 0
	})
}

// playOn moves whenever it is told to, until a failure or the end of the run.
func (t *table) playOn() error {
	for {
		select {
		case next := <-t.turns:
			if err := t.move(next); err != nil {
				return err
			}
		case <-t.club.ctx.Done():
			return t.club.failure()
		}
		var err error
		switch {
		case len(t.script) > 0:
			t.club.putReady(t)
		case t.pages[0] != nil:
			err = t.beginOnPages()
		default:
			err = t.begin(newScript(t.random), 0)
		}
		if err != nil {
			return err
		}
	}
}

func (t *table) move(next turn) error {
	if t.pages[0] != nil {
		return t.moveOnPage(next)
	}
	mover, point, left := t.players[t.board.moves%2], t.script[0].String(), time.Now()
	t.script = t.script[1:]
	if next.tapped {
		t.server.press(t.room, mover, t.board, t.board.pick(point[:1]))
		t.server.press(t.room, mover, t.board, t.board.pick(point[1:]))
	} else {
		t.server.say(t.room, mover, point)
	}
	if err := t.awaitBoard(t.board.moves + 1); err != nil {
		return err
	}
	next.samples.add(left, t.board)
	return nil
}
