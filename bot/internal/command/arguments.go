package command

import (
	"cmp"
	"regexp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

type argument struct {
	value string
	user  chat.User
	// isSpeaker is set for "me".
	isSpeaker bool
	// hasMention is set for a FreeText that has taken a mention as one of its words.
	hasMention bool
}

// binder gives a command's words to its parameters, in whatever order they come.
type binder struct {
	printer *text.Printer
	command *Command
	args    map[string]argument
	// quiet is set if nobody will read a refusal, which is then not put into words. A button's own command has none.
	quiet bool
	// lenient is set if the words are surely meant for the command, so that those which say nothing can be passed over.
	lenient bool
	// mends, unless nil, has the binder put right what it would refuse, and keeps count.
	mends *mends
	// previous is the word before the one that is being read.
	previous string
	// optionWords counts the words in a slash command's options.
	optionWords int
}

const mostWordsInPhrase = 8

// looksLikeOption keeps a misspelt option from vanishing into a name.
var looksLikeOption = regexp.MustCompile(`^[a-z]+=.`)

func (b *binder) bind(words []word) *Refusal {
	for len(words) > 0 {
		var used int
		var refusal *Refusal
		if param, value := b.named(words); param != nil {
			used, refusal = b.bindNamed(param, value)
			used += len(words) - len(value)
		} else {
			used, refusal = b.bindUnnamed(words)
		}
		if refusal != nil {
			return refusal
		}
		b.previous, words = words[used-1].folded, words[used:]
	}
	return nil
}

// bindVerbatim gives the first words of a message to the other parameters, for as long as they take them,
// and what follows in its text to param. If tooLong is set, the message goes on after the words.
func (b *binder) bindVerbatim(param *Param, words []word, message string, tooLong bool) {
	skip := func(anyOf ...string) {
		quoted := list.Map(anyOf, func(typed string) string { return regexp.QuoteMeta(strings.ToValidUTF8(typed, "")) })
		if at := regexp.MustCompile(`(?i)` + strings.Join(quoted, "|")).FindStringIndex(message); at != nil {
			message = message[at[1]:]
		}
	}
	b.quiet, b.lenient = true, false
	skip(append([]string{b.command.Name}, b.command.Aliases...)...)
	for taken := 0; len(words) > 0 && taken < len(b.command.Params) && b.bind(words[:1]) == nil; taken++ {
		skip(words[0].typed)
		words = words[1:]
	}
	if len(words) == 0 && !tooLong {
		return
	}
	if len(words) > 0 && (strings.HasPrefix(words[0].folded, param.Name+"=") || strings.HasPrefix(words[0].folded, param.Name+":")) {
		skip(words[0].typed[:len(param.Name)+1])
	}
	message = strings.TrimSpace(message)
	for taken := 0; param.Kind == Pasted && taken < len(b.command.Params); taken++ {
		rest, bound := b.bindEnd(message)
		if !bound {
			break
		}
		message = strings.TrimSpace(rest)
	}
	b.args[param.Name] = argument{value: message}
}

// bindEnd gives the end of a Pasted text to another parameter, if one takes it.
func (b *binder) bindEnd(pasted string) (rest string, bound bool) {
	last := lastWord(pasted)
	rest, ends := strings.CutSuffix(pasted, " "+last.typed)
	if last.typed == "" || !ends {
		return pasted, false
	}
	space := strings.LastIndexByte(rest, ' ')
	if param := b.command.Param(strings.ToLower(rest[space+1:])); param != nil && param.EndsPasted {
		if _, refusal := b.bindNamed(param, []word{last}); refusal == nil {
			return rest[:space+1], true
		}
	}
	return rest, b.bind([]word{last}) == nil
}

// named recognises "key=value", "key:value" and a Spaced "key 2", and gives the words from the value on.
func (b *binder) named(words []word) (*Param, []word) {
	first, rest := words[0], words[1:]
	if param := b.command.Param(first.typed); param != nil && param.Spaced && len(rest) > 0 && rest[0].isNumber() {
		return param, rest
	}
	if len(rest) > 0 && strings.HasPrefix(rest[0].typed, ":") {
		first, rest = word{typed: first.typed + rest[0].typed}, rest[1:]
	}
	cut := strings.IndexAny(first.typed, "=:")
	if cut < 0 || first.isMention() {
		return nil, nil
	}
	if value := first.typed[cut+1:]; value != "" {
		rest = append([]word{{typed: value, folded: strings.ToLower(value), comma: first.comma}}, rest...)
	}
	return b.command.Param(strings.ToLower(first.typed[:cut])), rest
}

func (b *binder) bindNamed(param *Param, words []word) (int, *Refusal) {
	switch {
	case len(words) == 0 && param.Alone != "":
		// In "dark theme" the name only follows its value.
		return 0, b.set(param, argument{value: cmp.Or(b.args[param.Name].value, param.Alone)})
	case len(words) == 0:
		return 0, b.invalid(param, word{})
	case param.Kind == Person:
		return 1, b.set(param, words[0].asPerson())
	case param.Phrase != nil:
		// A phrase is dear to read, so one that is repeated is not read again.
		earlier := b.args[param.Name].value
		if length := len(strings.Fields(earlier)); length > 0 && asTyped(words[:min(length, len(words))]) == earlier {
			return length, nil
		}
		for length := min(len(words), mostWordsInPhrase); length > 0; length-- {
			if phrase := asTyped(words[:length]); param.Phrase(strings.TrimSuffix(phrase, ",")) &&
				(param.EndsLikeText == nil || !b.mayBeginText(words[length:]) || !param.EndsLikeText(phrase)) {
				return length, b.set(param, argument{value: phrase})
			}
		}
	case param.Kind == FreeText:
		length := 1
		for length < len(words) {
			if next, _ := b.named(words[length:]); next != nil || b.takesAfterText(words[length]) {
				break
			}
			length++
		}
		return length, b.set(param, argument{value: asTyped(words[:length])})
	}
	switch value, length := param.longestValue(words); {
	case length > 0:
		refusal := b.set(param, argument{value: value})
		// In "tiebreaks=berger, wins" the commas carry the name on.
		if more := words[length:]; refusal == nil && param.isList() && words[length-1].comma != "" && len(more) > 0 {
			used, refusal := b.bindNamed(param, more)
			return length + used, refusal
		}
		return length, refusal
	case len(words) > 1 && words[0].folded == "to" && b.lenient:
		used, refusal := b.bindNamed(param, words[1:])
		return used + 1, refusal
	default:
		return 1, b.invalid(param, words[0])
	}
}

// mayBeginText reports whether the words after a phrase may belong to a FreeText that has not begun.
func (b *binder) mayBeginText(rest []word) bool {
	if len(rest) == 0 || b.inFreeText() {
		return false
	}
	param, _ := b.named(rest)
	return param == nil
}

func (b *binder) bindUnnamed(words []word) (int, *Refusal) {
	if param, value, length := b.unnamedValue(words); param != nil {
		return length, b.set(param, argument{value: value})
	}
	first := words[0]
	// "theme dark" is as good as "theme=dark", unless it may be part of a free text.
	if param := b.command.Param(first.folded); param != nil && b.command.first(Param.takesAnyText) == nil {
		// In "a game of renju" the name of an option is only a word.
		if _, length := param.longestValue(words[1:]); length > 0 || !b.passesOver(first) {
			used, refusal := b.bindNamed(param, words[1:])
			return used + 1, refusal
		}
	}
	if param := b.command.first(Param.isPerson); b.takesAfterText(first) ||
		param != nil && !b.inFreeText() && b.namesPerson(param, words) {
		if _, given := b.args[param.Name]; given {
			param = cmp.Or(b.command.first(func(p Param) bool { return p.Second }), param)
		}
		return 1, b.set(param, b.person(first))
	}
	if first.user.Self {
		return 1, nil
	}
	if param := b.command.first(Param.isFreeText); param != nil && !looksLikeOption.MatchString(first.folded) {
		return 1, b.set(param, argument{value: first.typed + first.comma, hasMention: first.isMember()})
	}
	if b.passesOver(first) {
		return 1, nil
	}
	return 1, b.unknown(first)
}

// unnamedValue finds the longest value that some words begin with, and the first parameter that takes it without its name.
func (b *binder) unnamedValue(words []word) (param *Param, value string, length int) {
	length = mostWordsInValue
	for i := range b.command.Params {
		if param := &b.command.Params[i]; param.takesAlone(words[0].folded) {
			length = max(length, param.mostWords())
		}
	}
	for length = min(length, len(words)); length > 0; length-- {
		whole, _ := joined(words[:length])
		for i := range b.command.Params {
			param = &b.command.Params[i]
			if length > param.mostWords() || !b.takesUnnamed(param, whole) {
				continue
			}
			if value, ok := param.value(words[:length]); ok {
				return param, value, length
			}
		}
	}
	return nil, "", 0
}

func (b *binder) takesUnnamed(param *Param, word string) bool {
	_, given := b.args[param.Name]
	if given && param.Once {
		return false
	}
	return (param.takesAlone(word) || param.Kind == Role && word == "") && (!b.inFreeText() || !given && !param.Leading)
}

// takesAfterText reports whether a word is the person whom the command still lacks, wherever it stands.
func (b *binder) takesAfterText(w word) bool {
	return w.isMember() && b.command.first(func(p Param) bool { return p.AfterText && b.args[p.Name] == argument{} }) != nil
}

// inFreeText reports whether a FreeText parameter has begun to take words.
func (b *binder) inFreeText() bool {
	return b.command.first(func(p Param) bool { return p.Kind == FreeText && b.args[p.Name].value != "" }) != nil
}

func (b *binder) set(param *Param, arg argument) *Refusal {
	earlier, given := b.args[param.Name]
	switch {
	case given && (param.isList() || param.Kind == FreeText):
		arg.value, arg.hasMention = earlier.value+" "+arg.value, earlier.hasMention || arg.hasMention
	case b.mends != nil && b.mends.completed == param:
		b.mends.completed = nil
	case given && earlier != arg:
		return b.conflict(earlier, arg)
	}
	b.args[param.Name] = arg
	return nil
}

// bindOption takes a value that the platform has already assigned to a parameter.
func (b *binder) bindOption(option chat.Argument) *Refusal {
	param := b.command.Param(option.Name)
	switch {
	case param == nil:
		return b.unknown(word{typed: option.Name})
	case param.Kind == Person:
		return b.set(param, argument{value: cmp.Or(option.Value, option.User.Name), user: option.User})
	case param.isVerbatim():
		return b.set(param, argument{value: option.Value})
	}
	words, tooLong := splitString(option.Value)
	if b.optionWords += len(words); tooLong || b.optionWords > mostWords {
		return refuseTooLong(b.printer)
	}
	if param.Kind == FreeText || param.Kind == Role || param.Phrase != nil {
		return b.set(param, argument{value: option.Value})
	}
	for len(words) > 0 {
		used, refusal := b.bindNamed(param, words)
		if refusal != nil {
			return refusal
		}
		words = words[used:]
	}
	return nil
}
