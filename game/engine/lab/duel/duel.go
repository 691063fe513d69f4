// Package duel plays two of Xobot's own searches against each other within one process, to judge a network or a change to
// the search. It promises nothing to other programs.
package duel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/lab/elo"
	"xobot/game/engine/lab/selfplay"
)

// Side is one of the two players. A move gets its Time, or if that is 0 its Nodes.
type Side struct {
	Model   *search.Model
	Nodes   int
	Time    time.Duration
	Threads int
}

// Config describes a duel. Its openings are random ones that the linear model takes to be even.
type Config struct {
	// Results are A's.
	A, B Side
	// The pairs of games take the Rules in turn. If there are none, they take all that both sides can play.
	Rules []game.Rule
	// Games is the most that are played, rounded up to whole pairs, and Parallel how many at once.
	Games, Parallel int
	SPRT            elo.Test
	Seed            uint64
	// Log gets the progress, and then the results.
	Log io.Writer
}

// withRules fills in the Rules if there are none.
func (c Config) withRules() Config {
	if len(c.Rules) == 0 {
		c.Rules = slices.DeleteFunc(game.Rules(), func(rule game.Rule) bool { return !c.A.Model.Plays(rule) || !c.B.Model.Plays(rule) })
	}
	return c
}

func (c Config) check() error {
	if len(c.Rules) == 0 {
		return errors.New("the two networks are for different win rules")
	}
	for _, side := range [...]Side{c.A, c.B} {
		if side.Time < 0 || side.Time == 0 && side.Nodes < 1 {
			return errors.New("a move needs some time, or some nodes")
		}
		for _, rule := range c.Rules {
			if !side.Model.Plays(rule) {
				return fmt.Errorf("a network for %s cannot play %s", side.Model.Network(rule).Rule, rule)
			}
		}
	}
	if c.Games < 1 || c.Parallel < 1 {
		return errors.New("the numbers of games and of those in parallel must be at least 1")
	}
	return c.SPRT.Check()
}

// progressInterval is the least time between two lines of progress.
const progressInterval = 20 * time.Second

// Run gives the results. If ctx ends first, they are those so far, with the context's error.
func Run(ctx context.Context, c Config) (all elo.Pairs, err error) {
	c = c.withRules()
	if err := c.check(); err != nil {
		return all, err
	}
	byRule, reported := map[game.Rule]elo.Pairs{}, time.Now()
	c.playPairs(ctx, func(int) (a, b Side) { return c.A, c.B }, func(number, halfPoints int) bool {
		pairs := byRule[c.ruleOf(number)]
		pairs[halfPoints]++
		byRule[c.ruleOf(number)] = pairs
		if all[halfPoints]++; time.Since(reported) >= progressInterval {
			_, _ = fmt.Fprintf(c.Log, "%d games: %s\n", 2*all.Count(), c.SPRT.Progress(all))
			reported = time.Now()
		}
		return c.SPRT.Verdict(all) == elo.Undecided
	})
	for _, rule := range game.Rules() {
		if pairs, played := byRule[rule]; played && len(byRule) > 1 {
			_, _ = fmt.Fprintf(c.Log, "%s, %d games: %s\n", rule, 2*pairs.Count(), pairs)
		}
	}
	if all.Count() > 0 {
		_, _ = fmt.Fprintf(c.Log, "%s%d games: %s\n", c.SPRT.Summary(all), 2*all.Count(), c.SPRT.Progress(all))
	}
	return all, ctx.Err()
}

func (c Config) ruleOf(pair int) game.Rule { return c.Rules[pair%len(c.Rules)] }

// playPairs asks for the sides of each pair, and reports the first side's half-points in it, until that gives false. It makes
// those calls one at a time.
func (c Config) playPairs(ctx context.Context, sides func(pair int) (a, b Side), report func(pair, halfPoints int) bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var turn sync.Mutex
	var playing sync.WaitGroup
	next := 0
	for range c.Parallel {
		playing.Go(func() {
			t := new(table)
			turn.Lock()
			defer turn.Unlock()
			for 2*next < c.Games && ctx.Err() == nil {
				number := next
				next++
				a, b := sides(number)
				turn.Unlock()
				halfPoints := t.playPair(ctx, c.ruleOf(number), a, b, rand.New(rand.NewPCG(^c.Seed, uint64(number))))
				turn.Lock()
				if ctx.Err() == nil && !report(number, halfPoints) {
					stop()
				}
			}
		})
	}
	playing.Wait()
}

const (
	// An opening is searched for openingNodes/8, and has to score within evenWithin of 0.
	openingNodes = 8000
	evenWithin   = eval.ScoreScale / 2
	// longestGame is the number of stones at which a game is called a draw.
	longestGame = 120
)

// table has the memory for one game at a time.
type table struct {
	opener  selfplay.Player
	players [2]selfplay.Player
}

// playPair plays one opening from both sides.
func (t *table) playPair(ctx context.Context, rule game.Rule, a, b Side, random *rand.Rand) (halfPoints int) {
	t.opener.Tables, t.opener.Nodes = eval.For(rule), openingNodes
	opening := t.opener.Open(ctx, random, evenWithin)
	for i, side := range [...]Side{a, b} {
		t.players[i].Tables, t.players[i].Model = eval.For(rule), side.Model
	}
	return t.play(ctx, opening, [2]Side{a, b}, 0, random) + t.play(ctx, opening, [2]Side{a, b}, 1, random)
}

// play gives the first player's half-points. A game ends once both players see the same forced result, as one may be wrong.
func (t *table) play(ctx context.Context, opening []game.Point, sides [2]Side, mover int, random *rand.Rand) int {
	for i := range t.players {
		t.players[i].Load(opening)
	}
	claimed := false
	for played := 0; len(opening)+played < longestGame && ctx.Err() == nil; played, mover = played+1, 1-mover {
		p, side := &t.players[mover], sides[mover]
		// The first move of each player forgets the game before.
		limits := search.Limits{Nodes: side.Nodes, Threads: side.Threads, Remember: played >= len(sides)}
		if side.Time > 0 {
			limits.Nodes, limits.Deadline = math.MaxInt, time.Now().Add(side.Time)
		}
		result, canMove := p.Think(ctx, random, selfplay.Variety, limits)
		switch decided := search.Decided(result.Score); {
		case !canMove:
			return 1
		case p.Position.Threat(p.Position.Side(), result.Point) == pattern.MakesFive:
			return 2 * (1 - mover)
		case claimed && decided && result.Score < 0:
			return 2 * mover
		default:
			claimed = decided && result.Score > 0
		}
		for i := range t.players {
			t.players[i].Position.Play(result.Point)
		}
	}
	return 1
}
