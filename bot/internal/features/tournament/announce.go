package tournament

import (
	"cmp"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

const nameLength = 60

func (t *tournament) nameArg() text.Arg {
	return text.Part("event", text.QuoteUpTo(t.name, nameLength))
}

func (t *tournament) whenArg(moment time.Time) text.Arg {
	return text.Part("when", t.Countdown(moment, t.Now))
}

// button runs a subcommand on this tournament.
func (t *tournament) button(label text.ID, subcommand string) chat.Button {
	return t.Button(label, "tournament "+subcommand+" "+t.number())
}

// chats gives where the tournament has its card and its announcements, the one that it was created in first.
func (t *tournament) chats() []room.ChatID { return cardView.Chats(t.Tx, t.id) }

// inLanguageOf gives a copy of the tournament for composing in another scope's language.
func (t *tournament) inLanguageOf(s command.Scope) *tournament {
	told := *t
	told.Scope = s
	return &told
}

// announcement composes a message. It is given the tournament in its readers' language, and must not change it.
type announcement func(t *tournament) outbox.Outgoing

// announcementOf takes a catalogue entry, which may name the tournament. The arguments must hold no words of the bot's.
func announcementOf(id text.ID, args ...text.Arg) announcement {
	return func(t *tournament) outbox.Outgoing {
		return command.Message(t.Text(id, append(slices.Clip(args), t.nameArg())...))
	}
}

// logged gives the announcement of what a moderator has done.
func logged(deed command.Wording) announcement {
	return func(t *tournament) outbox.Outgoing { return command.Message(deed(t.Scope)) }
}

func (t *tournament) announce(compose announcement) {
	t.post(compose(t.inLanguageOf(t.InRoom(t.room))))
}

// post sends a message, which is in the room's language, to each of the tournament's chats.
func (t *tournament) post(message outbox.Outgoing) {
	for _, to := range t.chats() {
		outbox.Send(t.Env, to, message)
	}
}

const mostPingsInMessage = 20

// call tells some players something: each where they play and in their own language, and with a ping where that is not private.
func (t *tournament) call(players []*entrant, compose announcement) {
	inParts(t, players, mostCalledAtOnce, func(t *tournament, some []*entrant) { t.callAtOnce(some, compose) })
}

const mostCalledAtOnce = 20

func (t *tournament) callAtOnce(players []*entrant, compose announcement) {
	type audience struct {
		chat     room.ChatID
		language chat.Language
	}
	var audiences []audience
	pings := map[audience][]chat.Text{}
	for _, n := range players {
		if to := t.seat(n).Chat; to != 0 && n.person.IsReal() {
			a := audience{to, room.PersonLanguage(t.Tx, n.person, t.room)}
			if pings[a] == nil {
				audiences = append(audiences, a)
			}
			pings[a] = append(pings[a], t.Ping(room.LoadChat(t.Tx, to).Network, t.room, n.person))
		}
	}
	for _, a := range audiences {
		told := t.inLanguageOf(t.Speaking(a.language))
		most := cmp.Or(t.Abilities(room.LoadChat(t.Tx, a.chat)).MostPings, mostPingsInMessage)
		for names := range slices.Chunk(pings[a], most) {
			message := compose(told)
			message.Text = text.Lines(told.List(names...), message.Text)
			outbox.Send(t.Env, a.chat, message)
		}
	}
}

func (t *tournament) remindOfStart() {
	t.showCard(true)
	players := t.firstEntrants(mostPlayers)
	t.call(players, func(t *tournament) outbox.Outgoing {
		if t.isCheckingIn() {
			return command.Message(t.Text("event.check_in", t.nameArg(), t.whenArg(t.startAt)),
				command.Styled(chat.Primary, t.button("button.check_in", "checkin")))
		}
		return command.Message(t.Text("event.starts_soon", t.nameArg(), t.whenArg(t.startAt)))
	})
	inParts(t, players, mostCalledAtOnce, func(t *tournament, some []*entrant) { t.warnBusy(t.busyAmong(some), "event.busy_soon") })
}

func (t *tournament) announceRound() {
	t.showCard(false)
	t.announce(func(t *tournament) outbox.Outgoing {
		message := t.pairings(t.round(), 1).Outgoing
		if t.options.roundLength() > 0 {
			message.Buttons = append(command.Rows(t.readyButtons(&match{}), 1), message.Buttons...)
		}
		return message
	})
	concerned := t.matchesWhere(`round = ? AND (second = 0 OR ?) ORDER BY id`, t.round(), t.options.roundLength() > 0)
	inParts(t, concerned, mostAtOnce, (*tournament).callToRound)
}

// callToRound tells those who have no game, or have to arrange theirs.
func (t *tournament) callToRound(matches []*match) {
	for _, m := range matches {
		switch {
		case m.Kind == pairing.Bye || m.Kind == pairing.Rest:
			if n := t.seeded(m.First); n.presence == present {
				t.call([]*entrant{n}, announcementOf(text.ID("event.your_"+m.Kind), text.Int("round", m.round)))
			}
		case !m.Done && t.options.roundLength() > 0 && !t.options.terms().Settings.Clock.PerTurn:
			sides := t.sides(m)
			t.call(sides[:], func(t *tournament) outbox.Outgoing {
				return command.Message(t.Text("event.arrange", t.nameArg(), t.whenArg(t.endAt),
					text.Name("first", t.nameOf(sides[0])), text.Name("second", t.nameOf(sides[1]))), t.readyButtons(m)...)
			})
		}
	}
}

var medals = []text.ID{"event.gold", "event.silver", "event.bronze"}

const mostOnPodium = 6

// hasPlayed is false for someone who has no points and never sat at a board.
func (w whole) hasPlayed(s pairing.Standing) bool {
	return s.Points > 0 || slices.ContainsFunc(w.appearances(s.Seed),
		func(a appearance) bool { return a.match != nil && a.match.Kind == pairing.Played })
}

// isWonBySeed reports whether a player is first only as the higher seed in a knockout's level final.
func (w whole) isWonBySeed(s pairing.Standing) bool {
	return w.options.format().IsKnockout() && s.Rank == 1 && slices.ContainsFunc(w.matches, func(m *match) bool {
		return isLastFinal(w.history, m) && m.Kind == pairing.Played && m.Points[0] == m.Points[1] &&
			s.Seed == min(m.First, m.Second)
	})
}

// isLastFinal reports whether a match is the one that decides a knockout, as it stands.
func isLastFinal(history pairing.Event, m *match) bool {
	if history.Format != pairing.DoubleKnockout {
		return m.round == history.TotalRounds()
	}
	section := history.SectionOf(m.Slot)
	return m.round == len(history.Rounds) && (section == pairing.Final || section == pairing.SecondFinal)
}

// medalLine is nil for a rank that has no medal.
func (t *tournament) medalLine(s pairing.Standing, name string) chat.Text {
	if s.Rank > len(medals) {
		return nil
	}
	return t.Text(medals[s.Rank-1], text.Name("name", name), text.Word("points", text.Halves(s.Points)))
}

func (w whole) podium(note announcement, standings []pairing.Standing) outbox.Outgoing {
	lines := []chat.Text{w.Text("event.over", w.nameArg())}
	if note != nil {
		lines = append(lines, note(w.tournament).Text)
	}
	if w.options.boards() > 0 {
		lines = append(lines, w.teamPodium())
	} else {
		for _, s := range list.UpTo(standings, mostOnPodium) {
			if s.Rank != unranked {
				lines = append(lines, w.medalLine(s, w.nameOf(w.seeded(s.Seed))))
			}
		}
	}
	if w.isWonBySeed(standings[0]) {
		lines = append(lines, w.Text("event.won_by_seed", text.Name("name", w.nameOf(w.seeded(standings[0].Seed)))))
	}
	season := w.seasonLine()
	reply := w.mainStandingsReply(text.Lines(append(lines, season)...), standings)
	if season != nil {
		reply.Buttons = append(reply.Buttons, []chat.Button{w.button("button.season", "season")})
	}
	reply.Buttons[0] = append(reply.Buttons[0], w.button("button.export", "export"))
	return reply.Outgoing
}
