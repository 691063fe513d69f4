package simulation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xobot/bot/live"
)

// page is a browser's tab with the live board. It outlives its connections, and the bot's processes.
type page struct {
	t        *testing.T
	screens  *screens
	trace    *trace
	counters *counters

	owner string
	signIn
	table  int
	hidden bool
	// connection and visit are nil while the page is offline.
	connection connection
	visit      *visit
	// stalled is set while it takes no updates.
	stalled atomic.Bool

	mu     sync.Mutex
	screen screen
	// pressed has the line of each press, at its ID less one.
	pressed []string
}

// signIn is what a browser stores.
type signIn struct {
	token live.Token
	since time.Time
}

// screen is the part of a table's screen that people here look at.
type screen struct {
	Place                             live.Place
	Revision                          int
	Refusal, Status, LastTurn, Ending string
	Board                             struct{ Moves, Offers []string }
	Players                           []struct {
		Name   string
		Colour string
		ToAct  bool
	}
	Move           struct{ Line string }
	Choices, Tools []struct {
		Line     string
		Revision int
		Disabled bool
	}
}

// position is what a screen says of its game.
type position struct {
	board
	revision      int
	moves, offers string
	// mover is empty once the game is over.
	black, mover string
}

func (p position) String() string {
	return fmt.Sprintf("%s, revision %d with [%s] and offers [%s], Black is %s, %s to act",
		p.board, p.revision, p.moves, p.offers, p.black, cmp.Or(p.mover, "nobody"))
}

func (s screen) position() position {
	p := position{
		board:    readBoard(fmt.Sprintf("Game #%d · \n%s", s.Place.Table, s.LastTurn)),
		revision: s.Revision, moves: strings.Join(s.Board.Moves, " "), offers: strings.Join(s.Board.Offers, " "),
	}
	if s.Ending != "" {
		p.result = readResult(invisible.Replace(s.Status))
	}
	for _, player := range s.Players {
		if player.Colour == "black" {
			p.black = invisible.Replace(player.Name)
		}
		if player.ToAct {
			p.mover = invisible.Replace(player.Name)
		}
	}
	return p
}

// button finds the press that a button makes, by the command that would be typed for it.
func (s screen) button(typed string) (live.Press, bool) {
	for _, b := range slices.Concat(s.Choices, s.Tools) {
		if b.Line == strings.Replace(typed, "resign", "concede", 1) && !b.Disabled {
			return live.Press{Line: b.Line, Revision: b.Revision}, true
		}
	}
	return live.Press{}, false
}

const playsOnPages = "plays made on pages"

func (p *page) receive(encoded []byte) {
	var update struct {
		Screen  *screen
		Answers []struct {
			ID      int
			Refusal string
		}
	}
	if err := json.Unmarshal(encoded, &update); err != nil {
		p.t.Errorf("%s's page cannot read %s: %v", p.owner, encoded, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if update.Screen != nil {
		p.screen = *update.Screen
		if p.screen.Refusal == "" {
			p.screens.addFromPage(p.owner, p.screen.position(), p.trace)
		}
	}
	for _, answer := range update.Answers {
		line := p.pressed[answer.ID-1]
		if verb, _, _ := strings.Cut(line, " "); answer.Refusal != "" {
			p.trace.add("    %s's page is refused %q: %s", p.owner, line, answer.Refusal)
		} else if verb != "concede" && verb != "draw" {
			p.counters.add(playsOnPages, 1)
		}
	}
}

func (p *page) shown() screen {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen
}

// numbered gives a press its ID.
func (p *page) numbered(press live.Press) live.Press {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pressed = append(p.pressed, press.Line)
	press.ID = len(p.pressed)
	return press
}

func (p *page) send(request live.Request) {
	if p.connection != nil {
		p.connection.send(request)
	}
}

func (p *page) seat() seat { return seat{p.table, p.owner} }

func (p *page) isInSight() bool { return p.connection != nil && !p.hidden }
