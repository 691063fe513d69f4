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
	"xobot/bot/internal/text"
	"xobot/game"
)

// request is what someone has asked for. Any part may be left out.
type request struct {
	number     string
	rule       game.Rule
	difficulty difficulty
	// length is as readLength gives it.
	length string
	// another is set if their open puzzle will not do.
	another bool
	private bool
}

// isMetBy reports whether an attempt should go on. A private one is not made public unless its number is given.
func (w request) isMetBy(a *attempt) bool {
	switch {
	case a == nil || a.state != solving || w.another || (w.difficulty != "" || w.length != "") && w.number == "":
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
			[]chat.Button{privateButton(c.Scope, c.Chat, cmp.Or(w.number, string(w.rule)), string(w.difficulty), w.length)})
	case w.isMetBy(last):
		last.private = w.private
		return last.show(c, true)
	}
	next := &attempt{Scope: c.Scope, person: c.Person, chat: c.Chat.ID, private: w.private, state: solving}
	var err error
	switch {
	case w.number != "":
		next.puzzle, err = numbered(c, w.number)
	case w.length != "":
		next.puzzle, err = chooseOfLength(c, w, last)
	default:
		next.puzzle = choose(c, w, last)
	}
	if err != nil {
		return err
	}
	next.stake = stakeOn(c, next.puzzle, w.difficulty)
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

// A puzzle is kept from a group's eyes by a private answer where the platform has those, and otherwise by a
// link to the private chat.

const linkPrefix = "puzzle-"

// privateButton opens a puzzle for whoever presses it alone. Each of which is a number, a rule, a difficulty,
// a length or empty.
func privateButton(s command.Scope, in room.Chat, which ...string) chat.Button {
	which = slices.DeleteFunc(which, func(word string) bool { return word == "" })
	line := strings.Join(append([]string{"puzzle", privately}, which...), " ")
	button := command.Styled(chat.Primary, s.Button("button.puzzle_private", line))
	if link := s.Abilities(in).PrivateLink; link != "" {
		button.Data, button.URL = "", link+linkPrefix+strings.Join(which, "-")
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
	for word := range strings.SplitSeq(which, "-") {
		switch number, isNumber := readNumber(word); {
		case isNumber:
			w.number = number
		case slices.Contains(rules, game.Rule(word)):
			w.rule = game.Rule(word)
		case slices.Contains(difficulties, difficulty(word)):
			w.difficulty = difficulty(word)
		case lengthShape.MatchString(word):
			w.length, _ = readLength(word)
		}
	}
	return serve(link.Call, w)
}
