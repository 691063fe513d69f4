// Package fairplay keeps every engine's opinion away from rated games that are going on. Package job asks it before and after
// any work that is given an engine, and package table before Xobot replies. Its refusals are a *table.Refusal.
package fairplay

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/game"
)

// The codes of its refusals.
const (
	NoHelpInRated    game.Code = "no_help_in_rated"
	NoHelpOnTheClock game.Code = "no_help_on_the_clock"
)

// ErrNoHelp names no table, since the speaker need not know which one it is.
var ErrNoHelp = &table.Refusal{Refusal: game.Refusal{Code: NoHelpInRated}}

// Question is what an engine's opinion is wanted on.
type Question struct {
	Game  *game.Game
	About Extent
}

// Extent is how much of a game a Question is about, and so how closely it is looked at.
type Extent uint8

// The extents. The first two are of a game that the speaker may have made up, and are refused while they are on the clock.
const (
	// EveryPosition is all that the game has passed through.
	EveryPosition Extent = iota
	// LastPosition is where it stands.
	LastPosition
	// Given is a game that the speaker did not choose the stones of, such as a puzzle or a finished game of the room.
	Given
	// Analysed is LastPosition, for analysis and the explorer. These are open to everyone in an opening, but for the very
	// position of one of their own games.
	Analysed
)

// Check refuses a question about a game that stands at a live rated game's position, or has passed through one by more
// than the chance of a common opening. The speaker's own games are guarded more closely.
func Check(e env.Env, s room.Speaker, q Question) error {
	own := table.Contests(e, s.Person, 0)
	stones := shape.Stones(q.Game)
	if q.About == Analysed && len(stones) < shape.KnownFrom {
		return checkOpening(own, q.Game)
	}
	if err := checkOffTheClock(own); err != nil && q.About != Given {
		return err
	}
	g := guard{in: s.Room, own: own, stones: stones, passedFrom: shape.ChangeableFrom}
	if q.About == EveryPosition {
		g.passedFrom = shape.KnownFrom
	}
	if g.objects(e) {
		return ErrNoHelp
	}
	return nil
}

// checkOpening refuses a game whose board is that of one of some tables, in any orientation.
func checkOpening(own []*table.Table, g *game.Game) error {
	stones := shape.Stones(g)
	for _, t := range own {
		board := t.Game.Board()
		for symmetry := range game.Symmetries {
			differs := func(stone game.Move) bool { return board[symmetry.Of(stone.Point)] != stone.Colour }
			if len(shape.Stones(t.Game)) == len(stones) && !slices.ContainsFunc(stones, differs) {
				return ErrNoHelp
			}
		}
	}
	return nil
}

// LetsXobotSpeak reports whether Xobot may move, or coach, in the position at its table. Other people's games with Xobot are
// let be, or two who began alike would hold each other up.
func LetsXobotSpeak(e env.Env, t *table.Table) bool {
	stones := shape.Stones(t.Game)
	if len(stones) < shape.KnownFrom {
		return true
	}
	return !guard{
		in: t.Room, stones: stones, onlyLast: true, passedFrom: len(stones), others: table.Search{Except: t.ID, BetweenPeople: true},
		own: table.Contests(e, t.Host.Person, t.ID),
		// Otherwise a stranger could copy a rated game, and leave its player no move at all.
		othersUnchanged: t.ForbidsHelp(),
	}.objects(e)
}

// guard compares some stones with the live games.
type guard struct {
	stones game.Moves
	// in and own are the asker's room and games. The rest are found by others.
	in     room.ID
	own    []*table.Table
	others table.Search
	// passedFrom is the fewest stones at which a position on the way to the last counts against others' games. With
	// onlyLast, none counts against the asker's own either.
	passedFrom int
	onlyLast   bool
	// othersUnchanged lets a slightly changed copy of another's game pass.
	othersUnchanged bool
}

// pastTheory is the fewest stones with which two games do not come within a couple of stones of each other by chance.
const pastTheory = 16

func (g guard) objects(e env.Env) bool {
	if len(g.stones) < shape.KnownFrom {
		return false
	}
	var few, many, halves []shape.Key
	var s shape.Shape
	for i, stone := range g.stones {
		s.Add(stone)
		count, isLast := i+1, i+1 == len(g.stones)
		switch {
		case !isLast && count < g.passedFrom:
			continue
		case count < shape.ChangeableFrom:
			few = append(few, s.Key())
		default:
			many = append(many, s.Key())
		}
		// A refusal stops a game with Xobot, so that must not come of a common opening.
		if count >= pastTheory || isLast && !g.onlyLast && count >= shape.ChangeableFrom-shape.MostChanges {
			some := s.Halves()
			halves = append(halves, some[:]...)
		}
	}
	slices.Sort(halves)
	last, from := s.Key(), 0
	if g.onlyLast {
		from = len(g.stones)
	}
	isCopied := func(t *table.Table) bool { return shape.Disguises(g.stones, shape.Stones(t.Game), from) }
	// A win that began some moves ago is still the way to win.
	wasThere := func(t *table.Table) bool { return slices.Contains(shape.Keys(shape.Stones(t.Game)), last) }
	// Strangers in other rooms reach the same few stones by chance.
	nearby := g.others
	nearby.Room = g.in
	return slices.ContainsFunc(g.own, isCopied) || slices.ContainsFunc(g.own, wasThere) ||
		nearby.StandsAt(e, few) || g.others.StandsAt(e, many) ||
		!g.othersUnchanged && slices.ContainsFunc(g.others.Sharing(e, slices.Compact(halves)), isCopied)
}

// foulsFrom is the number of moves from which Black can make a foul.
const foulsFrom = 8

// CheckReplay is for merely drawing a game. It refuses one whose moves go on from the position of one of the speaker's
// rated games with fouls, since the drawing would tell whether the next move is a foul.
func CheckReplay(e env.Env, s room.Speaker, g *game.Game) error {
	played := slices.DeleteFunc(slices.Clone(g.Moves()), func(m game.Move) bool { return m.Pass })
	stones := shape.Stones(g)
	for _, t := range table.Contests(e, s.Person, 0) {
		live := shape.Stones(t.Game)
		goesOn := func(line game.Moves) bool {
			return len(line) > len(live) && shape.Of(line[:len(live)]).Key() == shape.Of(live).Key()
		}
		// Set-up stones may be part of the position, or be there to disguise it.
		if t.Settings.Rule.HasFouls(game.Black) && len(t.Game.Moves()) >= foulsFrom && (goesOn(played) || goesOn(stones)) {
			return ErrNoHelp
		}
	}
	return nil
}

// CheckOffTheClock refuses someone who is playing a rated game on a clock of minutes.
func CheckOffTheClock(e env.Env, s room.Speaker) error {
	return checkOffTheClock(table.Contests(e, s.Person, 0))
}

func checkOffTheClock(own []*table.Table) error {
	for _, t := range own {
		if t.Settings.Clock.Timed() && !t.Settings.Clock.PerTurn {
			return t.Refusal(NoHelpOnTheClock)
		}
	}
	return nil
}
