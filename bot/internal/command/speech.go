package command

import (
	"slices"
	"strings"
)

// This file has the words that people put into a command as they would say it: "/play a game with @bob, please".

// opponentWords come before whom one plays.
var opponentWords = strings.Fields("with vs vs. versus against v s se proti с со против")

// fillers add nothing to a command. None of them changes what follows it, as "no", "per" or "in" would.
var fillers = slices.Concat(opponentWords, strings.Fields(`a an the my me it this that of to for on at as and
	game games table mode set turn each now real someone anyone others friend please pls thanks prosím пожалуйста`))

// xobotWords name Xobot as an opponent. "Me" is among them because "play me" is what Xobot itself says.
var xobotWords = strings.Fields("me you bot computer ai")

func (b *binder) passesOver(w word) bool { return b.lenient && !w.isMention() && IsFiller(w.folded) }

// isIdiom reports whether a command's name and some words, with no slash before them, may be mere speech that would cost
// something to obey: "forget it", "leave me", "resign now".
func isIdiom(command *Command, words []word) bool {
	return slices.Contains([]Section{Playing, AtTable, Oneself}, command.Section) && command.first(Param.takesAnyText) == nil &&
		len(words) > 0 && !slices.ContainsFunc(words, func(w word) bool { return w.isMention() || !IsFiller(w.folded) })
}

// isVerbOf reports whether a word is a command's name as talk about the bot has it: "xobot plays strong".
func isVerbOf(word, name string) bool {
	ending, begins := strings.CutPrefix(word, name)
	return begins && slices.Contains([]string{"s", "es", "d", "ed"}, ending)
}

func (w word) isPerson() bool {
	return w.isMention() && w.role == "" || w.folded == botName || len(w.folded) > 1 && w.folded[0] == '@'
}

// isMember is isPerson for anyone but the bot, whose name may well be part of a text.
func (w word) isMember() bool { return w.isPerson() && !w.user.Self && w.folded != botName }

// isNumber also takes a list such as "10,8,6".
func (w word) isNumber() bool {
	return !w.isMention() && w.typed != "" && strings.Trim(w.typed, "0123456789,") == ""
}

// namesPerson reports whether the first of some words is for a parameter that takes a person.
func (b *binder) namesPerson(param *Param, words []word) bool {
	if words[0].isPerson() {
		return true
	}
	_, given := b.args[param.Name]
	arg := b.person(words[0])
	// "Me" gives way in "me vs @bob", and may be the beginning of a free text.
	return b.lenient && (arg.isSpeaker || arg.value == botName) && !given && !slices.ContainsFunc(words[1:], word.isPerson) &&
		(len(words) == 1 || b.command.first(Param.isFreeText) == nil)
}

// person is asPerson for a word without an option's name. After one, "ai" and "you" are people's handles.
func (b *binder) person(w word) argument {
	if b.command.Section == Starting && !w.isMention() && slices.Contains(xobotWords, w.folded) {
		return argument{value: botName}
	}
	return w.asPerson()
}

func (w word) asPerson() argument {
	return argument{value: w.typed, user: w.user, isSpeaker: !w.isMention() && w.folded == "me"}
}

// Words gives the words of a question in lower case, without their punctuation.
func Words(question string) []string {
	words, _ := splitString(question)
	return plainWords(words)
}

func plainWords(words []word) (plain []string) {
	for _, w := range words {
		if trimmed := strings.Trim(w.folded, `/?"'“”`); trimmed != "" {
			plain = append(plain, trimmed)
		}
	}
	return plain
}

// IsFiller reports whether a word in lower case adds nothing to a command.
func IsFiller(word string) bool { return slices.Contains(fillers, word) }

// meantBy gives the command that is MeantBy a message, or nil, and its arguments.
func (all Registry) meantBy(words []word) (*Command, []word) {
	plain := plainWords(words)
	for _, command := range all {
		if command.MeantBy == nil || len(plain) == 0 {
			continue
		}
		if line, ok := command.MeantBy(plain); ok {
			arguments, _ := splitString(line)
			return command, arguments
		}
	}
	return nil, nil
}

// kindNamed gives the KindOf a command that its words name, or else the command itself, and the words that are left to read.
func (all Registry) kindNamed(command *Command, words []word) (*Command, []word) {
	for _, kind := range all {
		isName := func(w word) bool {
			return !w.isMention() && (w.folded == kind.Name || slices.Contains(kind.Aliases, w.folded))
		}
		if kind.KindOf == command.Name && slices.ContainsFunc(words, isName) || kind == command && kind.KindOf != "" {
			return kind, slices.DeleteFunc(slices.Clone(words), func(w word) bool {
				return isName(w) || w.user.Self || strings.TrimPrefix(w.folded, "@") == botName
			})
		}
	}
	return command, words
}
