package tournament

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

const nameLength = 60

func (e *event) nameArg() text.Arg { return text.Part("event", text.QuoteUpTo(e.name, nameLength)) }

func (e *event) whenArg(moment time.Time) text.Arg {
	return text.Part("when", e.Countdown(moment, e.Now))
}

// button runs a subcommand on this event.
func (e *event) button(label text.ID, subcommand string) chat.Button {
	return e.Button(label, "tournament "+subcommand+" "+e.number())
}

// chats gives where the event has its card and its announcements, the one that it was created in first.
func (e *event) chats() []room.ChatID {
	return store.Column[room.ChatID](e.Tx, `SELECT chat_id FROM views WHERE tournament_id = ? ORDER BY id`, e.id)
}

// spokenIn gives a copy of the event for composing in another scope's language.
func (e *event) spokenIn(s command.Scope) *event {
	told := *e
	told.Scope = s
	return &told
}

// news composes a message. It is given the event in its readers' language, and must not change it.
type news func(e *event) outbox.Outgoing

func notice(body chat.Text, buttons ...chat.Button) outbox.Outgoing {
	return command.NewReply(command.Public, body, command.Rows(buttons, 3)...).Outgoing
}

// saying gives the news of an entry, which may name the event. The arguments must hold no words of the bot's.
func saying(id text.ID, args ...text.Arg) news {
	return func(e *event) outbox.Outgoing { return notice(e.Text(id, append(slices.Clip(args), e.nameArg())...)) }
}

// logged gives the news of what a moderator has done.
func logged(deed command.Wording) news {
	return func(e *event) outbox.Outgoing { return notice(deed(e.Scope)) }
}

func (e *event) announce(compose news) {
	letter := compose(e.spokenIn(e.InRoom(e.room)))
	for _, to := range e.chats() {
		outbox.Send(e.Tx, e.Now, to, letter)
	}
}

const mostPingsInMessage = 20

// call tells some players something: each where they play and in their own language, and with a ping where
// that is not private.
func (e *event) call(players []*entrant, compose news) {
	type audience struct {
		chat     room.ChatID
		language chat.Language
	}
	var audiences []audience
	pings := map[audience][]chat.Text{}
	for _, n := range players {
		if to := e.seat(n).Chat; to != 0 && n.person.IsReal() {
			a := audience{to, room.PersonLanguage(e.Tx, n.person, e.room)}
			if pings[a] == nil {
				audiences = append(audiences, a)
			}
			pings[a] = append(pings[a], room.Ping(e.Tx, room.LoadChat(e.Tx, to).Network, n.person, e.nameOf(n)))
		}
	}
	for _, a := range audiences {
		told := e.spokenIn(e.Speaking(a.language))
		for names := range slices.Chunk(pings[a], mostPingsInMessage) {
			letter := compose(told)
			letter.Text = text.Lines(told.List(names...), letter.Text)
			outbox.Send(e.Tx, e.Now, a.chat, letter)
		}
	}
}

func (e *event) remindOfStart() {
	e.showCard(true)
	e.call(e.entrants, func(e *event) outbox.Outgoing {
		if e.isCheckingIn() {
			return notice(e.Text("event.check_in", e.nameArg(), e.whenArg(e.startAt)), command.Styled(chat.Primary, e.button("button.check_in", "checkin")))
		}
		return notice(e.Text("event.starts_soon", e.nameArg(), e.whenArg(e.startAt)))
	})
	e.warnBusy(e.entrants, "event.busy_soon")
}

func (e *event) announceRound() {
	e.showCard(false)
	e.announce(func(e *event) outbox.Outgoing {
		letter := e.pairings(e.round()).Outgoing
		if e.options.roundLength() > 0 {
			letter.Buttons = command.Rows(e.readyButtons(&match{}), 1)
		}
		return letter
	})
	for _, m := range e.matches {
		switch {
		case m.round != e.round():
		case m.Kind == pairing.Bye || m.Kind == pairing.Rest:
			if n := e.seeded(m.First); n.presence == present {
				e.call([]*entrant{n}, saying(text.ID("event.your_"+m.Kind), text.Int("round", m.round)))
			}
		case !m.Done && e.options.roundLength() > 0 && !e.options.terms().Clock.PerTurn:
			sides := e.sides(m)
			e.call(sides[:], func(e *event) outbox.Outgoing {
				return notice(e.Text("event.arrange", e.nameArg(), e.whenArg(e.endAt),
					text.Name("first", e.nameOf(sides[0])), text.Name("second", e.nameOf(sides[1]))), e.readyButtons(m)...)
			})
		}
	}
}

func (e *event) announceInterval() {
	e.announce(func(e *event) outbox.Outgoing {
		return e.table(e.Text("event.interval", e.nameArg(), text.Int("round", e.round()), e.whenArg(e.nextAt))).Outgoing
	})
	e.warnBusy(e.presentEntrants(), "event.busy_soon")
}

// announcePodium gives the final places, under a note if there is one.
func (e *event) announcePodium(note news) {
	e.announce(func(e *event) outbox.Outgoing {
		if note == nil {
			return e.podium(nil)
		}
		return e.podium(note(e).Text)
	})
}

var medals = []text.ID{"event.gold", "event.silver", "event.bronze"}

const mostOnPodium = 6

// hasPlayed is false for someone who has no points and never sat at a board.
func (e *event) hasPlayed(s pairing.Standing) bool {
	return s.Points > 0 || slices.ContainsFunc(e.appearances(s.Seed), func(a appearance) bool { return a.match != nil && a.match.Kind == pairing.Played })
}

func (e *event) podium(note chat.Text) outbox.Outgoing {
	lines := []chat.Text{e.Text("event.over", e.nameArg()), note}
	places := slices.DeleteFunc(e.standings(), func(s pairing.Standing) bool { return e.seeded(s.Seed).presence == removed || !e.hasPlayed(s) })
	for _, s := range places[:min(len(places), mostOnPodium)] {
		if place := slices.IndexFunc(places, func(other pairing.Standing) bool { return other.Rank == s.Rank }); place < len(medals) {
			lines = append(lines, e.Text(medals[place], text.Name("name", e.nameOf(e.seeded(s.Seed))), text.Word("points", halves(s.Points))))
		}
	}
	reply := e.table(text.Lines(lines...))
	reply.Buttons[0] = append(reply.Buttons[0], e.button("button.export", "export"))
	return reply.Outgoing
}
