package tournament

import (
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

func directorCommands() command.Registry {
	which := markedEventParam()
	player := command.Param{Name: "person", Kind: command.Person}
	reason := command.Param{Name: "reason", Kind: command.FreeText}
	commands := command.Registry{
		{Name: "director", Run: func(c *command.Call) error {
			return c.Answer(command.Private, text.Lines(c.Text("director.heading"),
				c.Bot.Commands.ListSubcommands(c.Printer, "director"), c.Bot.Commands.Find("tournament result").Summary(c.Printer)))
		}},
		{Name: "director add", Run: proposeEntry, Params: []command.Param{player, which, reason}},
		{Name: "director bye", Run: onPlayer(proposeBye), Params: []command.Param{player, roundParam(), byeParam(), which, reason}},
		{Name: "director swap", Run: proposeSwap, Params: []command.Param{
			player, {Name: "with", Key: "person", Kind: command.Person, Second: true}, which, reason,
		}},
		{Name: "director points", Run: onPlayer(proposePoints), Params: []command.Param{player, pointsParam(), which, reason}},
	}
	for _, c := range commands {
		c.Section, c.Moderators = command.Tournaments, true
	}
	return append(commands, resultAnswerCommand(), pointsAnswerCommand())
}

// heldParam takes the number of a proposal that waits for the answer to a question.
func heldParam() command.Param { return command.Param{Name: "held", Read: readNumber} }

func confirmDirection(s command.Scope, asked *ruling.Confirmation) {
	resultRuling.Confirm(s, asked)
	entryRuling.Confirm(s, asked)
	byeRuling.Confirm(s, asked)
	swapRuling.Confirm(s, asked)
	pointsRuling.Confirm(s, asked)
}

var roundShape = regexp.MustCompile(`^(?:round|r)?([1-9]\d{0,3})$`)

// markedEventParam takes "T3", and leaves a bare number to be a round, or points.
func markedEventParam() command.Param {
	return command.Param{Name: "event", Read: readNumber, NumbersApart: true, Once: true, Unnamed: markedNumber.MatchString}
}

func roundParam() command.Param {
	return command.Param{Name: "round", Key: "which_round", Leading: true, Once: true, NumbersApart: true,
		Read: func(word string) (string, bool) { return strings.TrimLeft(word, "round"), roundShape.MatchString(word) }}
}

// onPlayer makes the handler of a ruling about the player whom a call names.
func onPlayer(handle func(*command.Call, *tournament, *entrant) error) command.Handler {
	return func(c *command.Call) error {
		t, players, err := namedPlayers(c, nil, "person")
		if err != nil {
			return err
		}
		return handle(c, t, players[0])
	}
}

// namedPlayers gives the entrants whom some parameters name, and their tournament: the one named, or else the one that has them
// all and suits.
func namedPlayers(c *command.Call, suits func(*tournament) bool,
	params ...string) (t *tournament, players []*entrant, err error) {
	people := make([]room.PersonID, len(params))
	for i, param := range params {
		if people[i], err = c.Anyone(param); err != nil {
			return nil, nil, err
		}
	}
	t, err = choose(c, "", func(_ *command.Call, t *tournament) bool {
		return (suits == nil || suits(t)) && !slices.Contains(list.Map(people, t.entrantOf), nil)
	})
	if err != nil {
		return nil, nil, err
	}
	players = list.Map(people, t.entrantOf)
	if i := slices.Index(players, nil); i >= 0 {
		return nil, nil, t.refuseNotEntered(people[i])
	}
	return t, players, nil
}

func (t *tournament) refuseNotEntered(person room.PersonID) error {
	return t.Refuse("not_entered", t.NameArg("name", t.room, person), t.nameArg())
}

func (t *tournament) playerArg(n *entrant) text.Arg { return text.Name("name", t.nameOf(n)) }

func (t *tournament) numberArg() text.Arg { return text.Word("number", t.number()) }

// direction is a ruling on a tournament while it is being made.
type direction struct {
	*tournament
	// logged gets its Event by itself.
	logged modlog.Entry
	// effects are the lines of the preview and the announcement. Each is given the tournament in its readers' language.
	effects []func(*tournament) chat.Text
	offer   chat.Text
}

// inEvent is the part of a ruling's terms that names the tournament.
type inEvent struct{ Event ID }

func (e inEvent) event() ID { return e.Event }

// directing declares a ruling on a tournament that has not been called off. rule need not save it.
func directing[T interface{ event() ID }](name string, rule func(*direction, ruling.Proposal[T]) error) ruling.Kind[T] {
	return ruling.Kind[T]{Name: name, Make: func(c *command.Call, p ruling.Proposal[T]) (ruling.Made, error) {
		d := &direction{tournament: numbered(c, p.Terms.event())}
		switch {
		case d.tournament == nil:
			return ruling.Made{}, c.Refuse("no_such_event")
		case d.state == cancelled:
			return ruling.Made{}, d.refuseOver()
		}
		if err := rule(d, p); err != nil {
			return ruling.Made{}, err
		}
		d.proceedNext()
		d.logged.Event = int64(d.id)
		return ruling.Made{Entry: d.logged, Effects: d.words, Offer: d.offer, Chats: d.chats()}, nil
	}}
}

func (t *tournament) refuseOver() error {
	return t.Refuse("event_is_over", text.Part("status", t.summary()))
}

// refuseStale is for a preview that events have overtaken.
func (t *tournament) refuseStale() error { return t.Refuse("preview_outdated", t.nameArg()) }

// rulingHeading names the tournament, and a round unless that is 0.
func (t *tournament) rulingHeading(round int) chat.Text {
	heading := t.Text("event.heading", t.nameArg(), t.numberArg())
	if round == 0 {
		return heading
	}
	return t.Text("log.in_round", text.Part("event", heading), text.Int("round", round))
}

func (d *direction) words(s command.Scope) chat.Text {
	t := d.inLanguageOf(s)
	lines := []chat.Text{t.rulingHeading(d.logged.Round)}
	for _, effect := range d.effects {
		lines = append(lines, effect(t))
	}
	if t.state == finished {
		lines = append(lines, t.Text("director.podium"))
	}
	return text.Lines(lines...)
}

// say adds a line to the effects. The arguments must hold no words of the bot's.
func (d *direction) say(id text.ID, args ...text.Arg) {
	d.effects = append(d.effects, func(t *tournament) chat.Text { return t.Text(id, args...) })
}

// show adds a line that has a match, as it is now, for its {pairing}.
func (d *direction) show(id text.ID, m *match) {
	now, sides := *m, map[pairing.Seed]*entrant{m.First: d.seeded(m.First)}
	if m.Second != 0 {
		sides[m.Second] = d.seeded(m.Second)
	}
	d.effects = append(d.effects, func(t *tournament) chat.Text {
		return t.Text(id, text.Part("pairing", t.scoreLine(&now, func(s pairing.Seed) *entrant { return sides[s] })))
	})
}

// watchPoints gives the function that says, once the ruling is made, how some players' points have changed.
func (d *direction) watchPoints(players ...*entrant) (tell func()) {
	before := list.Map(players, d.pointsOf)
	return func() {
		for i, n := range players {
			if after := d.pointsOf(n); after != before[i] {
				d.say("director.points", d.playerArg(n), text.Word("before", text.Halves(before[i])), text.Word("after", text.Halves(after)))
			}
		}
	}
}

func (t *tournament) pointsOf(n *entrant) pairing.Halves {
	own := list.Map(t.matchesOf(n, `true ORDER BY round, id`), func(m *match) pairing.Match { return m.Match })
	return t.options.format().Score(n.seed, own) + n.adjustment
}

// addPairings publishes some late pairings of a round, and tells their players.
func (d *direction) addPairings(round int, matches ...*match) {
	if slices.ContainsFunc(matches, func(m *match) bool { return !m.Done }) {
		d.allowTime()
	}
	d.publish(round, matches...)
	d.callToRound(matches)
	for _, m := range matches {
		d.show("director.now", m)
	}
}

// allowTime gives a league's round its whole length again if it is over, for a pairing that is about to be added to it.
func (t *tournament) allowTime() {
	if t.options.roundLength() > 0 && (t.state == finished || t.roundIsOverdue()) {
		t.endAt, t.reminded = t.Now.Add(t.options.roundLength()), false
	}
}
