package tournament

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// cardView is a tournament's card, of which each community of its room has one.
const cardView outbox.ViewKind[ID] = "tournament"

func (t *tournament) addCard(in room.ChatID) { cardView.Add(t.Tx, t.id, in) }

// cardIn gives the chat in which a community has the tournament's card, or 0.
func (t *tournament) cardIn(like room.Chat) room.ChatID {
	return list.Find(t.chats(), func(id room.ChatID) bool {
		c := room.LoadChat(t.Tx, id)
		return c.Network == like.Network && (like.Private || c.Community == like.Community)
	})
}

// showCard brings the tournament's card up to date in each community of its room, linked ones included.
func (t *tournament) showCard(anew bool) {
	for _, id := range room.AnnouncementChats(t.Tx, t.room) {
		if t.cardIn(room.LoadChat(t.Tx, id)) == 0 {
			t.addCard(id)
		}
	}
	for _, view := range cardView.Of(t.Tx, t.id) {
		view.Show(t.Env, anew)
	}
}

func composeCard(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	t := load(s.In(v.Chat), cardView.Subject(v))
	return outbox.Draft{Outgoing: command.NewReply(command.Public, t.card(), t.cardButtons(room.LoadChat(s.Tx, v.Chat))...).Outgoing}
}

const mostEntrantsShown = 24

func (t *tournament) card() chat.Text {
	var names []chat.Text
	// Once it is over, those who left early took part all the same.
	const shown = `(presence = 'present' OR presence = 'withdrawn' AND ?)`
	over := !t.isUnderWay()
	players := store.Value[int](t.Tx, `SELECT count(*) FROM entrants WHERE tournament_id = ? AND `+shown, t.id, over)
	for _, n := range t.entrantsWhere(shown+` ORDER BY seed, id LIMIT ?`, over, mostEntrantsShown) {
		names = append(names, t.cardName(n))
	}
	if players > len(names) {
		names = append(names, text.Plain("…"))
	}
	entered := t.teamLines()
	if entered == nil {
		entered = t.List(names...)
	}
	return text.Paragraphs(
		text.Lines(t.Text("event.heading", t.nameArg(), text.Word("number", t.number())), t.describeFormat(),
			tableui.Terms(t.Printer, t.options.terms()), t.describeLimits(), t.seasonLine()),
		text.Lines(t.status(), t.roundsWarning(), t.unusedWarning(), t.noShowWarning()),
		text.Lines(t.Text("event.entrants", text.Count(players)), entered))
}

func (t *tournament) cardName(n *entrant) chat.Text {
	name := text.Quote(t.nameOf(n))
	if t.isCheckingIn() && n.checkedIn {
		return text.Join(" ", name, text.Plain("✓"))
	}
	return name
}

func (t *tournament) describeFormat() chat.Text {
	o := t.options
	format := text.ID("format." + o.chosenFormat())
	if o.chosenFormat() == pairing.RoundRobin && o["double"] == room.On {
		format = "format.double"
	} else if t.isOneMatch() {
		format = "format.team_match"
	}
	parts := []chat.Text{t.Text(format), t.describeTeams()}
	if o.chosenFormat() == pairing.Swiss && o["rounds"] != "" && !t.isOneMatch() {
		parts = append(parts, t.Text("event.rounds", text.Count(o.count("rounds", 0))))
	}
	if t.isDoubleKnockout() {
		parts = append(parts, t.Text("double.out_after_two"))
	}
	if o.format() == pairing.Arena {
		parts = append(parts, t.Duration(o.arenaLength()))
	}
	if o.games() > 1 {
		parts = append(parts, t.Text("event.games", text.Count(o.games())))
	}
	if o.roundLength() > 0 {
		parts = append(parts, t.Text("event.round_length", text.Part("length", t.Duration(o.roundLength()))))
	}
	if o.weekly() {
		parts = append(parts, t.Text("event.weekly"))
	}
	return text.Join(" · ", parts...)
}

func (t *tournament) describeLimits() chat.Text {
	var parts []chat.Text
	for _, limit := range []string{"players", "minelo", "maxelo"} {
		if n := t.options.count(limit, 0); n > 0 {
			parts = append(parts, t.Text(text.ID("event.limit_"+limit), text.Count(n)))
		}
	}
	if t.options.checkIn() > 0 {
		parts = append(parts, t.Text("event.limit_checkin", text.Part("length", t.Duration(t.options.checkIn()))))
	}
	return text.Join(" · ", parts...)
}

func (t *tournament) localTime(at time.Time) string {
	zone := t.zone()
	return t.Label("unit.local_time", text.Part("weekday", t.Text(text.ID("weekday."+at.In(zone).Weekday().String()))),
		text.Word("date", t.Date(at.In(zone))), text.Word("time", at.In(zone).Format("15:04")), text.Word("zone", zone.String()))
}

func (t *tournament) status() chat.Text {
	switch {
	case t.state == finished || t.state == cancelled:
		return t.Text(text.ID("event.is_" + t.state))
	case t.isPaused():
		return t.Text("event.is_paused")
	case t.state == running && t.options.format() == pairing.Arena:
		return t.Text("event.is_arena", t.whenArg(t.endAt))
	case t.state == running:
		return t.roundOf("event.is_running", max(1, t.round()))
	case t.startAt.IsZero():
		return t.Text("event.is_unscheduled")
	default:
		countdown := t.Countdown(t.startAt, t.Now)
		countdown[0].Value = countdown[0].Relative
		return t.Text("event.is_scheduled", text.Word("time", t.localTime(t.startAt)), text.Part("when", countdown))
	}
}

func (t *tournament) unusedWarning() chat.Text {
	unused := t.options.unused()
	if len(unused) == 0 || t.state != open {
		return nil
	}
	warning := t.Text("event.unused_options", text.Part("options", t.ListWords(unused...)))
	if t.options.format() == pairing.Knockout && t.options["double"] == room.On {
		return t.Sentences(warning, t.Text("event.double_hint", t.numberArg()))
	}
	return warning
}

// noShowWarning says when the clock leaves less time for a first move than the option gives.
func (t *tournament) noShowWarning() chat.Text {
	if limit := t.surprises().firstMove; t.state == open && t.options["noshow"] != "" && limit < t.options.noShow() {
		return t.Text("event.clock_before_noshow", text.Word("noshow", t.options["noshow"]),
			text.Part("limit", t.Duration(roundedDown(limit))))
	}
	return nil
}

// roundsWarning says when a Swiss has more rounds than its field is sure to be paired for.
func (t *tournament) roundsWarning() chat.Text {
	rounds := t.options.count("rounds", 0)
	if t.options.format() != pairing.Swiss || t.state != open && t.round() > 1 || t.options[roundsByDefault] != "" ||
		rounds <= max(1, pairing.SafeRounds(t.countEntrants())) {
		return nil
	}
	needed := 2
	for pairing.SafeRounds(needed) < rounds {
		needed++
	}
	warning := text.ID("event.few_players")
	if needed > t.options.count("players", mostPlayers) {
		warning = "event.too_many_rounds"
	}
	return t.Text(warning, text.Int("rounds", rounds), text.Count(needed))
}

func (t *tournament) cardButtons(in room.Chat) [][]chat.Button {
	var entry, reading []chat.Button
	teams, insteadOfJoin := t.cardTeamButtons(in)
	if t.takesEntries() && !insteadOfJoin {
		entry = append(entry, t.joinButton(in, "button.join"))
	}
	if t.isCheckingIn() {
		entry = append(entry, t.button("button.check_in", "checkin"))
	}
	if t.isUnderWay() {
		entry = append(entry, t.button("button.leave_event", "leave"))
	}
	if t.state == open && t.startAt.IsZero() {
		entry = append(entry, t.button("button.start_event", "start"))
	}
	if t.state == open {
		reading = t.rulesButtons()
	}
	if t.hasBegun() {
		reading = append(reading, t.button("button.standings", "standings"), t.button("button.pairings", "pairings"))
	}
	if t.series != 0 || t.season() != nil {
		reading = append(reading, t.button("button.season", "season"))
	}
	if len(t.teams()) > 0 {
		reading = append(reading, t.teamButton("button.teams", "list"))
	}
	return slices.Concat(teams, command.Rows(entry, 4), command.Rows(reading, 4), t.pageButtons(in))
}

// joinButton opens the private chat, where that is where the games will be.
func (t *tournament) joinButton(in room.Chat, label text.ID) chat.Button {
	if link := t.Abilities(in).PrivateLink; link != "" {
		return chat.Button{Label: t.Label(label, text.Word("number", t.number())), URL: link + t.number() + "-" + t.token,
			Style: chat.Primary}
	}
	return command.Styled(chat.Primary, t.Button(label, "tournament join "+t.number(), text.Word("number", t.number())))
}

const mostInLobby = 3

// addToLobby gives the countdown to a room's next tournaments, with buttons to enter them.
func addToLobby(_ command.Scope, page *feature.Page) {
	tournaments := underWay(page.Call.Scope, page.Call.Room)
	lines, buttons := overview(page.Call, list.UpTo(tournaments, mostInLobby))
	page.Parts, page.Buttons = append(page.Parts, lines), append(page.Buttons, buttons...)
}

func overview(c *command.Call, tournaments []*tournament) (chat.Text, [][]chat.Button) {
	var lines []chat.Text
	var buttons []chat.Button
	for _, t := range tournaments {
		lines = append(lines, t.summary())
		if t.takesEntries() {
			buttons = append(buttons, t.joinButton(c.Chat, "button.enter"))
		} else if t.hasBegun() {
			buttons = append(buttons, c.Button("button.standings_of", "tournament standings "+t.number(), text.Word("number", t.number())))
		}
	}
	return text.Lines(lines...), command.Rows(buttons, 3)
}

func (t *tournament) summary() chat.Text {
	return t.Text("event.summary", t.nameArg(), text.Word("number", t.number()), text.Part("status", t.status()))
}
