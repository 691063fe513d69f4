package command

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

const (
	botName = "xobot"

	// mostOverheardWords spares long talk the work of being parsed. Ten offers typed as "h 8" fit.
	mostOverheardWords = 24
	// mostGuesses is how many of a message's later words are tried as the name of its command.
	mostGuesses = 3
)

// Request is an event read as a command.
type Request struct {
	Command *Command
	Origin  Origin
	// Stamp and Owner are those of a Press.
	Stamp int
	Owner room.PersonID
	// Unread gives the refusal by the command that this one Backs. The handler returns it, unless the words are surely its own.
	Unread func(*text.Printer) *Refusal
	args   map[string]argument
}

// Gate is asked about a command that an event names, before any of its arguments are read. It gives a refusal's code, or "".
// It is not asked about buttons and short messages that only look like a command, which are cheap to read.
type Gate func(*Command) Code

// OpenGate refuses nothing.
func OpenGate(*Command) Code { return "" }

// Read finds the command in an event. It gives a refusal if the event is meant for the bot and is no command, and neither if it
// is ordinary talk. If the gate refuses, it gives both, and the request has no arguments.
func (all Registry) Read(printer *text.Printer, event chat.Event, gate Gate) (*Request, *Refusal) {
	r := reader{commands: all.Typable(), printer: printer, typed: event.Text.String(), gate: gate}
	switch {
	case event.Command != nil:
		return r.slash(*event.Command)
	case event.Added:
		return r.bind(r.greeting(), nil, Addressed)
	case event.Press != "":
		r.commands, r.typed = all, ParsePress(event.Press).Line
		return r.press(ParsePress(event.Press))
	default:
		return r.message(event)
	}
}

// ReadFromPage is Read for a line from the live board, which can name only the commands that are OnPage.
func (all Registry) ReadFromPage(printer *text.Printer, press Press, gate Gate) (*Request, *Refusal) {
	r := reader{printer: printer, typed: press.Line, gate: gate}
	var words []word
	words, r.tooLong = splitString(press.Line)
	if len(words) > 0 {
		if command := all.Find(words[0].folded); command != nil && command.OnPage {
			// A command that is only for buttons has no usage to explain.
			r.quiet = command.Section == ButtonOnly
			request, refusal := r.bind(command, words[1:], Pressed)
			if request != nil {
				request.Stamp = press.Stamp
			} else if r.quiet {
				refusal = Refuse(printer, "stale_button")
			}
			return request, refusal
		}
	}
	return nil, Refuse(printer, "only_in_chat")
}

type reader struct {
	commands Registry
	printer  *text.Printer
	// typed is the whole of a message, or of a button's line.
	typed string
	// tooLong is set if only the first words of typed have been read.
	tooLong bool
	gate    Gate
	quiet   bool
	// strict keeps filler words from being passed over.
	strict bool
}

func (r reader) slash(invocation chat.Invocation) (*Request, *Refusal) {
	command := r.commands.Find(invocation.Name)
	if command == nil {
		return nil, r.unknown([]word{{typed: invocation.Name, folded: invocation.Name}})
	}
	if code := r.gate(command); code != "" {
		return &Request{Command: command}, Refuse(r.printer, code)
	}
	b := binder{printer: r.printer, command: command, args: map[string]argument{}}
	bindAll := func(b *binder) *Refusal {
		for _, option := range invocation.Arguments {
			if refusal := b.bindOption(option); refusal != nil {
				return refusal
			}
		}
		return nil
	}
	if refusal := bindAll(&b); refusal != nil {
		return nil, r.offerInstead(refusal, command, corrected(command, bindAll))
	}
	return &Request{Command: command, args: b.args}, nil
}

func (r reader) press(press Press) (*Request, *Refusal) {
	if words, tooLong := splitString(press.Line); len(words) > 0 && !tooLong {
		if request := r.guess(r.commands.Find(words[0].folded), words[1:], Pressed); request != nil {
			request.Stamp, request.Owner = press.Stamp, press.Owner
			return request, nil
		}
	}
	return nil, Refuse(r.printer, "stale_button")
}

func (r reader) message(event chat.Event) (*Request, *Refusal) {
	var words []word
	words, r.tooLong = split(event.Text)
	if len(words) == 0 {
		return nil, nil
	}
	first := words[0]
	switch name := strings.TrimPrefix(first.folded, "@"); {
	case first.user.Self:
		return r.addressed(withoutColon(words[1:]), true)
	case name == botName:
		return r.addressed(withoutColon(words[1:]), len(words) <= 2)
	case len(first.folded) > 1 && first.folded[0] == '/' && !strings.Contains(first.folded[1:], "/"):
		return r.addressed(words, !event.Unaddressed)
	}
	private := event.Chat.IsPrivate()
	if private || event.ReplyAuthor.Self {
		if request := r.guess(r.commands.Find(first.folded), words[1:], Addressed); request.isUnmistakable() {
			return request, nil
		}
	}
	if request := r.bare(words, Overheard); request != nil {
		if private {
			request.Origin = Addressed
		}
		return request, nil
	}
	if private {
		return r.addressed(words, true)
	}
	return nil, nil
}

func (r reader) greeting() *Command {
	return list.Find(r.commands, func(c *Command) bool { return c.Greeting })
}

func withoutColon(words []word) []word {
	if len(words) > 0 && words[0].typed == ":" {
		return words[1:]
	}
	return words
}

// addressed reads what follows the bot's name. Unless it is surely for the bot, what is nothing like
// a command may be talk about the bot, or another bot's command, and is left alone.
func (r reader) addressed(words []word, surely bool) (*Request, *Refusal) {
	if len(words) == 0 {
		return r.bind(r.greeting(), nil, Addressed)
	}
	hasSlash := strings.HasPrefix(words[0].folded, "/")
	if !words[0].isMention() {
		words[0].folded = strings.TrimPrefix(words[0].folded, "/")
	}
	if command := r.commands.Find(words[0].folded); command != nil {
		r.strict = !hasSlash && isIdiom(command, words[1:])
		return r.bind(command, words[1:], Addressed)
	}
	// In "power=5" the command has the name of its option.
	if cut := strings.IndexAny(words[0].folded, "=:"); cut > 0 && r.commands.Find(words[0].folded[:cut]) != nil {
		value, _ := splitString(words[0].folded[cut+1:])
		return r.bind(r.commands.Find(words[0].folded[:cut]), append(value, words[1:]...), Addressed)
	}
	if request := r.bare(words, Addressed); request != nil {
		return request, nil
	}
	name, _, _ := strings.Cut(words[0].folded, "=")
	if command := r.commands.namedByParam(name); command != nil {
		words[0].typed = words[0].folded
		if surely {
			return r.bind(command, words, Addressed)
		}
		return r.guess(command, words, Addressed), nil
	}
	for i, tried := 1, 0; i < len(words) && tried < mostGuesses; i++ {
		if command := r.commands.Find(words[i].folded); command != nil {
			tried++
			if request := r.guess(command, slices.Delete(slices.Clone(words), i, i+1), Addressed); request.isUnmistakable() {
				return request, nil
			}
		}
	}
	if surely {
		if command, arguments := r.commands.meantBy(words); command != nil {
			return r.bind(command, arguments, Addressed)
		}
	}
	meant, _ := Nearest(words[0].folded, r.commands.names())
	if surely || !isVerbOf(words[0].folded, meant) && r.guess(r.commands.Find(meant), words[1:], Addressed).isUnmistakable() {
		return nil, r.unknown(words)
	}
	return nil, nil
}

// isUnmistakable is false if there is no request, or only one that takes any words at all.
func (r *Request) isUnmistakable() bool {
	return r != nil && !slices.ContainsFunc(r.Command.Params, func(p Param) bool {
		return p.takesAnyText() && r.Arg(p.Name) != "" && !slices.Contains(p.Choices, r.Arg(p.Name))
	})
}

// bare reads a message that is only points or a number, with or without a table.
func (r reader) bare(words []word, origin Origin) *Request {
	command := list.Find(r.commands, func(c *Command) bool { return c.Bare != nil })
	if command == nil || origin == Overheard && slices.ContainsFunc(words, isForeignWord) {
		return nil
	}
	request := r.guess(command, words, origin)
	if request != nil && slices.ContainsFunc(command.Bare, func(name string) bool { return request.Arg(name) != "" }) {
		return request
	}
	return nil
}

// isForeignWord spots a lone Cyrillic letter, which is a word of its own: "в 8" means "at 8".
func isForeignWord(w word) bool {
	letters := []rune(w.folded)
	return len(letters) == 1 && letters[0] >= 'а' && letters[0] <= 'ј'
}

// guess is bind for words that may be no command at all. It gives nil if they are not, or are too many to try.
func (r reader) guess(command *Command, words []word, origin Origin) *Request {
	if r.tooLong || len(words) > mostOverheardWords {
		return nil
	}
	r.gate, r.quiet = OpenGate, true
	request, _ := r.bind(command, words, origin)
	return request
}

func (r reader) bind(command *Command, words []word, origin Origin) (*Request, *Refusal) {
	if command == nil {
		return nil, nil
	}
	if subcommands := r.commands.Under(command.Name); len(subcommands) > 0 && len(words) > 0 {
		if sub, rest := r.subcommand(command, words, origin); sub != nil {
			return r.bind(sub, rest, origin)
		}
		return nil, r.unknownSubcommand(command, words)
	}
	command, words = r.commands.kindNamed(command, words)
	if code := r.gate(command); code != "" {
		return &Request{Command: command, Origin: origin}, Refuse(r.printer, code)
	}
	b := binder{printer: r.printer, command: command, args: map[string]argument{}, quiet: r.quiet, lenient: !r.quiet && !r.strict}
	if param := b.command.first(Param.isVerbatim); param != nil {
		b.bindVerbatim(param, words, r.typed, r.tooLong)
	} else if r.tooLong {
		return nil, refuseTooLong(r.printer)
	} else if refusal := b.bind(words); refusal != nil && (r.quiet || origin == Pressed) {
		return nil, refusal
	} else if refusal != nil {
		if request := r.passOn(command, words); request != nil {
			return request, nil
		}
		return nil, r.offerInstead(refusal, command, r.correctedWords(command, words))
	}
	return &Request{Command: command, Origin: origin, args: b.args}, nil
}

// passOn gives the words that a command has refused to the one that Backs it. It gives nil if there is none.
func (r reader) passOn(command *Command, words []word) *Request {
	backer := list.Find(r.commands, func(c *Command) bool { return c.Backs == command.Name })
	if backer == nil || r.strict || slices.ContainsFunc(words, word.isMention) || r.gate(backer) != "" {
		return nil
	}
	// The speaker's language may not be known until the call is made.
	unread := func(printer *text.Printer) *Refusal {
		_, refusal := reader{printer: printer, gate: OpenGate}.bind(command, words, Addressed)
		return refusal
	}
	args := map[string]argument{backer.first(Param.isFreeText).Name: {value: asTyped(words)}}
	return &Request{Command: backer, Origin: Addressed, Unread: unread, args: args}
}

// subcommand gives the one that the words after a command stand for, or nil, and the words that are then its own. Its name comes
// first, or last as in "/tournament T1 join", or is Implied.
func (r reader) subcommand(parent *Command, words []word, origin Origin) (*Command, []word) {
	named := func(w word) *Command { return r.commands.Find(parent.Name + " " + w.folded) }
	if sub := named(words[0]); sub != nil {
		return sub, words[1:]
	}
	sub := list.Find(r.commands.Under(parent.Name), func(c *Command) bool { return c.Implied })
	if last := len(words) - 1; named(words[last]) != nil {
		sub, words = named(words[last]), words[:last]
	}
	if r.guess(sub, words, origin).isUnmistakable() {
		return sub, words
	}
	return nil, nil
}

// Line gives a command line that repeats the request, without any person that it names.
func (r *Request) Line() string {
	return strings.Join(append([]string{r.Command.Name}, r.values(false)...), " ")
}

// Options gives the arguments as "name=value", without any person that they name.
func (r *Request) Options() string { return strings.Join(r.values(true), " ") }

func (r *Request) values(named bool) (values []string) {
	for _, param := range r.Command.Params {
		switch value := r.Arg(param.Name); {
		case value == "" || param.Kind == Person:
		case named:
			values = append(values, param.Name+"="+value)
		default:
			values = append(values, value)
		}
	}
	return values
}

// ReadUnfinished reads a slash command whose option called focused is still being typed. It gives that
// parameter, if it has suggestions, and what has been typed for it.
func (all Registry) ReadUnfinished(printer *text.Printer, event chat.Event, focused string) (request *Request, param *Param,
	typed string) {
	if event.Command == nil || all.Find(event.Command.Name) == nil {
		return nil, nil, ""
	}
	b := binder{printer: printer, command: all.Find(event.Command.Name), args: map[string]argument{}}
	for _, option := range event.Command.Arguments {
		if option.Name == focused {
			typed = option.Value
		} else {
			// An option that is still wrong only leaves the suggestions less to go on.
			_ = b.bindOption(option)
		}
	}
	if param = b.command.Param(focused); param == nil || param.Suggest == nil || len(typed) > mostCharacters {
		return nil, nil, ""
	}
	return &Request{Command: b.command, args: b.args}, param, typed
}
