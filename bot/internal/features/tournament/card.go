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

func (e *event) addCard(in room.ChatID) {
	e.Tx.Exec(`INSERT INTO views (tournament_id, chat_id) SELECT ?1, ?2
		WHERE NOT EXISTS (SELECT 1 FROM views WHERE tournament_id = ?1 AND chat_id = ?2)`, e.id, in)
}

// cardIn gives the chat in which a community has the event's card, or 0.
func (e *event) cardIn(like room.Chat) room.ChatID {
	for _, id := range e.chats() {
		if c := room.LoadChat(e.Tx, id); c.Network == like.Network && (like.Private || c.Community == like.Community) {
			return id
		}
	}
	return 0
}

// showCard brings the event's card up to date in each community of its room, linked ones included.
func (e *event) showCard(anew bool) {
	for _, id := range room.NoticeBoards(e.Tx, e.room) {
		if e.cardIn(room.LoadChat(e.Tx, id)) == 0 {
			e.addCard(id)
		}
	}
	for _, in := range e.chats() {
		view := store.Value[outbox.ViewID](e.Tx, `SELECT id FROM views WHERE tournament_id = ? AND chat_id = ?`, e.id, in)
		outbox.Refresh(e.Tx, e.Now, in, outbox.Update{View: view, Anew: anew})
	}
}

// ComposeCard gives a view's content, if it is an event's card.
func ComposeCard(s command.Scope, view outbox.ViewID) (outbox.Draft, bool) {
	var id int64
	var in room.ChatID
	if !s.Tx.First(`SELECT tournament_id, chat_id FROM views WHERE id = ? AND tournament_id NOTNULL`, view).Scan(&id, &in) {
		return outbox.Draft{}, false
	}
	e := load(s.In(in), id)
	return outbox.Draft{Outgoing: command.NewReply(command.Public, e.card(), e.cardButtons(room.LoadChat(s.Tx, in))...).Outgoing}, true
}

const mostEntrantsShown = 24

func (e *event) card() chat.Text {
	var names []chat.Text
	players := e.presentEntrants()
	for _, n := range players[:min(len(players), mostEntrantsShown)] {
		name := text.Quote(e.nameOf(n))
		if e.isCheckingIn() && n.checkedIn {
			name = text.Join(" ", name, text.Plain("✓"))
		}
		names = append(names, name)
	}
	if len(players) > len(names) {
		names = append(names, text.Plain("…"))
	}
	return text.Paragraphs(
		text.Lines(e.Text("event.heading", e.nameArg(), text.Word("number", e.number())), e.describeFormat(), e.options.terms().Describe(e.Printer), e.describeLimits()),
		text.Lines(e.status(), e.roundsWarning(), e.unusedWarning()),
		text.Lines(e.Text("event.entrants", text.Count(len(players))), e.List(names...)))
}

func (e *event) describeFormat() chat.Text {
	o := e.options
	format := text.ID("format." + o.format())
	if o.format() == pairing.RoundRobin && o["double"] == room.On {
		format = "format.double"
	}
	parts := []chat.Text{e.Text(format)}
	if o.format() == pairing.Swiss && o["rounds"] != "" {
		parts = append(parts, e.Text("event.rounds", text.Count(o.count("rounds", 0))))
	}
	if o.format() == pairing.Arena {
		parts = append(parts, e.Duration(o.arenaLength()))
	}
	if o.games() > 1 {
		parts = append(parts, e.Text("event.games", text.Count(o.games())))
	}
	if o.roundLength() > 0 {
		parts = append(parts, e.Text("event.round_length", text.Part("length", e.Duration(o.roundLength()))))
	}
	if o.weekly() {
		parts = append(parts, e.Text("event.weekly"))
	}
	return text.Join(" · ", parts...)
}

func (e *event) describeLimits() chat.Text {
	var parts []chat.Text
	for _, limit := range []string{"players", "minelo", "maxelo"} {
		if n := e.options.count(limit, 0); n > 0 {
			parts = append(parts, e.Text(text.ID("event.limit_"+limit), text.Count(n)))
		}
	}
	if e.options.checkIn() > 0 {
		parts = append(parts, e.Text("event.limit_checkin", text.Part("length", e.Duration(e.options.checkIn()))))
	}
	return text.Join(" · ", parts...)
}

func (e *event) localTime(t time.Time) string {
	zone := e.Zone(e.room)
	return e.Label("unit.local_time", text.Part("weekday", e.Text(text.ID("weekday."+t.In(zone).Weekday().String()))),
		text.Word("date", e.Date(t.In(zone))), text.Word("time", t.In(zone).Format("15:04")), text.Word("zone", zone.String()))
}

func (e *event) status() chat.Text {
	switch {
	case e.state == finished || e.state == cancelled:
		return e.Text(text.ID("event.is_" + e.state))
	case e.isPaused():
		return e.Text("event.is_paused")
	case e.state == running && e.options.format() == pairing.Arena:
		return e.Text("event.is_arena", e.whenArg(e.endAt))
	case e.state == running:
		return e.Text("event.is_running", text.Int("round", max(1, e.round())), text.Int("rounds", e.history().TotalRounds()))
	case e.startAt.IsZero():
		return e.Text("event.is_unscheduled")
	default:
		countdown := e.Countdown(e.startAt, e.Now)
		countdown[0].Value = countdown[0].Relative
		return e.Text("event.is_scheduled", text.Word("time", e.localTime(e.startAt)), text.Part("when", countdown))
	}
}

func (e *event) unusedWarning() chat.Text {
	if unused := e.options.unused(); len(unused) > 0 && e.state == open {
		return e.Text("event.unused_options", text.Part("options", e.ListWords(unused...)))
	}
	return nil
}

// roundsWarning says when a Swiss has more rounds than its field is sure to be paired for.
func (e *event) roundsWarning() chat.Text {
	rounds := e.options.count("rounds", 0)
	if e.options.format() != pairing.Swiss || e.state != open && e.round() > 1 || e.options[roundsByDefault] != "" ||
		rounds <= max(1, pairing.SafeRounds(len(e.entrants))) {
		return nil
	}
	needed := 2
	for pairing.SafeRounds(needed) < rounds {
		needed++
	}
	warning := text.ID("event.few_players")
	if needed > e.options.count("players", mostPlayers) {
		warning = "event.too_many_rounds"
	}
	return e.Text(warning, text.Int("rounds", rounds), text.Count(needed))
}

func (e *event) cardButtons(in room.Chat) [][]chat.Button {
	var entry, reading []chat.Button
	if e.takesEntries() {
		entry = append(entry, e.joinButton(in, "button.join"))
	}
	if e.isCheckingIn() {
		entry = append(entry, e.button("button.check_in", "checkin"))
	}
	if e.state == open || e.state == running {
		entry = append(entry, e.button("button.leave_event", "leave"))
	}
	if e.state == open && e.startAt.IsZero() {
		entry = append(entry, e.button("button.start_event", "start"))
	}
	if e.hasBegun() {
		reading = append(reading, e.button("button.standings", "standings"), e.button("button.pairings", "pairings"))
	}
	if e.series != 0 {
		reading = append(reading, e.button("button.season", "season"))
	}
	return slices.Concat(command.Rows(entry, 4), command.Rows(reading, 4))
}

// joinButton opens the private chat, where that is where the games will be.
func (e *event) joinButton(in room.Chat, label text.ID) chat.Button {
	if link := e.Host.Abilities(in).PrivateLink; link != "" {
		return chat.Button{Label: e.Label(label, text.Word("number", e.number())), URL: link + e.number() + "-" + e.token, Style: chat.Primary}
	}
	return command.Styled(chat.Primary, command.Press{Line: "tournament join " + e.number()}.Button(e.Label(label, text.Word("number", e.number()))))
}

const mostInLobby = 3

// Lobby gives the countdown to a room's next events, with buttons to enter them.
func Lobby(c *command.Call) (chat.Text, [][]chat.Button) {
	events := underWay(c.Scope, c.Room)
	return overview(c, events[:min(len(events), mostInLobby)])
}

func overview(c *command.Call, events []*event) (chat.Text, [][]chat.Button) {
	var lines []chat.Text
	var buttons []chat.Button
	for _, e := range events {
		lines = append(lines, e.summary())
		if e.takesEntries() {
			buttons = append(buttons, e.joinButton(c.Chat, "button.enter"))
		} else if e.hasBegun() {
			buttons = append(buttons, command.Press{Line: "tournament standings " + e.number()}.Button(c.Label("button.standings_of", text.Word("number", e.number()))))
		}
	}
	return text.Lines(lines...), command.Rows(buttons, 3)
}

func (e *event) summary() chat.Text {
	return e.Text("event.summary", e.nameArg(), text.Word("number", e.number()), text.Part("status", e.status()))
}
