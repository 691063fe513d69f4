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
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// takesEntries is true before the start, all through an arena, and in a Swiss until more than half of
// its rounds have begun.
func (e *event) takesEntries() bool {
	format := e.options.format()
	return e.state == open ||
		e.state == running && (format == pairing.Arena || format == pairing.Swiss && 2*e.round() <= e.options.count("rounds", 0))
}

func (e *event) mayEnter(person room.PersonID) bool {
	if n := e.entrantOf(person); n != nil {
		return n.presence == withdrawn && e.state == running && e.options.format() != pairing.Knockout
	}
	return e.takesEntries()
}

// FollowLink enters the speaker for the event whose Join button sent them to this private chat. It
// reports whether the code was such a link's.
func FollowLink(c *command.Call, code string) (bool, error) {
	number, token, _ := strings.Cut(strings.ToLower(code), "-")
	id, _ := strconv.ParseInt(strings.TrimPrefix(number, "t"), 10, 64)
	e := load(c.Scope, id)
	if e == nil || subtle.ConstantTimeCompare([]byte(token), []byte(e.token)) != 1 {
		return false, nil
	}
	if room.IsBanned(c.Tx, c.Now, e.room, c.Person) {
		return true, c.Refuse("banned")
	}
	room.Admit(c.Tx, c.Now, e.room, c.Speaker)
	if e.isPresent(c.Person) && !e.isCheckingIn() {
		return true, c.Answer(command.Private, e.welcome(c))
	}
	return true, join(c, e)
}

func join(c *command.Call, e *event) error {
	n, elo := e.entrantOf(c.Person), ladder.Load(c.Tx, e.room, c.Person).Elo
	switch least, most := e.options.count("minelo", 0), e.options.count("maxelo", 0); {
	case e.isPresent(c.Person) && e.isCheckingIn():
		return checkIn(c, e)
	case e.isPresent(c.Person) && (e.state == open || e.state == running):
		return c.Refuse("already_entered", e.nameArg())
	case !e.mayEnter(c.Person) || e.bars(c.Person):
		return c.Refuse("entry_closed", e.nameArg())
	case n != nil:
		n.presence = present
	case len(e.entrants) >= e.options.count("players", mostPlayers):
		return c.Refuse("event_full", e.nameArg())
	case elo < least || most > 0 && elo > most:
		return c.Refuse("elo_out_of_range", e.nameArg(), text.Int("elo", elo), text.Part("limits", e.describeLimits()))
	default:
		n = &entrant{person: c.Person, elo: elo, presence: present, checkedIn: e.isCheckingIn()}
		if e.entrants = append(e.entrants, n); e.state == running {
			e.seedLate(n)
		}
	}
	n.chat = cmp.Or(e.cardIn(c.Chat), c.Chat.ID)
	e.saveEntrant(n)
	e.showCard(false)
	c.Reply = command.NewReply(command.Private, e.welcome(c))
	if e.Host.Abilities(c.Chat).PrivateLink != "" && e.seat(n).Fallback == 0 {
		c.Reply.Text = text.Lines(c.Reply.Text, c.Text("event.open_private"))
		c.Reply.Buttons = [][]chat.Button{{e.joinButton(c.Chat, "button.open_private")}}
	}
	return e.proceed()
}

// seedLate gives a late entrant the next number and, in a Swiss, half a bye for the first round missed.
func (e *event) seedLate(n *entrant) {
	if n.seed = pairing.Seed(len(e.entrants)); e.options.format() == pairing.Swiss && e.round() > 0 {
		m := &match{round: 1, Match: pairing.Match{First: n.seed, Kind: pairing.HalfBye, Done: true}}
		m.Points[0] = pairing.Halves(e.options.games())
		e.saveMatch(m)
		e.matches = slices.Insert(e.matches, 0, m)
	}
}

func (e *event) welcome(c *command.Call) chat.Text {
	return text.Lines(c.Text("event.entered", text.Name("name", c.Name), e.nameArg()), e.status())
}

// checkIn confirms an entry before the start or, in a league, says that the speaker is ready to play.
func checkIn(c *command.Call, e *event) error {
	n := e.entrantOf(c.Person)
	if n == nil || n.presence != present {
		return c.Refuse("not_entered", text.Name("name", c.Name), e.nameArg())
	}
	switch m, side := e.matchOf(n); {
	case e.isCheckingIn():
		n.checkedIn = true
		e.saveEntrant(n)
		e.showCard(false)
		return c.Answer(command.Private, c.Text("event.checked_in", e.nameArg()))
	case e.state == running && m != nil && !m.playing && e.options.roundLength() > 0:
		wasReady := c.Now.Sub(m.readyAt[side]) <= readyFor
		m.readyAt[side] = c.Now
		e.saveMatch(m)
		if !wasReady && c.Now.Sub(m.readyAt[1-side]) > readyFor {
			e.call([]*entrant{e.sides(m)[1-side]}, func(e *event) outbox.Outgoing {
				return notice(e.Text("event.opponent_ready", text.Name("name", c.Name), e.nameArg(), text.Part("length", e.Duration(readyFor))),
					command.Styled(chat.Primary, e.button("button.ready", "checkin")))
			})
		}
		c.Reply = command.NewReply(command.Acknowledgement, c.Text("event.ready", text.Part("length", c.Duration(readyFor))))
		return e.proceed()
	default:
		return c.Refuse("no_checkin_now", e.nameArg())
	}
}

// leave withdraws from the rounds to come. A game being played goes on.
func leave(c *command.Call, e *event) error {
	if !e.isPresent(c.Person) || e.state != open && e.state != running {
		return c.Refuse("not_entered", text.Name("name", c.Name), e.nameArg())
	}
	c.Reply = command.NewReply(command.Private, c.Text("event.left", text.Name("name", c.Name), e.nameArg()))
	return e.withdraw(e.entrantOf(c.Person), withdrawn)
}

func (e *event) withdraw(n *entrant, as presence) error {
	if e.state == open {
		e.deleteEntrant(n)
		if as == removed {
			e.Tx.Exec(`INSERT OR IGNORE INTO barred (tournament_id, person_id) VALUES (?, ?)`, e.id, n.person)
		}
	} else {
		n.presence = as
		e.saveEntrant(n)
	}
	e.showCard(false)
	return e.proceed()
}

// bars reports whether a moderator removed a person before the start.
func (e *event) bars(person room.PersonID) bool {
	var barred bool
	e.Tx.First(`SELECT 1 FROM barred WHERE tournament_id = ? AND person_id = ?`, e.id, person).Scan(&barred)
	return barred
}

func eventsOf(s command.Scope, person room.PersonID) []*event {
	return loadAll(s, `SELECT tournaments.id FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
		WHERE person_id = ? AND state IN ('open', 'running') ORDER BY tournaments.id`, person)
}

// Expel withdraws a person from the events of one room or, with 0, of all.
func Expel(s command.Scope, person room.PersonID, from room.ID) error {
	var errs []error
	for _, e := range eventsOf(s, person) {
		if (from == 0 || e.room == from) && e.isPresent(person) {
			errs = append(errs, e.withdraw(e.entrantOf(person), withdrawn))
		}
	}
	return errors.Join(errs...)
}

// ShareEvent reports whether two people are both entered for an event that is not over.
func ShareEvent(s command.Scope, a, b room.PersonID) bool {
	return slices.ContainsFunc(eventsOf(s, a), func(e *event) bool { return e.entrantOf(b) != nil })
}

// MergePeople gives one person's entries to another, who may be room.Former.
func MergePeople(s command.Scope, from, into room.PersonID) {
	s.Tx.Exec(`UPDATE entrants SET person_id = ? WHERE person_id = ?`, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE barred SET person_id = ? WHERE person_id = ?`, into, from)
}

// MergeRooms has two rooms share their events.
func MergeRooms(s command.Scope, from, into room.ID) {
	s.Tx.Exec(`UPDATE tournaments SET room_id = ? WHERE room_id = ?`, into, from)
	for _, e := range underWay(s, into) {
		e.showCard(false)
	}
}
