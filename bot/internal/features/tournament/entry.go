package tournament

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// takesEntries is true before the start, all through an arena, and in a Swiss until more than half of its rounds have begun.
func (t *tournament) takesEntries() bool {
	format := t.options.format()
	return t.state == open ||
		t.state == running && (t.takesReserves() || format == pairing.Arena && (t.Now.Before(t.endAt) || t.isPaused()) ||
			format == pairing.Swiss && 2*t.round() <= t.options.count("rounds", 0))
}

func (t *tournament) mayEnter(person room.PersonID) bool {
	if n := t.entrantOf(person); n != nil {
		return (n.presence == withdrawn || n.presence == banned) && t.state == running && !t.options.format().IsKnockout()
	}
	return t.takesEntries()
}

// followLink enters the speaker for the tournament whose Join button sent them to this private chat.
func followLink(_ command.Scope, link *feature.DeepLink) error {
	number, token, _ := strings.Cut(link.Code, "-")
	token, team, _ := strings.Cut(token, "-")
	id, _ := strconv.ParseInt(strings.TrimPrefix(number, "t"), 10, 64)
	c, t := link.Call, load(link.Call.Scope, ID(id))
	if t == nil || subtle.ConstantTimeCompare([]byte(token), []byte(t.token)) != 1 {
		return nil
	}
	link.Known = true
	if room.IsBanned(c.Tx, c.Now, t.room, c.Person) {
		return c.Refuse("banned")
	}
	room.Arrive(c.Tx, c.Now, t.room, c.Speaker)
	switch {
	case team != "":
		return t.followTeamLink(c, team)
	case t.isPresent(c.Person) && !t.isCheckingIn():
		c.Reply = command.NewReply(command.Private, t.welcome(c))
		t.offerTeams(c)
		return nil
	}
	return join(c, t)
}

func join(c *command.Call, t *tournament) error {
	if err := enter(c, t); err != nil {
		return err
	}
	t.offerTeams(c)
	return nil
}

// enter is join without the choice of a team.
func enter(c *command.Call, t *tournament) error {
	n, elo := t.entrantOf(c.Person), room.LoadMember(c.Tx, t.room, c.Person).Elo
	isNew := n == nil
	switch least, most := t.options.count("minelo", 0), t.options.count("maxelo", 0); {
	case t.isPresent(c.Person) && t.isCheckingIn():
		return checkIn(c, t)
	case t.isPresent(c.Person) && t.isUnderWay():
		return c.Refuse("already_entered", t.nameArg())
	case !t.mayEnter(c.Person) || t.hasRemoved(c.Person):
		return c.Refuse("entry_closed", t.nameArg())
	case n != nil:
		n.presence = present
	case t.countEntrants() >= t.options.capacity():
		return c.Refuse("event_full", t.nameArg())
	case elo < least || most > 0 && elo > most:
		return c.Refuse("elo_out_of_range", t.nameArg(), text.Int("elo", elo), text.Part("limits", t.describeLimits()))
	default:
		n = &entrant{person: c.Person, elo: elo, presence: present, checkedIn: t.isCheckingIn()}
		if t.state == running {
			t.seedLate(n)
		}
	}
	n.chat = cmp.Or(t.cardIn(c.Chat), c.Chat.ID)
	t.saveEntrant(n)
	t.showCard(false)
	c.Reply = command.NewReply(command.Private, t.welcome(c))
	if isNew {
		briefing, buttons := t.briefing(c.Person)
		c.Reply.Text, c.Reply.Buttons = text.Paragraphs(c.Reply.Text, briefing), command.Rows(buttons, 2)
	}
	if t.Abilities(c.Chat).PrivateLink != "" && t.seat(n).Fallback == 0 {
		c.Reply.Text = text.Paragraphs(c.Reply.Text, c.Text("event.open_private"))
		c.Reply.Buttons = append(c.Reply.Buttons, []chat.Button{t.joinButton(c.Chat, "button.open_private")})
	}
	return t.proceed()
}

// seedLate gives a late entrant the next number and, in a Swiss, half a bye for the first round missed.
func (t *tournament) seedLate(n *entrant) {
	n.seed = pairing.Seed(t.countEntrants() + 1)
	if t.options.format() == pairing.Swiss && t.round() > 0 {
		t.saveMatch(&match{round: 1, Match: t.byeOf(n.seed, pairing.HalfBye)})
	}
}

func (t *tournament) welcome(c *command.Call) chat.Text {
	return text.Lines(c.Text("event.entered", text.Name("name", c.Name), t.nameArg()), t.status())
}

// checkIn confirms an entry before the start or, in a league, says that the speaker is ready to play.
func checkIn(c *command.Call, t *tournament) error {
	n := t.entrantOf(c.Person)
	if n == nil || n.presence != present {
		return c.Refuse("not_entered", text.Name("name", c.Name), t.nameArg())
	}
	switch waiting := list.Filter(t.unfinishedOf(n), func(m *match) bool { return !m.playing }); {
	case t.isCheckingIn():
		n.checkedIn = true
		t.saveEntrant(n)
		t.showCard(false)
		return c.Answer(command.Private, c.Text("event.checked_in", t.nameArg()))
	case t.state == running && len(waiting) > 0 && t.options.roundLength() > 0:
		for _, m := range waiting {
			t.markReady(m, m.sideOf(n.seed), c.Name)
		}
		c.Reply = command.NewReply(command.Acknowledgement, c.Text("event.ready", text.Part("length", c.Duration(readyFor))))
		return t.proceed()
	default:
		return c.Refuse("no_checkin_now", t.nameArg())
	}
}

// markReady also calls the opponent, unless they are ready or have just been called.
func (t *tournament) markReady(m *match, side int, name string) {
	wasReady := t.Now.Sub(m.readyAt[side]) <= readyFor
	m.readyAt[side], m.lookAt = t.Now, t.Now
	t.saveMatch(m)
	if !wasReady && t.Now.Sub(m.readyAt[1-side]) > readyFor {
		t.call([]*entrant{t.sides(m)[1-side]}, func(t *tournament) outbox.Outgoing {
			return command.Message(t.Text("event.opponent_ready", text.Name("name", name), t.nameArg(),
				text.Part("length", t.Duration(readyFor))),
				command.Styled(chat.Primary, t.button("button.ready", "checkin")))
		})
	}
}

// leave withdraws from the rounds to come. A game being played goes on.
func leave(c *command.Call, t *tournament) error {
	if !t.isPresent(c.Person) || !t.isUnderWay() {
		return c.Refuse("not_entered", text.Name("name", c.Name), t.nameArg())
	}
	c.Reply = command.NewReply(command.Private, c.Text("event.left", text.Name("name", c.Name), t.nameArg()))
	return t.withdraw(t.entrantOf(c.Person), withdrawn)
}

func (t *tournament) withdraw(n *entrant, as presence) error {
	if t.state == open {
		t.Tx.Exec(`DELETE FROM entrants WHERE id = ?`, n.id)
		if as == removed {
			t.Tx.Exec(`INSERT OR IGNORE INTO barred (tournament_id, person_id) VALUES (?, ?)`, t.id, n.person)
		}
	} else {
		n.presence = as
		t.saveEntrant(n)
		for _, m := range t.unfinishedOf(n) {
			m.lookAt = t.Now
			t.saveMatch(m)
		}
	}
	t.showCard(false)
	return t.proceed()
}

// hasRemoved reports whether a moderator removed a person before the start.
func (t *tournament) hasRemoved(person room.PersonID) bool {
	return store.Value[bool](t.Tx, `SELECT 1 FROM barred WHERE tournament_id = ? AND person_id = ?`, t.id, person)
}

func tournamentsOf(s command.Scope, person room.PersonID) []*tournament {
	return loadAll(s, `SELECT tournaments.id FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
		WHERE person_id = ? AND state IN ('open', 'running') ORDER BY tournaments.id`, person)
}

func expel(s command.Scope, x feature.Expulsion) (err error) {
	for _, t := range tournamentsOf(s, x.Person) {
		switch n := t.entrantOf(x.Person); {
		case x.Room != 0 && t.room != x.Room || !n.isRanked():
		case room.IsBanned(s.Tx, s.Now, t.room, x.Person):
			err = errors.Join(err, t.withdraw(n, banned))
		case n.presence == present:
			err = errors.Join(err, t.withdraw(n, withdrawn))
		}
	}
	return err
}

// checkLink keeps two people apart while both are entered for a tournament that is not over.
func checkLink(s command.Scope, l *feature.LinkCheck) {
	l.Conflict = l.Conflict ||
		slices.ContainsFunc(tournamentsOf(s, l.Into), func(t *tournament) bool { return t.entrantOf(l.From) != nil })
}

func mergePeople(s command.Scope, m feature.PersonMerge) {
	// The saved places are by seed, so they stay good.
	s.Tx.Exec(`UPDATE tournaments SET revision = revision + 1, places_revision = places_revision + 1
		WHERE id IN (SELECT tournament_id FROM entrants WHERE person_id = ?)`, m.From)
	s.Tx.Exec(`UPDATE entrants SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
	s.Tx.Exec(`UPDATE OR IGNORE barred SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
}

func mergeRooms(s command.Scope, m feature.RoomMerge) {
	s.Tx.Exec(`UPDATE tournaments SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
	for _, t := range underWay(s, m.Into) {
		t.showCard(false)
	}
}
