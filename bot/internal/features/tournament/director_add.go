package tournament

import (
	"cmp"
	"math/bits"
	"strconv"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

var entryRuling = directing("event_add", addPlayer)

func proposeEntry(c *command.Call) error {
	person, err := c.Anyone("person")
	if err != nil {
		return err
	}
	t, err := choose(c, "", func(_ *command.Call, t *tournament) bool { return t.isUnderWay() && !t.isPresent(person) })
	if err != nil {
		return err
	}
	return entryRuling.Propose(c, ruling.Proposal[inEvent]{About: person, Reason: c.Arg("reason"), Terms: inEvent{t.id}})
}

// addPlayer enters someone whatever the tournament's own limits, or brings back one who is out.
func addPlayer(d *direction, p ruling.Proposal[inEvent]) error {
	n, name := d.entrantOf(p.About), d.NameArg("name", d.room, p.About)
	d.logged = modlog.Entry{Kind: "event_add", About: p.About}
	switch {
	case !d.isUnderWay() || d.state == running && d.options.format() == pairing.Arena && !d.takesEntries():
		return d.refuseOver()
	case !p.About.IsReal() || !room.IsMember(d.Tx, d.room, p.About):
		return d.Refuse("add_stranger")
	case room.IsBanned(d.Tx, d.Now, d.room, p.About):
		return d.Refuse("add_banned", name)
	case n != nil && n.presence == present:
		return d.Refuse("add_entered", name, d.nameArg())
	case n != nil && d.isDisqualified(n):
		return d.Refuse("player_is_purged", name, d.nameArg())
	case n != nil && d.isKnockedOut(n):
		// One who was removed has a place in the standings again.
		n.presence = present
		d.saveEntrant(n)
		d.say("director.back_but_out", name, d.numberArg())
		d.showCard(false)
		return nil
	case n != nil:
		d.bringBack(n)
	case d.countEntrants() >= mostPlayers:
		return d.Refuse("event_full", d.nameArg())
	default:
		n = &entrant{person: p.About, chat: d.chatFor(p.About), elo: room.LoadMember(d.Tx, d.room, p.About).Elo, presence: present,
			checkedIn: d.isCheckingIn()}
		d.say("event.entered", name, d.nameArg())
		d.waiveLimits(n)
		if err := d.place(n); err != nil {
			return err
		}
	}
	d.showCard(false)
	d.tellOfEntry(n)
	return nil
}

// tellOfEntry calls someone whom a moderator has entered.
func (t *tournament) tellOfEntry(n *entrant) {
	t.call([]*entrant{n}, func(t *tournament) outbox.Outgoing {
		return command.Message(t.Text("director.you_are_in", t.nameArg()), t.button("button.leave_event", "leave"))
	})
}

// isDisqualified is true while a purge keeps an entrant out.
func (t *tournament) isDisqualified(n *entrant) bool {
	return len(disqualificationsWhere(t.Tx, `entrant_id = ? AND applied`, n.id)) > 0
}

// isKnockedOut is true if a knockout's bracket has no more pairings for an entrant, even were they present.
func (t *tournament) isKnockedOut(n *entrant) bool {
	if !t.options.format().IsKnockout() || t.round() == 0 || len(t.unfinishedOf(n)) > 0 {
		return false
	}
	if t.isDoubleKnockout() {
		_, waits := t.loadBracket().Prospects()[n.seed]
		return !waits
	}
	m := t.matchIn(t.round(), n)
	return m == nil || m.Second != 0 && m.Points[m.sideOf(n.seed)] <= m.Points[1-m.sideOf(n.seed)]
}

func (d *direction) bringBack(n *entrant) {
	n.presence = present
	d.saveEntrant(n)
	d.say("director.back", d.playerArg(n))
}

// chatFor gives the first of the tournament's chats on a platform where a person has an account.
func (t *tournament) chatFor(person room.PersonID) room.ChatID {
	return cmp.Or(list.Find(t.chats(), func(id room.ChatID) bool {
		return room.AccountOn(t.Tx, room.LoadChat(t.Tx, id).Network, person).ID != ""
	}), t.firstChat().ID)
}

func (d *direction) waiveLimits(n *entrant) {
	d.Tx.Exec(`DELETE FROM barred WHERE tournament_id = ? AND person_id = ?`, d.id, n.person)
	if n.elo < d.options.count("minelo", 0) || n.elo > cmp.Or(d.options.count("maxelo", 0), n.elo) {
		d.say("director.outside_elo", text.Int("elo", n.elo))
	}
	if players := d.countEntrants() + 1; players > d.options.count("players", mostPlayers) {
		d.options["players"] = strconv.Itoa(players)
		d.say("director.limit_raised", text.Int("players", players))
	}
}

// place saves a new entrant, with their part in the rounds that have been paired.
func (d *direction) place(n *entrant) error {
	players, round, format := d.countEntrants(), d.round(), d.options.format()
	switch {
	case format == pairing.Boards:
		return d.placeReserve(n)
	case round == 0:
	case format == pairing.Swiss && round >= d.totalRounds():
		return d.Refuse("add_no_round_left", d.nameArg())
	case format == pairing.RoundRobin && players%2 == 0:
		return d.Refuse("add_no_rest", d.nameArg())
	case format.IsKnockout() && (round > 1 || bits.OnesCount(uint(players)) == 1):
		return d.Refuse("add_no_bye", d.nameArg())
	}
	if d.state == running {
		d.seedLate(n)
	}
	d.saveEntrant(n)
	switch {
	case round == 0:
	case format == pairing.Swiss:
		d.say("director.plays_from", text.Int("round", round+1), text.Word("points", text.Halves(d.pointsOf(n))))
	case format == pairing.RoundRobin:
		return d.takeRests(n, round)
	case format.IsKnockout():
		return d.takeBye(n)
	}
	return nil
}

// takeBye puts a late player into the first round of a knockout, where the last seed belongs.
func (d *direction) takeBye(n *entrant) error {
	everyone := make([]pairing.Seed, n.seed)
	for i := range everyone {
		everyone[i] = pairing.Seed(i + 1)
	}
	round, err := d.plan(len(everyone)).Pair(everyone)
	if err != nil {
		return err
	}
	m := &match{Match: list.Find(round, func(m pairing.Match) bool { return m.First == n.seed || m.Second == n.seed })}
	// In a double knockout, two players with byes meet at once.
	if old := d.matchIn(1, d.sides(m)[1-m.sideOf(n.seed)]); old != nil && old.Second != 0 && !d.isYetToBegin(old) {
		return d.Refuse("add_no_bye", d.nameArg())
	} else if old != nil {
		err = d.takeOut(old)
	}
	d.addPairings(1, m)
	return err
}

// takeRests gives a round robin's empty place to a late player, who forfeits the rounds that are over.
func (d *direction) takeRests(n *entrant, round int) (err error) {
	const rests = `second = 0 AND kind = 'rest' AND walkover = 0`
	d.say("director.takes_rests")
	if resting := d.matchesWhere(rests+` AND round = ?`, round); len(resting) > 0 && d.hasUnfinishedMatches() {
		err = d.fillBye(resting[0], n)
	}
	if missed := d.Tx.Exec(`UPDATE matches SET second = ?, kind = 'forfeited', first_points = ?, walkover = ?
		WHERE tournament_id = ? AND `+rests, n.seed, 2*d.options.games(), walkoverTo(true, false), d.id); missed > 0 {
		d.say("director.missed_rests", text.Int("rounds", missed), d.numberArg())
	}
	return err
}
