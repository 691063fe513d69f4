package play

import (
	"cmp"
	"regexp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

// This file is for games that start from a position.

func fromCommands() command.Registry {
	to := command.Param{Name: "to", Read: readCount}
	return command.Registry{
		{Name: "playfrom", Params: []command.Param{savedrecord.Param(), to}, Run: command.On(savedrecord.Named, playFromRecord)},
	}
}

var (
	// positionShape lets a point that is off the board through, so that the refusal can name it.
	positionShape = regexp.MustCompile(`^(?:[a-z]\d+|pass|-|_[bw]_|_)+$`)
	pointShape    = regexp.MustCompile(`[a-z]\d+`)
	movesShape    = regexp.MustCompile(`^(?:[a-o]\d\d?){2,16}$`)
	// A single hyphen only keeps two moves apart.
	asNotation = strings.NewReplacer("-pass-", "--", "-pass", "--", "pass-", "--", "pass", "--", "--", "--", "-", "")
)

// fromParam takes a word of package notation, or moves with spaces, commas or hyphens between them.
func fromParam() command.Param {
	return command.Param{
		Name: "from", Key: "from_position", Unnamed: command.Never, MostWords: game.Points, NumbersApart: true,
		Read: func(word string) (string, bool) {
			position := asNotation.Replace(word)
			return position, position != "" && positionShape.MatchString(word)
		},
		// Points without the option's name may be a move that is meant for a game, so this is only offered.
		Complete: func(word string) string {
			if !movesShape.MatchString(word) {
				return ""
			}
			return "from=" + word
		},
	}
}

// startingFrom is the end of amended for terms with a position. A call's "turn" is then about the next move.
func startingFrom(c *command.Call, before table.Terms, word string) (table.Terms, error) {
	t, err := before.StartingFrom(word)
	switch name, opening := c.Arg("game"), c.Arg("opening"); {
	case c.Arg("mode") == "rated":
		return t, c.Refuse("position_is_friendly")
	case opening != "" && opening != string(game.NoOpening):
		return t, c.Refuse("position_has_no_opening", text.Word("word", opening))
	case name != "" && name != string(t.Type):
		return t, c.Refuse("position_has_no_opening", text.Word("word", name))
	case err != nil:
		return t, refuseIllegal(c, whyUnreadable(c.Printer, word))
	}
	if turn := table.HostTurn(c.Arg("turn")); turn == table.HostSecond {
		t.HostTurn = table.HostIn(t.SeatToMove().Other())
	} else if turn == table.HostFirst || t.HostTurn == table.ByLot {
		t.HostTurn = table.HostIn(t.SeatToMove())
	}
	return t, nil
}

func whyUnreadable(p *text.Printer, word string) chat.Text {
	isOffBoard := func(name string) bool { _, ok := game.ParsePoint(name); return !ok }
	if name := list.Find(pointShape.FindAllString(word, -1), isOffBoard); name != "" {
		return p.Text("cause.not_a_point", text.Name("text", name))
	}
	return p.Text("position.bad_setup", text.Part("example", text.Code("h8j8_i9_w_k8")))
}

func refuseIllegal(c *command.Call, cause chat.Text) error {
	return c.Refuse("illegal_position", text.Part("cause", cause))
}

// checkPosition refuses terms with a position of the speaker's choosing, unless a game can go on from it. Fair play comes first,
// since the other refusals would tell whether a move is a foul.
func checkPosition(c *command.Call, t table.Terms) error {
	if t.From == "" {
		return nil
	}
	g, illegal := t.Start()
	if err := fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.LastPosition}); err != nil {
		return err
	}
	switch {
	case illegal != nil && t.Settings.Setup != nil && g.Settings().Setup == nil:
		// Nothing else can be wrong with set-up stones that could be read.
		return refuseIllegal(c, c.Text("position.both_won"))
	case illegal != nil:
		return refuseIllegal(c, diagram.Fault(c.Printer, illegal, nil))
	case g.Over():
		colour := func(colour game.Colour) chat.Text { return c.Text(text.ID("colour." + colour.String())) }
		return c.Refuse("position_is_over", text.Part("result", diagram.Result(c.Printer, g.Outcome(), colour)))
	}
	return nil
}

// checkStart asks fair play again as the speaker begins a game from a position, which a rated game may have reached since the
// challenge, or since the game of which this is the rematch.
func checkStart(c *command.Call, t *table.Table) error {
	if t.From == "" {
		return nil
	}
	g, err := t.Start()
	question := fairplay.Question{Game: g, About: fairplay.Given}
	if err = cmp.Or(err, fairplay.Check(c.Env, c.Speaker, question)); err != nil || t.Host.Person == c.Person {
		return err
	}
	return fairplay.Check(c.Env, room.Speaker{Person: t.Host.Person, Room: t.Room}, question)
}

// playFromRecord gives the speaker the side to move against Xobot, after some of a saved record's plays.
func playFromRecord(c *command.Call, saved savedrecord.Saved) error {
	was, plays := saved.Game.Settings(), saved.Game.Plays()
	g, err := game.Replay(was, list.UpTo(plays, command.NumberArg[int](c, "to")))
	if err != nil {
		return err
	}
	rules := table.Terms{Type: gametype.Of(was.Rule), Settings: game.Settings{Rule: was.Rule, RefuseFouls: was.RefuseFouls}}
	terms, err := startingFrom(c, rules, notation.Of(g))
	if err == nil {
		err = checkPosition(c, terms)
	}
	if err != nil {
		return err
	}
	return startWithXobot(c, table.New(c.Env, c.Room, terms, c.Speaker))
}

// startPicture shows a challenge's position. It marks no fouls, since anyone may be looking.
func (b board) startPicture() render.Board {
	// The position was checked when the challenge was made.
	g, _ := b.Start()
	return diagram.Of(g, false)
}

// sides says which colour the host of a challenge with a position plays, and who is to move.
func (b board) sides(host text.Arg) chat.Text {
	seat, id := b.SeatOf(b.Host.Person), "card.black"
	if seat == game.Second {
		id = "card.white"
	}
	if seat == b.SeatToMove() {
		return b.Text(text.ID(id+"_moves"), host)
	}
	return b.Text(text.ID(id+"_waits"), host)
}
