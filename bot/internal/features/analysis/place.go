package analysis

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedrecord"
	"xobot/game"
)

// place is a position on a line of play, which is a game or a variation of one.
type place struct {
	line *game.Game
	// moves is how many of the line's moves have been made.
	moves int
	// id is 0 until the line has been stored as packed, which waits for the analysis: a job undoes what was written before it.
	id     savedrecord.ID
	packed savedrecord.Packed
	fork   fork
	// private keeps the line, and all that comes of it, from the others who read the chat.
	private bool
	// note is said with the analysis.
	note chat.Text
}

// fork is where a variation leaves its game. It is zero for the game itself.
type fork struct {
	game  savedrecord.ID
	moves int
}

func (p place) isVariation() bool { return p.fork.game != 0 }

// position gives the game so far without its opening rule, of which the engine knows nothing.
func (p place) position() (*game.Game, error) {
	settings := p.line.Settings()
	return notation.Replay(settings.Rule, notation.OfSetup(settings.Setup)+p.line.Moves()[:p.moves].String())
}

// movesIn counts the moves among a game's first plays.
func movesIn(g *game.Game, plays int) (moves int) {
	for _, play := range g.Plays()[:min(plays, len(g.Plays()))] {
		if notation.IsMove(play) {
			moves++
		}
	}
	return moves
}

// plays gives how many of the line's plays lead to the place, which is what other features' buttons count.
func (p place) plays() int {
	all := p.line.Plays()
	if p.moves == len(p.line.Moves()) {
		return len(all)
	}
	plays := 0
	for moves := 0; moves < p.moves; plays++ {
		if notation.IsMove(all[plays]) {
			moves++
		}
	}
	return plays
}

// isInOpening reports whether an opening rule still has a say.
func (p place) isInOpening() bool {
	g, err := game.Replay(p.line.Settings(), p.line.Plays()[:p.plays()])
	return err == nil && !g.Over() && g.Turn().InOpening
}

// guard refuses a position on which the speaker may have no help. That a move is a foul, or ends the game, is help too.
func guard(c *command.Call, g *game.Game) error {
	return fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Analysed})
}

// permitted plays an engine's line on a position that has passed the guard, for as long as the rules and the guard allow. A line
// may run into a live game, and its next move would then be help with that.
func permitted(c *command.Call, from *game.Game, line []game.Point) (_ []game.Point, after *game.Game) {
	after = from.Clone()
	for i, point := range line {
		if i > 0 && guard(c, after) != nil || after.Apply(game.Action{Kind: game.Place, Seat: after.Turn().Seat, Point: point}) != nil {
			return line[:i], after
		}
	}
	return line, after
}
