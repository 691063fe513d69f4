package analysis

import (
	"cmp"
	"context"
	"regexp"
	"strconv"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/job"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
)

// open analyses what a button names, or a record that is attached, pasted or replied to, or else one of the room's games.
func (a *analyser) open(c *command.Call) error {
	switch {
	case c.Arg("exhibit") != "":
		return a.openStored(c)
	case c.Arg("study") != "":
		return a.openStudy(c)
	case c.Arg("from") != "":
		return a.openWord(c)
	case c.Arg("table") == "" && numberShape.MatchString(c.Arg("record")):
		// It could as well count moves as name a game.
		return c.Refuse("nothing_to_analyse")
	case !hasSpokenMove(c):
		given, err := recordui.With(c, a.openUpload)
		if command.IsRefusal(err, "nothing_to_show") {
			return c.Refuse("nothing_to_analyse")
		} else if given {
			return err
		}
	}
	return a.openTable(c)
}

var spokenMove = regexp.MustCompile(`^\d{1,3}$`)

// hasSpokenMove reports whether a table's number is followed by a move's and not by a record, as in "/analyse #12 14".
func hasSpokenMove(c *command.Call) bool {
	return c.Arg("table") != "" && spokenMove.MatchString(c.Arg("record"))
}

// askedMove gives the number of moves after which a call wants the position, if it says.
func askedMove(c *command.Call) (moves int, given bool) {
	number := c.Arg("move")
	if hasSpokenMove(c) {
		number = c.Arg("record")
	}
	moves, err := strconv.Atoi(number)
	return moves, err == nil
}

func (a *analyser) openStored(c *command.Call) error {
	p, err := stored(c)
	if err != nil {
		return err
	}
	if c.Arg("to") == "" {
		return a.begin(c, p)
	}
	p.moves = movesIn(p.line, command.NumberArg[int](c, "to"))
	return a.show(c, p, request{mode: command.Public})
}

// openWord takes a position in the notation, as /play and /explore do.
func (a *analyser) openWord(c *command.Call) error {
	r, err := notation.Read(c.Arg("from"))
	if err != nil {
		return c.Refuse("unreadable_record")
	}
	r.Settings.Rule = game.Rule(c.Arg("rule"))
	return a.openUpload(c, recordui.UploadOf(r))
}

func (a *analyser) openTable(c *command.Call) error {
	t, err := tableui.ResolvePlayed(c, "nothing_to_analyse")
	if err != nil {
		return err
	}
	r := tableui.Record(c.Scope, t)
	r.Settings.Rule = cmp.Or(game.Rule(c.Arg("rule")), r.Settings.Rule)
	if t.IsLiveWithoutHelp() {
		// Only its opening is open to analysis, so no more is kept for the buttons. Its players may be reading the chat.
		early := place{line: t.Game, moves: len(t.Game.Moves())}
		if moves, given := askedMove(c); given {
			early.moves = min(early.moves, moves)
		}
		if early.moves >= shape.KnownFrom || t.Settings.Setup != nil {
			return fairplay.ErrNoHelp
		}
		r.Plays = r.Plays[:early.plays()]
	}
	p, err := uploaded(c, recordui.UploadOf(r))
	if err != nil {
		return err
	}
	p.private = t.IsLiveWithoutHelp() && canHide(c)
	return a.begin(c, p)
}

// canHide reports whether others see the call's answers unless those are private, which they can be.
func canHide(c *command.Call) bool { return !c.IsUnseen() && c.AnswersPrivately() }

func (a *analyser) openUpload(c *command.Call, u *recordui.Upload) error {
	p, err := uploaded(c, u)
	if err != nil {
		return err
	}
	if len(u.Games) > 1 {
		p.note = c.Text("analyse.first_game")
	}
	return a.begin(c, p)
}

// uploaded gives the end of an upload's first game. Whether a record that goes on from a live position can be read would tell
// whether its next move is a foul, so it is refused in the same words either way.
func uploaded(c *command.Call, u *recordui.Upload) (place, error) {
	g, unreadable := u.Position(c)
	if unreadable == nil {
		if err := fairplay.CheckReplay(c.Env, c.Speaker, g); err != nil {
			return place{}, cmp.Or(guard(c, g), err)
		}
		return place{line: g, moves: len(g.Moves()), packed: u.Games[0].WithoutTree()}, nil
	}
	if u.First == nil {
		return place{}, unreadable
	}
	return place{}, cmp.Or(guard(c, u.First), unreadable)
}

// openStudy takes the moves that lead to a node, and none of the study's words, since its link may be withdrawn.
func (a *analyser) openStudy(c *command.Call) error {
	study, err := savedstudy.Named(c)
	if err != nil {
		return err
	}
	isPrivate := !savedstudy.NamesToken(c)
	if isPrivate && !c.AnswersPrivately() {
		return c.Refuse("studies_in_private")
	}
	var tree record.Tree
	return job.Go(c, job.Spec{Reads: true, Cost: savedstudy.Cost(study.Bytes)}, func(_ context.Context, w job.Worker) {
		tree, err = savedstudy.Unpack(study.SGF(w.Snapshot))
	}, func(c *command.Call) error {
		now, gone := savedstudy.Named(c)
		if gone != nil || err != nil {
			return cmp.Or(gone, err)
		}
		// A node's number means another position once the study has been saved again.
		node := command.NumberArg[int](c, "node")
		if now.Revision != cmp.Or(c.Stamp, study.Revision) || node >= len(tree.Nodes) {
			return c.Refuse("stale_button")
		}
		line := tree.Line(node)
		p, err := uploaded(c, recordui.UploadOf(record.Record{Settings: line.Settings, Plays: line.Plays}))
		if err != nil {
			return err
		}
		p.private = isPrivate && canHide(c)
		return a.begin(c, p)
	})
}

// begin shows a line at the move that the call asks for, or else where there is most to learn.
func (a *analyser) begin(c *command.Call, p place) error {
	switch moves, given := askedMove(c); {
	case given && moves > len(p.line.Moves()):
		return cmp.Or[error](guard(c, p.line), c.Refuse("no_such_move", text.Int("moves", len(p.line.Moves()))))
	case given:
		p.moves = moves
	case p.line.Over():
		if err := guard(c, p.line); err != nil {
			return err
		}
		p.moves = beforeTheEnd(p.line)
		if p.line.Outcome().Winner != game.Empty {
			p.note = text.Lines(p.note, c.Text("analyse.before_the_end"))
		}
	}
	return a.show(c, p, request{mode: command.Public})
}
