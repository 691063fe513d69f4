// Package calibrate compares the analyser's winning chances with how games ended, and fits the curve that gives them.
// It promises nothing to other programs.
package calibrate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/internal/chance"
	"xobot/game/engine/solve"
)

// Config says which games are used, and how they are analysed. Equal ones give equal reports.
type Config struct {
	Rule game.Rule
	// From names a file of games. If it is empty, Xobot plays itself, each side at one of the Powers.
	From   string
	Powers []time.Duration
	// Games is the most that are used, and Each is how many positions are drawn from each.
	Games, Each int
	// Time and Lines are those of each analysis. The time is counted in nodes.
	Time  time.Duration
	Lines int
	// HeadStart lets the suggested curve have one.
	HeadStart bool
	Seed      uint64
	Log       io.Writer
}

// leastStones leaves out the positions whose next stone an opening rule may have constrained.
const leastStones = 5

// finished is a game and its winner, who is game.Empty after a draw.
type finished struct {
	moves  game.Moves
	winner game.Colour
}

// sample is the best line's chance in a position, and the share of the points that the side to move went on to get.
type sample struct {
	chance, result float64
	proved         bool
	lean           chance.Lean
	// score is the search's, which the chance came from.
	score float64
}

// Run prints how the present chances compare with the results, and the curves that these games suggest.
func Run(ctx context.Context, c Config) error {
	if c.Games < 1 || c.Each < 1 || c.Time <= 0 || len(c.Powers) == 0 {
		return errors.New("the games, the positions of each, the time and the powers must all be more than 0")
	}
	games := c.selfPlay(ctx)
	if c.From != "" {
		content, err := os.ReadFile(c.From)
		if err != nil {
			return err
		}
		games = c.read(string(content))
	}
	samples, used, err := c.sample(ctx, games)
	if err != nil {
		return err
	}
	if len(samples) == 0 {
		return fmt.Errorf("found no game with a winner and more than %d stones", leastStones)
	}
	present := chance.For(c.Rule, int(c.Time/time.Microsecond))
	likeliest, cautious := fit(samples, c.HeadStart)
	_, err = fmt.Fprintf(c.Log, "%s: %d positions of %d games\n%spresent curve: %+v\nbest fit:      %+v\ncautious fit:  %+v\n",
		c.Rule, len(samples), used, tenthsOf(samples), present, likeliest, cautious)
	return err
}

func (c Config) sample(ctx context.Context, games iter.Seq2[finished, error]) (samples []sample, used int, err error) {
	analyser, random := new(analysis.Analyser), rand.New(rand.NewPCG(c.Seed, 0))
	for g, err := range games {
		if err != nil {
			return nil, 0, err
		}
		if len(g.moves) <= leastStones {
			continue
		}
		order := random.Perm(len(g.moves) - leastStones)
		for _, at := range order[:min(c.Each, len(order))] {
			p := g.before(leastStones+at, c.Rule)
			found, err := analyser.Analyse(ctx, analysis.Job{Position: p, Lines: c.Lines, Time: c.Time, Repeatable: true})
			if err != nil {
				return nil, 0, err
			}
			if len(found.Lines) > 0 {
				best, lean := found.Lines[0], chance.LeanOf(&p.Board, p.Attacker)
				score := chance.For(c.Rule, found.Nodes).Score(best.WinChance, lean)
				samples = append(samples, sample{best.WinChance, g.resultFor(p.Attacker), best.Proved, lean, score})
			}
		}
		if used++; used == c.Games {
			break
		}
	}
	return samples, used, nil
}

// before gives the position in which a move was played.
func (g finished) before(move int, rule game.Rule) solve.Position {
	p := solve.Position{Rule: rule, Attacker: g.moves[move].Colour}
	for _, m := range g.moves[:move] {
		if !m.Pass {
			p.Board[m.Point] = m.Colour
		}
	}
	return p
}

func (g finished) resultFor(colour game.Colour) float64 {
	switch g.winner {
	case colour:
		return 1
	case game.Empty:
		return 0.5
	default:
		return 0
	}
}
