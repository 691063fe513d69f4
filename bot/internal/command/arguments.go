package command

import (
	"cmp"
	"regexp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

type argument struct {
	value string
	user  chat.User
}

// binder gives a command's words to its parameters, in whatever order they come.
type binder struct {
	printer *text.Printer
	command *Command
	args    map[string]argument
	// quiet is set if nobody will read a refusal, which is then not put into words. A button's own command has none.
	quiet bool
	// optionWords counts the words in a slash command's options.
	optionWords int
}

// mostWordsInValue allows for a value typed with spaces, such as "1 000 ms".
const mostWordsInValue = 3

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
		words = words[used:]
	}
	return nil
}

// bindVerbatim gives the first words of a message to the other parameters, for as long as they take them,
// and what follows in its text to param. If tooLong is set, the message goes on after the words.
func (b *binder) bindVerbatim(param *Param, words []word, message string, tooLong bool) {
	skip := func(typed string) {
		if at := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(typed, ""))).FindStringIndex(message); at != nil {
			message = message[at[1]:]
		}
	}
	b.quiet = true
	skip(b.command.Name)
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
	if last := lastWord(message); param.Kind == Pasted && last.typed != "" {
		if rest, ends := strings.CutSuffix(message, " "+last.typed); ends && b.bind([]word{last}) == nil {
			message = rest
		}
	}
	b.args[param.Name] = argument{value: message}
}

// named recognises "key=value" and "key:value", and gives the words from the value on.
func (b *binder) named(words []word) (*Param, []word) {
	first, rest := words[0], words[1:]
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
		return 0, b.set(param, argument{value: param.Alone})
	case len(words) == 0:
		return 0, b.invalid(param, "")
	case param.Kind == Person:
		return 1, b.set(param, argument{value: words[0].typed, user: words[0].user})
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
			if next, _ := b.named(words[length:]); next != nil {
				break
			}
			length++
		}
		return length, b.set(param, argument{value: asTyped(words[:length])})
	}
	for length := min(len(words), mostWordsInValue); length > 0; length-- {
		if value, ok := param.value(words[:length]); ok {
			refusal := b.set(param, argument{value: value})
			// In "tiebreaks=berger, wins" the commas carry the name on.
			if more := words[length:]; refusal == nil && param.isList() && words[length-1].comma != "" && len(more) > 0 {
				used, refusal := b.bindNamed(param, more)
				return length + used, refusal
			}
			return length, refusal
		}
	}
	return 0, b.invalid(param, words[0].typed)
}

// mayBeginText reports whether the words after a phrase may belong to a FreeText that has not begun.
func (b *binder) mayBeginText(rest []word) bool {
	if len(rest) == 0 || b.inFreeText() {
		return false
	}
	param, _ := b.named(rest)
	return param == nil
}

// RefuseValue refuses a value that its parameter let through, in the words that it would have used.
func (c *Call) RefuseValue(name, value string) *Refusal {
	return (&binder{printer: c.Printer}).invalid(c.Command.Param(name), value)
}

func (b *binder) bindUnnamed(words []word) (int, *Refusal) {
	for length := min(len(words), mostWordsInValue); length > 0; length-- {
		whole, _ := joined(words[:length])
		for i := range b.command.Params {
			param := &b.command.Params[i]
			if !b.takesUnnamed(param, whole) {
				continue
			}
			if value, ok := param.value(words[:length]); ok {
				return length, b.set(param, argument{value: value})
			}
		}
	}
	first := words[0]
	// "theme dark" is as good as "theme=dark", unless it may be part of a free text.
	if param := b.command.Param(first.folded); param != nil && b.command.first(Param.takesAnyText) == nil {
		used, refusal := b.bindNamed(param, words[1:])
		return used + 1, refusal
	}
	if first.user != (chat.User{}) || first.folded == botName || len(first.folded) > 1 && first.folded[0] == '@' {
		if param := b.command.first(func(p Param) bool { return p.Kind == Person }); param != nil && !b.inFreeText() {
			return 1, b.set(param, argument{value: first.typed, user: first.user})
		}
	}
	if first.user.Self {
		return 1, nil
	}
	if param := b.command.first(func(p Param) bool { return p.Kind == FreeText }); param != nil &&
		!looksLikeOption.MatchString(first.folded) {
		return 1, b.set(param, argument{value: first.typed + first.comma})
	}
	return 0, b.unknown(first)
}

func (b *binder) takesUnnamed(param *Param, word string) bool {
	_, given := b.args[param.Name]
	return (param.Unnamed == nil || param.Unnamed(word) || param.Kind == Role && word == "") &&
		(!b.inFreeText() || !given && !param.Leading)
}

// inFreeText reports whether a FreeText parameter has begun to take words.
func (b *binder) inFreeText() bool {
	return b.command.first(func(p Param) bool { return p.Kind == FreeText && b.args[p.Name].value != "" }) != nil
}

func (b *binder) set(param *Param, arg argument) *Refusal {
	earlier, given := b.args[param.Name]
	switch {
	case given && (param.isList() || param.Kind == FreeText):
		arg.value = earlier.value + " " + arg.value
	case given && earlier != arg:
		return Refuse(b.printer, "conflicting_options", text.Name("first", earlier.value), text.Name("second", arg.value))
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

func refuseTooLong(printer *text.Printer) *Refusal {
	return Refuse(printer, "too_long", text.Int("words", mostWords), text.Int("characters", mostCharacters))
}

func (b *binder) invalid(param *Param, value string) *Refusal {
	if b.quiet {
		return &Refusal{}
	}
	return RefuseWith(cmp.Or(param.Invalid, "invalid_option"), b.printer.Text("refusal.invalid_option",
		text.Name("value", value), text.Word("option", param.Name), text.Part("takes", param.Takes(b.printer))))
}

func (b *binder) unknown(stray word) *Refusal {
	if b.quiet {
		return &Refusal{}
	}
	if param := b.command.first(func(p Param) bool { return p.Invalid != "" }); param != nil {
		return b.invalid(param, stray.typed)
	}
	var choices []string
	for _, param := range b.command.Params {
		choices = append(choices, param.Choices...)
	}
	args := []text.Arg{text.Name("word", stray.typed), text.Part("command", Name(b.command.Name))}
	body := text.Lines(b.printer.Text("refusal.unknown_word", args...), b.command.Usage(b.printer))
	if meant, ok := nearest(stray.folded, choices); ok {
		body = b.printer.Text("usage.nearest", append(args, text.Word("meant", meant))...)
	}
	return RefuseWith("unknown_word", body)
}
