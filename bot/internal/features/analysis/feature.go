// Package analysis is /analyse: the best moves of a position, with buttons to walk a game and its variations.
package analysis

import (
	"regexp"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
)

// Features gives /analyse with its buttons, and the taking of a typed point for another move. The second is to be listed after
// puzzles and lessons, so that it is asked before them.
func Features() (commands, typedPoints feature.Feature) {
	a := &analyser{found: findings{}, halves: halves{}, choosers: choosers{}}
	return a.feature(), feature.Feature{Intercepts: a.intercepts()}
}

// feature has buttons that name only a position, so each press passes fair play anew.
func (a *analyser) feature() feature.Feature {
	move := command.Param{
		Name: "move", Key: "analysed_move", Read: readNumber, Unnamed: command.Never, EndsPasted: true, Example: "10",
	}
	forButtons := func(name, key string, read func(string) (string, bool)) command.Param {
		return command.Param{Name: name, Key: key, Read: read, Unnamed: command.Never, Unlisted: true}
	}
	exhibit := forButtons("exhibit", "", readNumber)
	return feature.Feature{
		Commands: command.Registry{
			{Name: "analyse", Aliases: []string{"analyze"}, Section: command.Learning, Run: a.open, Params: append(recordui.Params(),
				tableui.MarkedParam(), move, exhibit, forButtons("to", "", readNumber),
				forButtons("study", "exhibit", readWord), forButtons("node", "to", readNumber), forButtons("from", "record", readWord))},
			{Name: "vary", Run: command.On(pressedPlace, a.press), Params: []command.Param{
				exhibit, move, forButtons("for", "person", readNumber), picker.PointParam(), picker.HalfParam(),
				{Name: "by", Kind: command.FreeText},
			}},
		},
		Tables: []string{"analysed_lines"},
		Listeners: []feature.Listener{
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) { mergePeople(s.Tx, m.From, m.Into) }),
		},
	}
}

var (
	numberShape = regexp.MustCompile(`^\d{1,15}$`)
	wordShape   = regexp.MustCompile(`^[\w-]+$`)
)

func readNumber(word string) (string, bool) { return word, numberShape.MatchString(word) }

func readWord(word string) (string, bool) { return word, wordShape.MatchString(word) }
