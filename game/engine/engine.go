// Package engine is Xobot, the computer player. It plays every win rule and opening from either seat, at
// any strength from a beginner's upwards.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/internal/skill"
)

// Job asks for one turn.
type Job struct {
	// Game is not changed. Xobot is the seat to act.
	Game *game.Game
	// Power is the thinking time for the turn. Below 64 ms ever fewer turns get the network, and below 8 ms the skill falls
	// too, down to 1/16 ms; anything less counts as that. A turn with an opening decision may take eight times as
	// long, up to 64 ms.
	Power time.Duration
	// Clock is what Xobot's game clock shows now, or 0 if the game is untimed. Xobot thinks for less than
	// its Power rather than run short.
	Clock time.Duration
	// Seed is the source of all variety.
	Seed uint64
	// Repeatable turns the time into a budget of nodes, so that equal jobs give equal answers on any processor. Above 8 ms
	// that takes several times the Power on one without AVX2.
	Repeatable bool
	// Threads is how many cores a move may use, if more than one. It counts only from 8 ms, and not if Repeatable.
	Threads int
	// Pause, if set, is called between every few positions of a turn on one core. It may block, to let other
	// work have that core; Power runs out meanwhile.
	Pause func()
}

// Engine thinks about one Job at a time, in about 9 MB however long it thinks.
type Engine struct {
	position position.Position
	searcher search.Searcher
	nodes    int
}

// New gives an Engine. Its tables are built on first use.
func New() *Engine { return new(Engine) }

// Nodes gives how many positions the last turn searched, on its first thread.
func (e *Engine) Nodes() int { return e.nodes }

// Play gives Xobot's whole turn: actions, with Seat set and At zero, which applied in order end the game
// or hand the turn to the opponent. If ctx ends first, it soon returns the context's error.
func (e *Engine) Play(ctx context.Context, job Job) ([]game.Action, error) {
	if job.Game == nil || job.Game.Over() {
		return nil, errors.New("no game in progress to play in")
	}
	t := thinker{
		ctx: ctx, position: &e.position, searcher: &e.searcher,
		random: rand.New(rand.NewPCG(job.Seed, uint64(job.Game.Revision()))),
		skill:  skill.At(job.Power),
	}
	if skill.UsesNetwork(job.Power, t.random) {
		t.model = search.NeuralFor(job.Game.Settings().Rule)
	}
	if !job.Repeatable && t.skill == 1 {
		t.keepsTable, t.threads = true, job.Threads
	}
	if t.threads <= 1 {
		t.pause = job.Pause
	}
	whole := t.budgetFor(withOpeningPower(job))

	// The copy has no clock, because a flag that has fallen is the referee's business.
	settings := job.Game.Settings()
	settings.Clock = game.Clock{}
	g, err := game.Replay(settings, job.Game.Plays())
	if err != nil {
		return nil, fmt.Errorf("copying the game: %w", err)
	}

	var actions []game.Action
	for seat := g.Turn().Seat; !g.Over() && g.Turn().Seat == seat; {
		var decided []game.Action
		if t.isOpeningDecision(g) {
			decided = t.decide(g, whole)
		} else {
			decided = append(decided, t.move(g, t.budgetFor(job).within(whole)))
		}
		if err := cmp.Or(ctx.Err(), t.err); err != nil {
			return nil, err
		}
		for _, action := range decided {
			action.Seat = seat
			if err := g.Apply(action); err != nil {
				return nil, fmt.Errorf("the engine's %s was refused: %w", action.Kind, err)
			}
			actions = append(actions, action)
		}
	}
	e.nodes = t.nodes
	return actions, nil
}

// thinker is the state of one turn's thinking.
type thinker struct {
	ctx      context.Context
	position *position.Position
	searcher *search.Searcher
	random   *rand.Rand
	skill    skill.Level
	// model is nil for the linear one.
	model *search.Model
	// keepsTable is set if the searches may use what earlier ones found.
	keepsTable bool
	threads    int
	pause      func()
	// nodes counts those searched so far.
	nodes int
	// err is the first refusal of an action that was tried on a copy of the game.
	err error
}
