package puzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/game"
)

// request is what someone has asked for. Any part may be left out.
type request struct {
	number string
	rule   game.Rule
	// another is set if their open puzzle will not do.
	another bool
	private bool
}

// isMetBy reports whether an attempt should go on. A private one is not made public unless its number is given.
func (w request) isMetBy(a *attempt) bool {
	switch {
	case a == nil || a.state != solving || w.another:
		return false
	case w.number != "":
		return w.number == fmt.Sprint(a.puzzle.number)
	default:
		return (w.private || !a.private) && cmp.Or(w.rule, a.puzzle.Rule) == a.puzzle.Rule
	}
}

// serve puts a puzzle on the speaker's board. One that is left unfinished costs nothing.
func serve(c *command.Call, w request) error {
	last := attemptOf(c.Scope, c.Person, c.Chat.ID)
	w.private = (w.private || c.OnPage) && !c.Chat.Private
	switch {
	case c.Stamp != 0 && (last == nil || last.stamp != c.Stamp):
		return refuseStale(c)
	case w.private && c.Answering != chat.FullAnswer:
		return c.Answer(command.Private, c.Text("puzzle.go_private"),
			[]chat.Button{privateButton(c.Scope, c.Chat, cmp.Or(w.number, string(w.rule)))})
	case w.isMetBy(last):
		last.private = w.private
		return last.show(c, true)
	}
	next := &attempt{Scope: c.Scope, person: c.Person, chat: c.Chat.ID, private: w.private, state: solving, stake: rated}
	var err error
	if w.number != "" {
		next.puzzle, err = numbered(c, w.number)
	} else {
		next.puzzle = choose(c, w.rule, last)
	}
	if err != nil {
		return err
	}
	if store.Value[bool](c.Tx, `SELECT 1 FROM puzzles_seen WHERE person_id = ? AND puzzle_id = ?`, c.Person, next.puzzle.number) {
		next.stake = unrated
	}
	if last != nil {
		next.stamp = last.stamp
	}
	return next.show(c, c.Origin != command.Pressed)
}

func numbered(c *command.Call, number string) (puzzle, error) {
	id, _ := strconv.ParseInt(number, 10, 64)
	if p, found := loadPuzzle(c.Tx, puzzleID(id)); found && (p.room == 0 || c.Knows(c.Env, p.room)) {
		return p, nil
	}
	return puzzle{}, c.Refuse("no_such_puzzle", text.Int("number", id))
}

// choose draws a puzzle that is new to the speaker and near their rating. Without a rule it keeps to their last one's.
func choose(c *command.Call, rule game.Rule, last *attempt) puzzle {
	stale := store.Column[puzzleID](c.Tx, `SELECT puzzle_id FROM puzzles_seen WHERE person_id = ?`, c.Person)
	if last != nil {
		rule, stale = cmp.Or(rule, last.puzzle.Rule), append(stale, last.puzzle.number)
	}
	return draw(c.Scope, pool(c.Tx, cmp.Or(rule, usualRule(c.Tx, c.Room)), c.Room), loadRating(c.Tx, c.Person).elo, stale)
}

// A puzzle is kept from a group's eyes by a private answer where the platform has those, and otherwise by a
// link to the private chat.

const linkPrefix = "puzzle-"

// privateButton opens a puzzle for whoever presses it alone. which is a number, a rule or empty.
func privateButton(s command.Scope, in room.Chat, which string) chat.Button {
	button := command.Styled(chat.Primary, s.Button("button.puzzle_private", strings.TrimSpace("puzzle "+privately+" "+which)))
	if link := s.Abilities(in).PrivateLink; link != "" {
		button.Data, button.URL = "", link+linkPrefix+which
	}
	return button
}

// followLink serves the puzzle whose button sent the speaker to this private chat.
func followLink(_ command.Scope, link *feature.DeepLink) error {
	which, ours := strings.CutPrefix(link.Code, linkPrefix)
	if !ours {
		return nil
	}
	link.Known = true
	var w request
	if number, ok := readNumber(which); ok {
		w.number = number
	} else if rule := game.Rule(which); slices.Contains(rules, rule) {
		w.rule = rule
	}
	return serve(link.Call, w)
}
