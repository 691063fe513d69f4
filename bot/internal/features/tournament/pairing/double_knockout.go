package pairing

import (
	"cmp"
	"slices"
)

// arrival is who comes to one side of a slot. The zero value is nobody.
type arrival struct {
	seed Seed
	// awaited is set while a pairing that is not over has yet to say who.
	awaited bool
	// after is the round at whose end they are free.
	after int
}

func (a arrival) exists() bool { return a.seed != 0 || a.awaited }

// node is a slot with what has become of it.
type node struct {
	Match
	section Section
	// level is the round of its own bracket, from 1. round is the tournament's, or the expected one, or 0 if it needs none.
	level, round int
	published    bool
}

// position is the last slot that a player is known to reach.
type position struct {
	slot Slot
	out  bool
}

// double is a double knockout worked out from its published pairings.
type double struct {
	Event
	// depth is the number of rounds in the winners' bracket.
	depth int
	nodes []node
	// published has the pairings by slot. ways has each player's published slots in order, and lastRound the round of the last.
	published map[Slot]node
	ways      [][]Slot
	lastRound []int
	positions []position
	// leader has won the latest final that is over.
	leader Seed
}

func (e Event) playOut() *double {
	seeds := len(e.Ratings) + 1
	d := &double{Event: e, depth: knockoutRounds(len(e.Ratings)), published: map[Slot]node{},
		ways: make([][]Slot, seeds), lastRound: make([]int, seeds), positions: make([]position, seeds)}
	for r, round := range e.Rounds {
		for _, m := range round {
			if m.Slot == 0 {
				continue
			}
			d.published[m.Slot] = node{Match: m, round: r + 1, published: true}
			for _, s := range m.players() {
				d.ways[s], d.lastRound[s] = append(d.ways[s], m.Slot), r+1
			}
		}
	}
	var unbeaten []arrival
	for _, s := range e.bracketOrder() {
		unbeaten = append(unbeaten, arrival{seed: s})
	}
	if d.depth == 0 {
		return d
	}
	dropped := make([][]arrival, d.depth+1)
	for level := 1; level <= d.depth; level++ {
		unbeaten, dropped[level] = d.playLevel(Winners, level, unbeaten)
	}
	beaten := dropped[1]
	for level := 2; level <= d.depth; level++ {
		beaten, _ = d.playLevel(Losers, 2*level-3, beaten)
		mixed := make([]arrival, 2*len(beaten))
		for i, a := range dropped[level] {
			mixed[2*dropsTo(level, i, len(beaten))], mixed[2*i+1] = a, beaten[i]
		}
		beaten, _ = d.playLevel(Losers, 2*level-2, mixed)
	}
	d.playFinals(unbeaten[0], beaten[0])
	return d
}

func (d *double) playLevel(section Section, level int, field []arrival) (winners, losers []arrival) {
	for pair := range slices.Chunk(field, 2) {
		winner, loser := d.play(section, level, pair[0], pair[1])
		winners, losers = append(winners, winner), append(losers, loser)
	}
	return winners, losers
}

func (d *double) playFinals(unbeaten, beaten arrival) {
	winner, loser := d.play(Final, 1, unbeaten, beaten)
	d.leader = winner.seed
	_, stands := d.published[Slot(len(d.nodes)+1)]
	if stands || winner.awaited || loser.seed != 0 && loser.seed == unbeaten.seed {
		winner, _ = d.play(SecondFinal, 1, loser, winner)
		if !winner.awaited {
			d.leader = winner.seed
		}
	}
}

// play adds the next slot, and gives who leaves it as the winner and as the loser.
func (d *double) play(section Section, level int, a, b arrival) (winner, loser arrival) {
	slot := Slot(len(d.nodes) + 1)
	n := d.published[slot]
	n.section, n.level = section, level
	if n.Second != 0 && (n.Second == a.seed || n.First == b.seed) {
		n.First, n.Second, n.Points = n.Second, n.First, [2]Halves{n.Points[1], n.Points[0]}
	}
	for _, s := range []Seed{a.seed, b.seed} {
		// Whoever is due and has not been paired came by a correction, too late, unless they were swapped to another slot.
		if !n.published || d.lastRound[s] < n.round {
			d.positions[s] = position{slot, n.published}
		}
	}
	passed := d.nextSlot(a.seed, slot) != 0 || d.nextSlot(b.seed, slot) != 0
	switch {
	case n.published && n.Done:
		winner, loser = d.outcome(n)
	case n.published:
		winner = arrival{awaited: true, after: n.round}
		loser = winner
	case a.exists() && b.exists() && !passed:
		n.Match = Match{First: a.seed, Second: b.seed, Kind: Played, Slot: slot}
		n.round = max(a.after, b.after, len(d.Rounds)) + 1
		winner = arrival{awaited: true, after: n.round}
		loser = winner
	default:
		if winner, loser = a, b; !a.exists() || d.wentOn(b.seed, slot) > d.wentOn(a.seed, slot) {
			winner, loser = b, a
		}
		n.Match = Match{First: winner.seed, Kind: Bye, Slot: slot}
	}
	if n.published {
		for _, s := range n.players() {
			d.positions[s] = position{slot, n.Done && s != winner.seed}
		}
	} else if loser.seed != 0 {
		d.positions[loser.seed].out = true
	}
	d.nodes = append(d.nodes, n)
	return winner, loser
}

// outcome is who leaves a finished pairing which way. Once either player has been paired further, that stands, whatever the
// result has become. Otherwise a level pairing goes to the higher seed, and one that both forfeited sends neither on.
func (d *double) outcome(n node) (winner, loser arrival) {
	first, second := arrival{seed: n.First, after: n.round}, arrival{seed: n.Second, after: n.round}
	lead := cmp.Compare(n.Points[0], n.Points[1])
	if n.section == Winners || n.section == Losers {
		lead = cmp.Or(cmp.Compare(d.wentOn(n.First, n.Slot), d.wentOn(n.Second, n.Slot)), lead)
	}
	switch {
	case lead > 0 || lead == 0 && n.Kind == Played && n.First < n.Second:
		return first, second
	case lead < 0 || n.Kind == Played:
		return second, first
	}
	return arrival{}, arrival{}
}

// nextSlot is where a player was paired next after a slot, or 0.
func (d *double) nextSlot(s Seed, after Slot) Slot {
	if i := slices.IndexFunc(d.ways[s], func(slot Slot) bool { return slot > after }); i >= 0 {
		return d.ways[s][i]
	}
	return 0
}

// wentOn is positive if a player's next pairing shows that they left a slot as its winner, negative if as its loser, and 0 if it
// shows neither. Both players of a slot in the winners' bracket may meet next in the final, so that counts for less.
func (d *double) wentOn(s Seed, from Slot) int {
	switch next := d.nextSlot(s, from); {
	case next == 0:
		return 0
	case d.SectionOf(from) == Winners && d.SectionOf(next) == Losers:
		return -2
	case d.SectionOf(next) == Final:
		return 1
	}
	return 2
}

// champion is the leader once nothing is left to play.
func (d *double) champion() Seed {
	if last := d.nodes[len(d.nodes)-1]; last.Done || last.Kind == Bye {
		return d.leader
	}
	return 0
}

func (m Match) players() []Seed {
	return slices.DeleteFunc([]Seed{m.First, m.Second}, func(s Seed) bool { return s == 0 })
}

// pairDouble gives every pairing whose two players are known, in either bracket. Someone who is not present forfeits theirs.
func (e Event) pairDouble(present []Seed) (round []Match) {
	cards := e.scorecards()
	for _, n := range e.playOut().nodes {
		if n.published || n.First == 0 || n.Second == 0 {
			continue
		}
		m := newMatch(cards, min(n.First, n.Second), max(n.First, n.Second), len(round))
		m.Slot = n.Slot
		for side, s := range m.players() {
			if slices.Contains(present, s) {
				m.Points[side] = e.fullPoints()
			} else {
				m.Kind, m.Done = Forfeited, true
			}
		}
		if !m.Done {
			m.Points = [2]Halves{}
		}
		round = append(round, m)
	}
	return round
}

// lastRoundDue is the round in which a double knockout ends at the latest.
func (e Event) lastRoundDue() (last int) {
	for _, n := range e.playOut().nodes {
		last = max(last, n.round)
	}
	return last
}

// Prospect is a player's next pairing in a double knockout.
type Prospect struct {
	Section Section
	// Round is when it is due. Double forfeits may bring it forward.
	Round int
}

// Prospects has one for each player of a double knockout who is still in, and waits for their next pairing to be published.
func (e Event) Prospects() map[Seed]Prospect {
	prospects := map[Seed]Prospect{}
	for _, n := range e.playOut().nodes {
		if !n.published && n.Kind == Played {
			for _, s := range n.players() {
				prospects[s] = Prospect{n.section, n.round}
			}
		}
	}
	return prospects
}

// PairDoubleAgain is PairAgain for a double knockout, where a result leads to two pairings, in the next round or later.
// It gives the last round's pairings that a corrected match has taken the ground from, and those that take their place.
func (e Event) PairDoubleAgain(corrected Match, present []Seed) (stale, fresh []Match) {
	last := len(e.Rounds) - 1
	published := e.Rounds[last]
	e.Rounds = e.Rounds[:last]
	due := e.pairDouble(present)
	// What a correction changes spreads from pairing to pairing, by a player or a slot that they share.
	changed := []Match{corrected}
	spread := func(from, unchanged []Match, into *[]Match) {
		for _, m := range from {
			same := func(o Match) bool {
				return o.Slot == m.Slot && min(o.First, o.Second) == min(m.First, m.Second) && o.First+o.Second == m.First+m.Second
			}
			touches := func(o Match) bool {
				return o.Slot == m.Slot || slices.ContainsFunc(o.players(), func(s Seed) bool { return s == m.First || s == m.Second })
			}
			if slices.ContainsFunc(changed, touches) && !slices.Contains(*into, m) && !slices.ContainsFunc(unchanged, same) {
				*into, changed = append(*into, m), append(changed, m)
			}
		}
	}
	for known := 0; known < len(changed); {
		known = len(changed)
		spread(published, due, &stale)
		spread(due, published, &fresh)
	}
	return stale, fresh
}

// doubleStandings ranks players by the round of the losers' bracket that they went out in, or are sure to reach.
func (e Event) doubleStandings() []Standing {
	d, cards := e.playOut(), e.scorecards()
	rows := make([]Standing, len(e.Ratings))
	for i := range rows {
		rows[i] = Standing{Seed: Seed(i + 1), Rank: 1, Points: cards[i+1].points()}
	}
	if d.depth == 0 {
		return rows
	}
	above := 0
	for _, tied := range split(rows, func(row Standing) int { steps, _ := d.progress(row.Seed); return steps }) {
		_, best := d.progress(tied[0].Seed)
		for i := range tied {
			tied[i].Rank = max(above+1, best)
		}
		above += len(tied)
	}
	return rows
}

// progress orders the players, and gives the best place that one can have, which stays theirs even if a better one is empty.
// Within a round of the losers' bracket, the unbeaten come before the others who are still in, and those before who is out.
func (d *double) progress(s Seed) (steps, bestPlace int) {
	at := d.positions[s]
	n := d.nodes[at.slot-1]
	level, finals := n.level, 2*d.depth-1
	switch {
	case s == d.leader:
		return 3 * (finals + 1), 1
	case n.section == Winners:
		level = max(2*n.level-2, 1)
	case n.section != Losers:
		level = finals
	}
	switch {
	case !at.out && n.section == Winners:
		return 3*level + 2, 1
	case !at.out:
		return 3*level + 1, 1
	case level == finals:
		return 3 * level, 2
	}
	// After an even round as many are left in one bracket as in the other, and after an odd one twice as many in the winners'.
	return 3 * level, (2+level%2)<<(d.depth-1-(level+1)/2) + 1
}
