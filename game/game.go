package game

import (
	"fmt"
	"slices"
	"time"
)

// Settings are the terms of a game.
type Settings struct {
	Rule    Rule
	Opening Opening
	// RefuseFouls makes a renju foul a refused move instead of a loss.
	RefuseFouls bool
	// PlayOut lets the game go on when neither side has room for five, as games from elsewhere do.
	PlayOut bool
	Clock   Clock
	// Setup is the position to start from, or nil for an empty board.
	Setup *Setup
	// Given is how many of the first plays belong to the position that the players start from. They earn no time, cannot be
	// taken back, and do not make it too late to abort.
	Given int
}

// Game is the state that a list of actions leads to. It is not safe for concurrent change. The slices
// that its methods give are its own: do not change them.
type Game struct {
	settings Settings
	start    position
	position position
	clocks   clocks
	// plays are the plays that stand, which is to say without those taken back.
	plays []Action
	// latest is the date of the last action.
	latest   time.Duration
	revision int
	requests requests
}

// New starts a game. It fails only on a rule or opening that it does not know, or an impossible Setup.
func New(settings Settings) (*Game, error) {
	if settings.Rule.Number() == 0 {
		return nil, fmt.Errorf("unknown win rule %q", settings.Rule)
	}
	steps, ok := settings.Opening.steps()
	if !ok {
		return nil, fmt.Errorf("unknown opening %q", settings.Opening)
	}
	start := position{
		rule: settings.Rule, refuseFouls: settings.RefuseFouls, playOut: settings.PlayOut,
		next: Black, steps: steps,
	}
	if settings.Setup != nil {
		if err := start.setUp(settings.Setup); err != nil {
			return nil, err
		}
	}
	total := settings.Clock.Total
	return &Game{
		settings: settings, start: start, position: start,
		clocks: clocks{Clock: settings.Clock, left: [2]time.Duration{total, total}},
	}, nil
}

// Replay starts a game and applies a list of actions to it.
func Replay(settings Settings, actions []Action) (*Game, error) {
	g, err := New(settings)
	if err != nil {
		return nil, err
	}
	g.plays, g.position.moves = make([]Action, 0, len(actions)), make(Moves, 0, len(actions))
	for i, action := range actions {
		if err := g.Apply(action); err != nil {
			return nil, fmt.Errorf("action %d (%s): %w", i+1, action.Kind, err)
		}
	}
	return g, nil
}

// Clone gives a game that can be changed apart from this one.
func (g *Game) Clone() *Game {
	clone := *g
	clone.plays = slices.Clone(g.plays)
	clone.position.moves = slices.Clone(g.position.moves)
	clone.position.offers = slices.Clone(g.position.offers)
	clone.requests = g.requests.clone()
	return &clone
}

// Apply adds an action to the game, or returns a *Refusal and changes nothing.
func (g *Game) Apply(a Action) error {
	if g.Over() {
		return refuse(GameOver)
	}
	if a.Seat > Second {
		return refuse(InvalidMove)
	}
	a.At = max(a.At, g.latest)
	running := g.toAct()
	if err := g.apply(a, running); err != nil {
		return err
	}
	g.latest = a.At
	if g.Over() {
		g.clocks.stop(running, a.At)
		g.requests, g.clocks.paused = requests{}, false
	}
	return nil
}

func (g *Game) apply(a Action, running Seat) error {
	flagged := g.clocks.Timed() && g.Left(running, a.At) == 0
	switch a.Kind {
	case Credit:
		g.clocks.turnStart += min(max(a.Time, 0), g.clocks.spent(a.At))
	case AddTime:
		if g.clocks.Timed() {
			g.clocks.left[a.Seat] += max(a.Time, 0)
		}
	case Void:
		g.position.outcome = Outcome{Reason: Voided}
	case Forfeit:
		g.lose(a.Seat, ByForfeit)
	case Flag:
		if !flagged {
			return refuse(TimeRemains)
		}
		g.lose(running, ByTime)
	default:
		if flagged {
			return refuse(OutOfTime)
		}
		if g.Paused() && !a.Kind.worksInPause() {
			return refuse(GamePaused)
		}
		return g.applyPlayers(a)
	}
	return nil
}

func (g *Game) applyPlayers(a Action) error {
	switch a.Kind {
	case Resign:
		g.lose(a.Seat, ByResignation)
		return nil
	case Abort:
		if !g.MayAbort() {
			return refuse(TooLateToAbort)
		}
		g.position.outcome = Outcome{Reason: Aborted}
		return nil
	case AskDraw, ProposeDraw:
		return g.ask(a, AskDraw)
	case AskUndo, ProposeUndo:
		return g.ask(a, AskUndo)
	case AskPause:
		return g.askPause(a)
	case Resume:
		return g.resume(a)
	case Decline:
		return g.decline(a.Seat, "")
	case DeclineDraw:
		return g.decline(a.Seat, AskDraw)
	case DeclineUndo:
		return g.decline(a.Seat, AskUndo)
	case DeclinePause:
		return g.decline(a.Seat, AskPause)
	case Retract:
		return g.retract(a.Seat)
	default:
		return g.play(a)
	}
}

func (g *Game) play(a Action) error {
	if err := g.position.play(a); err != nil {
		return err
	}
	g.plays = append(g.plays, a)
	g.revision++
	g.requests.played(a.Seat, g.toAct() != a.Seat)
	if !g.Over() && g.toAct() != a.Seat {
		g.clocks.stop(a.Seat, a.At)
		if len(g.plays) > g.given() {
			g.clocks.reward(a.Seat)
		}
	}
	return nil
}

func (g *Game) lose(seat Seat, reason Reason) {
	g.position.outcome = Outcome{Reason: reason, Winner: g.ColourOf(seat.Other())}
}

func (g *Game) toAct() Seat { return g.position.seatOf(g.position.step(0).by) }
