package review

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// subject is a game to review: one of the room's, or one that /show has drawn.
type subject struct {
	game *game.Game
	// table is nil for a record. Its room need not be the speaker's.
	table *table.Table
	// reference is how a command line names it, and number is "#12" if it is one of the room's.
	reference, number string
	// names are by colour, and empty where they are not known.
	names map[game.Colour]string
	// outcome has no Reason if the game goes on, or if there is only its record's claim of a result.
	outcome game.Outcome
	claim   game.Result
	// reader is the colour that the speaker played, if any.
	reader game.Colour
	// stamp is set while the game can still change.
	stamp int
}

// findSubject gives the game that a call is about, if the speaker may have help with it now.
func findSubject(c *command.Call) (subject, error) {
	find := findTable
	if c.Arg("exhibit") != "" {
		find = findSaved
	}
	s, err := find(c)
	switch {
	case err != nil:
		return s, err
	case len(s.game.Moves()) == 0 && s.game.Settings().Setup == nil:
		return s, c.Refuse("nothing_to_review")
	case c.Stamp != 0 && c.Stamp != 1+s.game.Revision():
		return s, c.Refuse("review_outdated")
	}
	// Findings that are kept need no job, which would have asked this.
	return s, fairplay.Check(c.Env, c.Speaker, s.question())
}

func (s subject) question() fairplay.Question {
	if s.number == "" || s.stamp != 0 {
		// The review of a position of one's own choosing tells as much as /solve does.
		return fairplay.Question{Game: s.game, About: fairplay.EveryPosition}
	}
	return fairplay.Question{Game: s.game, About: fairplay.Given}
}

func findTable(c *command.Call) (subject, error) {
	t, err := tableui.ResolvePlayed(c, "no_game_to_review")
	switch {
	case err != nil:
		return subject{}, err
	case t.IsLiveWithoutHelp():
		return subject{}, fairplay.ErrNoHelp
	}
	s := subject{game: t.Game, table: t, reference: t.ID.String(), number: t.ID.String(), outcome: t.Outcome(),
		names: map[game.Colour]string{}}
	for _, colour := range []game.Colour{game.Black, game.White} {
		s.names[colour] = tableui.Name(c.Scope, t, t.WithColour(colour))
		if t.WithColour(colour).Person == c.Person {
			s.reader = colour
		}
	}
	if s.outcome.Reason == "" {
		s.stamp = t.Revision()
	}
	return s, nil
}

func findSaved(c *command.Call) (subject, error) {
	r, err := savedrecord.Named(c)
	if err != nil {
		return subject{}, err
	}
	s := subject{
		game: r.Game, reference: r.ID.Reference(), outcome: r.Game.Outcome(),
		names: map[game.Colour]string{game.Black: r.Black, game.White: r.White},
	}
	if !r.Game.Over() {
		s.outcome.Winner = table.Ruling(r.Result).Winner()
		s.claim = r.Result
	}
	// A record has only names to go by, and all that hangs on it is who is called "you".
	switch name := text.Tidy(c.Name, text.NameLength); {
	case name == "" || r.Black == r.White:
	case name == text.Tidy(r.Black, text.NameLength):
		s.reader = game.Black
	case name == text.Tidy(r.White, text.NameLength):
		s.reader = game.White
	}
	return s, nil
}

// before gives the game as it stood when a move, counted from 1, was to be made.
func (s subject) before(move int) (*game.Game, error) {
	plays, made := s.game.Plays(), 0
	for i, play := range plays {
		if notation.IsMove(play) {
			made++
			if made >= move {
				plays = plays[:i]
				break
			}
		}
	}
	settings := s.game.Settings()
	settings.Clock = game.Clock{}
	return game.Replay(settings, plays)
}
