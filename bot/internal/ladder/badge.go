package ladder

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

const podiumPlaces = 3

// badge is a place on the podium of a list, counted from 1.
type badge struct {
	month   ratings.Month
	ranking ranking
	place   int
}

func scanBadge(row store.Row, b *badge) { row.Scan(&b.month, &b.ranking, &b.place) }

func (m member) liveBadges(tx *store.Tx) []badge {
	return store.All(tx, scanBadge, `SELECT month, ranking, place FROM badges WHERE room_id = ?1 AND person_id = ?2
		AND month = (SELECT max(month) FROM months WHERE room_id = ?1) ORDER BY place, ranking`, m.room, m.person)
}

// finalBadges gives those of the months that have turned, oldest first.
func (m member) finalBadges(tx *store.Tx) []badge {
	return store.All(tx, scanBadge, `SELECT month, ranking, place FROM badges WHERE room_id = ?1 AND person_id = ?2
		AND month < (SELECT max(month) FROM months WHERE room_id = ?1) ORDER BY month, ranking`, m.room, m.person)
}

// LiveBadges gives the medals that a person holds this month, best first, or nil.
func LiveBadges(s command.Scope, in room.ID, p room.PersonID) chat.Text {
	var medals []chat.Text
	for _, b := range (member{in, p}).liveBadges(s.Tx) {
		medals = append(medals, medal(s, b.place))
	}
	return text.Join("", medals...)
}

func medal(s command.Scope, place int) chat.Text {
	return s.Text(text.ID("medal." + strconv.Itoa(place)))
}

func medalArg(s command.Scope, place int) text.Arg { return text.Part("medal", medal(s, place)) }

// podium is the first three of a list, as far as their scores are positive.
type podium []entry

func (l list) podium(tx *store.Tx) podium {
	return slices.DeleteFunc(l.leaders(tx, podiumPlaces), func(e entry) bool { return e.score <= 0 })
}

// index gives a person's place counted from 0, or one past the last for someone who has none.
func (p podium) index(person room.PersonID) int {
	if i := slices.IndexFunc(p, func(e entry) bool { return e.person == person }); i >= 0 {
		return i
	}
	return podiumPlaces
}

// award hands a list's badges to those who lead it.
func (l list) award(tx *store.Tx) {
	tx.Exec(`DELETE FROM badges WHERE room_id = ? AND month = ? AND ranking = ?`, l.room, l.month, l.ranking)
	for i, e := range l.podium(tx) {
		tx.Exec(`INSERT INTO badges (room_id, person_id, month, ranking, place) VALUES (?, ?, ?, ?, ?)`, l.room, e.person, l.month, l.ranking, i+1)
	}
}

func awardAll(tx *store.Tx, in room.ID, month ratings.Month) {
	for _, r := range monthlyRankings() {
		list{in, month, r}.award(tx)
	}
}

// contest makes a change to a month's rankings, moves the badges after it, and announces in one message
// those that were stolen. A badge that was free is taken quietly.
func contest(s command.Scope, in room.ID, month ratings.Month, change func()) {
	before := map[ranking]podium{}
	for _, r := range monthlyRankings() {
		before[r] = list{in, month, r}.podium(s.Tx)
	}
	change()
	s = s.InRoom(in)
	var news []chat.Text
	for _, r := range monthlyRankings() {
		l := list{in, month, r}
		after := l.podium(s.Tx)
		if slices.EqualFunc(before[r], after, func(a, b entry) bool { return a.person == b.person }) {
			continue
		}
		l.award(s.Tx)
		if running, _ := runningMonth(s.Tx, in); month == running {
			news = append(news, thefts(s, r, before[r], after))
		} else {
			news = append(news, s.Text("badge.revised", monthArg(s, month), text.Part("podium", after.describe(s, r))))
		}
	}
	if body := text.Lines(news...); len(body) > 0 {
		s.Announce(in, outbox.Outgoing{Message: chat.Message{Text: body}})
	}
}

// thefts names everyone who has a better badge for having passed a holder.
func thefts(s command.Scope, r ranking, before, after podium) chat.Text {
	var lines []chat.Text
	for i, thief := range after {
		was := before.index(thief.person)
		ahead := before[:min(was, len(before))]
		if passed := slices.IndexFunc(ahead, func(e entry) bool { return after.index(e.person) > i }); passed >= 0 && i < was {
			lines = append(lines, s.Text("badge.stolen", medalArg(s, i+1), r.arg(s), r.scoreArg(s, thief.score),
				text.Name("name", thief.name), text.Name("holder", ahead[passed].name)))
		}
	}
	return text.Lines(lines...)
}

func (p podium) describe(s command.Scope, r ranking) chat.Text {
	lines := []chat.Text{s.Text("badge.podium", r.arg(s))}
	for i, e := range p {
		lines = append(lines, s.Text("badge.holder", medalArg(s, i+1), text.Name("name", e.name), r.scoreArg(s, e.score)))
	}
	if len(p) == 0 {
		lines = append(lines, s.Text("badge.nobody"))
	}
	return text.Lines(lines...)
}
