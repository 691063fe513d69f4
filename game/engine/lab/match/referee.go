package match

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"xobot/game"
	"xobot/game/engine/gomocup"
)

// attempts is how often an engine is asked for one move before the game is given up. Asking again in the
// same position, where playing the game again would not, keeps a passing fault from saving a lost game. A game that
// is given up is left out, and the summary counts those.
const attempts = 3

// side is one of the two engines.
type side int

const (
	sideA side = iota
	sideB
	sides
)

func (s side) other() side { return sideA + sideB - s }

func (s side) String() string { return [...]string{"A", "B"}[s] }

// referee is a process of each engine, and the referee between them.
type referee struct {
	engines  [sides]*gomocup.Client
	times    [sides]time.Duration
	maxMoves int
}

func newReferee(config Config) (*referee, error) {
	t := &referee{times: [...]time.Duration{config.Time, cmp.Or(config.TimeB, config.Time)}, maxMoves: config.MaxMoves}
	for s, commandLine := range [...]string{config.A, config.B} {
		var err error
		t.engines[s], err = gomocup.NewClient(commandLine)
		if err != nil {
			return nil, fmt.Errorf("engine %v: %w", side(s), err)
		}
	}
	return t, nil
}

func (t *referee) close() {
	for _, engine := range t.engines {
		engine.Close()
	}
}

// played is a game, finished or not.
type played struct {
	game   *game.Game
	black  side
	times  [sides][]time.Duration
	faults [sides][]error
	// abandoned is set if an engine kept failing to move.
	abandoned bool
}

func (t *referee) play(ctx context.Context, opening *game.Game, black side) played {
	p := played{game: opening.Clone(), black: black}
	for failures := 0; !p.game.Over() && (t.maxMoves == 0 || len(p.game.Moves()) < t.maxMoves); {
		s := p.holder(p.game.Turn().Stone)
		answer, err := t.engines[s].Play(ctx, p.game, t.times[s])
		if err == nil {
			err = p.game.Apply(answer.Actions[0])
		}
		if err == nil {
			p.times[s], failures = append(p.times[s], answer.Took), 0
			continue
		}
		p.faults[s] = append(p.faults[s], fmt.Errorf("after %s %w", p.game.Moves(), err))
		failures++
		if failures == attempts || ctx.Err() != nil {
			p.abandoned = true
			break
		}
	}
	return p
}

func (p played) holder(colour game.Colour) side {
	if colour == game.Black {
		return p.black
	}
	return p.black.other()
}

// halfPoints is A's score.
func (p played) halfPoints() int {
	switch winner := p.game.Outcome().Winner; {
	case winner == game.Empty:
		return 1
	case p.holder(winner) == sideA:
		return 2
	default:
		return 0
	}
}

// pair is an opening played with A as Black, and then as White.
type pair [2]played

func (p pair) abandoned() bool { return p[0].abandoned || p[1].abandoned }

// write tells of every fault, and records the games if the pair counts.
func (p pair) write(record, out io.Writer) error {
	for _, one := range p {
		for s, faults := range one.faults {
			for _, fault := range faults {
				fmt.Fprintf(out, "fault of %v: %v\n", side(s), fault)
			}
		}
	}
	if p.abandoned() {
		return nil
	}
	_, err := fmt.Fprintf(record, "%s\n%s\n", p[0].game.Moves(), p[1].game.Moves())
	return err
}
