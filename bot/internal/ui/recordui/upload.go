package recordui

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/record"
)

// Upload is what could be made of a record.
type Upload struct {
	// Games are the first lines of its trees, and each replays without fault.
	Games []savedrecord.Packed
	// First is the first of them, played as far as it is legal.
	First *game.Game
	// firstIsWhole is set if that is the record's first game, to the end of its first line.
	firstIsWhole bool
	// faults are why the others, or their ends, could not be read.
	faults []fault
	// count is how many games there were, good or bad, but at most one more than are kept.
	count int
	// study is the first game's whole tree, unless that could not be read.
	study *savedstudy.Packed
	// damage is why a part of that tree is missing.
	damage error
	// tooLarge is set if a tree was too large for a study, and only its first line is there.
	tooLarge bool
}

type fault struct {
	game  int
	cause error
}

// UploadOf gives the upload of one game.
func UploadOf(r record.Record) *Upload {
	u := Upload{count: 1}
	u.firstIsWhole = u.add(r, nil)
	return &u
}

// readUpload reads a record of any format. rule, if set, overrides the record's own, and title names its first study.
func readUpload(content []byte, rule game.Rule, title string, reader chat.Language) *Upload {
	var u Upload
	for tree, err := range Trees(content, reader) {
		if u.count++; u.count > savedrecord.MostInFile {
			break
		}
		tooLarge := err != nil && record.CauseOf(err).Code == "too_many_nodes"
		if tooLarge {
			tree.Record, err = firstLine(content, u.count)
			u.tooLarge = true
		}
		if err != nil {
			u.note(err)
			// A fault in one variation does not cost the others, nor a move on a taken point those before it.
			if !hasMore(tree) && record.CauseOf(err).Code != "taken" {
				u.addLostFirstLine(content, rule)
				continue
			}
		}
		tree.Settings.Rule = cmp.Or(rule, tree.Settings.Rule, game.Classic)
		var whole *savedstudy.Packed
		if u.count == 1 && !tooLarge {
			u.study, u.damage = u.pack(tree, title), err
		}
		switch {
		case !hasMore(tree):
		case u.count == 1:
			whole = u.study
		default:
			whole = u.pack(tree, "")
		}
		if isLegal := u.add(tree.Record, whole); u.count == 1 {
			u.firstIsWhole = isLegal && (err == nil || hasSoundFirstLine(content, tree))
		}
	}
	return &u
}

// addLostFirstLine keeps the first line of a record's first game, if that can be read though its tree cannot.
func (u *Upload) addLostFirstLine(content []byte, rule game.Rule) {
	if u.count > 1 {
		return
	}
	if r, err := firstLine(content, 1); err == nil {
		r.Settings.Rule = cmp.Or(rule, r.Settings.Rule, game.Classic)
		u.firstIsWhole = u.add(r, nil)
	}
}

// firstLine gives the first line of a record's game, however large its tree is. number counts from 1.
func firstLine(content []byte, number int) (r record.Record, err error) {
	for r, err = range record.Read(bytes.NewReader(content)) {
		if number--; number == 0 {
			break
		}
	}
	return r, err
}

// hasSoundFirstLine reports whether the fault of a record's first tree is outside its first line.
func hasSoundFirstLine(content []byte, tree record.Tree) bool {
	r, err := firstLine(content, 1)
	return err == nil && slices.Equal(r.Plays, tree.Plays)
}

// hasMore reports whether a tree has anything but its first line.
func hasMore(tree record.Tree) bool {
	for i, node := range tree.Nodes[1:] {
		if int(node.Parent) != i {
			return true
		}
	}
	return len(tree.Notes) > 0
}

// pack gives a tree as a study, or nil. One without a title, as every RenLib library is, is called by its first moves.
func (u *Upload) pack(tree record.Tree, title string) *savedstudy.Packed {
	const movesInTitle = 5
	var moves []string
	for _, play := range list.UpTo(tree.Plays, movesInTitle) {
		if play.Kind == game.Place {
			moves = append(moves, play.Point.String())
		}
	}
	tree.Title = cmp.Or(title, tree.Title, text.Join(" – ", text.Quote(tree.Black), text.Quote(tree.White)).String(),
		strings.Join(moves, " "))
	switch packed, err := savedstudy.Pack(tree); {
	case err != nil:
		u.note(err)
	case !packed.Fits():
		u.tooLarge = true
	default:
		return &packed
	}
	return nil
}

// add keeps a game as far as it is legal, with its whole tree unless that is nil.
func (u *Upload) add(r record.Record, whole *savedstudy.Packed) (isLegal bool) {
	g, illegal := r.Replay(game.Classic)
	if illegal != nil {
		u.note(illegal)
		if len(g.Plays()) == 0 {
			return false
		}
		r.Plays, r.Result, r.Reason = g.Plays(), game.NoResult, ""
	}
	packed, err := savedrecord.Pack(r)
	if err != nil {
		u.note(err)
		return false
	}
	if whole != nil {
		packed = packed.WithTree(*whole)
	}
	u.Games, u.First = append(u.Games, packed), cmp.Or(u.First, g)
	return illegal == nil
}

// note keeps one fault for the game that is being read: the last, since its first line is replayed last.
func (u *Upload) note(cause error) {
	u.faults = append(slices.DeleteFunc(u.faults, func(f fault) bool { return f.game == u.count }), fault{u.count, cause})
}

// LeftOutOfStudy says what Study lacks of the record.
func (u *Upload) LeftOutOfStudy(p *text.Printer) (notes chat.Text) {
	if u.damage != nil {
		notes = p.Text("show.fault", text.Part("cause", diagram.Fault(p, u.damage, nil)))
	}
	if u.count > 1 {
		notes = text.Lines(notes, p.Text("studies.only_first"))
	}
	return notes
}

// Study gives the first game with all its variations and comments, or the refusal.
func (u *Upload) Study(c *command.Call) (savedstudy.Packed, error) {
	switch {
	case u.study != nil:
		return *u.study, nil
	case u.tooLarge:
		return savedstudy.Packed{}, savedstudy.RefuseSize(c.Scope)
	}
	return savedstudy.Packed{}, u.Refuse(c)
}

// Notes says what was wrong with the record.
func (u *Upload) Notes(c *command.Call) (notes []chat.Text) {
	for _, f := range list.UpTo(u.faults, mostFaultsShown) {
		var number chat.Text
		if len(u.Games)+len(u.faults) > 2 || f.game > 1 {
			number = c.Text("fault.in_game", text.Int("number", f.game))
		}
		notes = append(notes, c.Text("show.fault", text.Part("cause", diagram.Fault(c.Printer, f.cause, number))))
	}
	if more := len(u.faults) - mostFaultsShown; more > 0 {
		notes = append(notes, c.Text("show.more_faults", text.Count(more)))
	}
	if u.tooLarge {
		notes = append(notes, c.Text("show.too_large",
			text.Int("moves", savedstudy.MostMoves), text.Int("megabytes", savedstudy.MostBytes>>20)))
	}
	if u.count > savedrecord.MostInFile {
		notes = append(notes, c.Text("show.cut", text.Count(savedrecord.MostInFile)))
	}
	return notes
}

const mostFaultsShown = 2

// Refuse gives the refusal of a record that is of no use, with its Notes.
func (u *Upload) Refuse(c *command.Call) error {
	// That a move comes after the end may tell of a foul.
	if u.First != nil {
		if err := fairplay.CheckReplay(c.Env, c.Speaker, u.First); err != nil {
			return err
		}
	}
	return command.RefuseWith("unreadable_record", text.Lines(c.Text("refusal.unreadable_record"), text.Lines(u.Notes(c)...)))
}

// Position gives the first game, played out. It refuses one that broke off, whose last position is not the one meant.
func (u *Upload) Position(c *command.Call) (*game.Game, error) {
	if !u.firstIsWhole {
		return nil, u.Refuse(c)
	}
	return u.First, nil
}
