package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// In a Swiss, a swap fixes the pairings that come of it. In the other formats, where all the rounds hang together, it has two
// players exchange their seeds, and so is only for the first round.

type swapTerms struct {
	inEvent
	Round int
	// Players are entrants' ids, and Pairings are theirs after the swap, with 0 for no opponent.
	Players  [2]int64
	Pairings [][2]int64
}

var swapRuling = directing("event_swap", swapPlayers)

func proposeSwap(c *command.Call) error {
	names := []string{"person", "with"}
	if c.Arg("person")+c.Arg("with") == "" {
		names = nil
	} else if c.Arg("with") == "" {
		return c.Refuse("name_two_players")
	}
	t, players, err := namedPlayers(c, (*tournament).isUnderWay, names...)
	if err != nil {
		return err
	}
	round := t.round()
	if !t.hasUnfinishedMatches() {
		round++
	}
	if err := t.checkSwap(round, players); err != nil {
		return err
	}
	p := ruling.Proposal[swapTerms]{Reason: c.Arg("reason"), Terms: swapTerms{inEvent: inEvent{t.id}, Round: round}}
	switch {
	case names == nil:
		return offWriter(func(c *command.Call, t *tournament) error { return showSwappable(c, t, round) })(c, t)
	case players[0].id == players[1].id:
		return c.Refuse("name_two_players")
	}
	p.About, p.Terms.Players = players[0].person, [2]int64{players[0].id, players[1].id}
	if round <= t.round() {
		return swapRuling.Propose(c, p)
	}
	var preview chat.Text
	reading := c.Scope
	return job.Go(c, job.Spec{Reads: true, Cost: 2 * readCost}, func(_ context.Context, worker job.Worker) {
		reading.Tx, reading.Listeners = worker.Snapshot, nil
		preview, err = load(reading, t.id).previewSwap(&p.Terms)
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		return swapRuling.ProposeUntried(c, p, preview)
	})
}

func (t *tournament) checkSwap(round int, players []*entrant) error {
	switch away := list.Find(players, func(n *entrant) bool { return n.presence != present }); {
	case !t.isUnderWay() || t.state == running && t.options.format() != pairing.Arena && t.endsWith(round-1):
		return t.refuseOver()
	case t.options.format() == pairing.Arena:
		return t.Refuse("arena_has_no_rounds")
	case t.options.format().IsKnockout() && max(round, t.round()) > 1:
		return t.Refuse("swap_breaks_bracket")
	case t.options.format() == pairing.RoundRobin && max(round, t.round()) > 1:
		return t.Refuse("swap_breaks_round_robin")
	case away != nil:
		return t.refuseAway(away)
	}
	return t.checkTeamSwap(round, players)
}

// showSwappable answers with the round that a swap would be in, as it stands or would be paired now.
func showSwappable(c *command.Call, t *tournament, round int) error {
	if round <= t.round() {
		return c.Answer(command.Private, text.Lines(c.Text("refusal.name_two_players"), t.Text("director.see_pairings", t.numberArg())))
	}
	w, matches, err := t.foresee(t.advanceRulings(round))
	if err != nil {
		return err
	}
	return c.Answer(command.Private, text.Paragraphs(w.listForeseen(round, matches), c.Text("refusal.name_two_players")))
}

// foresee pairs the next round as it would be now, seeding the players first if the tournament has not begun.
func (t *tournament) foresee(rulings []advanceRuling) (whole, []*match, error) {
	players := t.firstEntrants(mostPlayers)
	if t.state == open {
		for i, elo := range room.ElosOf(t.Tx, t.room, list.Map(players, func(n *entrant) room.PersonID { return n.person })) {
			players[i].elo = elo
		}
		slices.SortStableFunc(players, func(a, b *entrant) int { return cmp.Compare(b.elo, a.elo) })
	} else {
		// The swaps from before the start are in the seeds already.
		rulings = list.Filter(rulings, func(r advanceRuling) bool { return r.kind != swappedSeeds })
	}
	swapPlaces(players, rulings)
	for i, n := range players {
		n.seed = pairing.Seed(i + 1)
	}
	w := t.wholeOf(players)
	matches, _, err := w.pairAsRuled(w.presentSeeds(), rulings)
	if errors.Is(err, pairing.ErrNoPairing) || errors.Is(err, pairing.ErrRoundInPlay) || err == nil && len(matches) == 0 {
		err = t.Refuse("nothing_to_swap", t.nameArg())
	}
	return w, matches, err
}

// mostForeseen leaves a preview room for its other lines.
const mostForeseen = 16

func (w whole) listForeseen(round int, matches []*match) chat.Text {
	lines := []chat.Text{w.Text("director.foreseen", w.nameArg(), text.Int("round", round))}
	for _, m := range list.UpTo(matches, mostForeseen) {
		lines = append(lines, w.scoreLine(m, w.seeded))
	}
	if len(matches) > mostForeseen {
		lines = append(lines, text.Plain("…"))
	}
	return text.Lines(lines...)
}

// previewSwap fills in the Pairings of a swap in the next round, and tells of them and of the rest of the round.
func (t *tournament) previewSwap(terms *swapTerms) (chat.Text, error) {
	rulings := t.advanceRulings(terms.Round)
	w, matches, err := t.foresee(rulings)
	if err != nil {
		return nil, err
	}
	seeds := [2]pairing.Seed{w.seedOf(terms.Players[0]), w.seedOf(terms.Players[1])}
	if terms.Round != t.round()+1 || min(seeds[0], seeds[1]) == 0 {
		return nil, t.refuseStale()
	}
	old, err := w.swappable(seeds, terms.Round, w.seeded, func(s pairing.Seed) *match {
		return list.Find(matches, func(m *match) bool { return m.First == s || m.Second == s })
	})
	if err != nil {
		return nil, err
	}
	terms.Pairings = swappedPairings(old, seeds, w.seeded)
	d := &direction{tournament: t, logged: modlog.Entry{Round: terms.Round}}
	if err := d.describeSwap(*terms); err != nil {
		return nil, err
	}
	if t.options.format() == pairing.Swiss {
		rulings = slices.DeleteFunc(rulings, func(r advanceRuling) bool {
			return r.kind == fixedPairing &&
				(slices.Contains(terms.Players[:], r.players[0]) || slices.Contains(terms.Players[:], r.players[1]))
		})
		for _, players := range terms.Pairings {
			rulings = append(rulings, advanceRuling{kind: fixedPairing, players: players})
		}
		matches, _, err = w.pairAsRuled(w.presentSeeds(), rulings)
	} else {
		a, b := w.seeded(seeds[0]), w.seeded(seeds[1])
		w.entrants[seeds[0]-1], w.entrants[seeds[1]-1] = b, a
	}
	return text.Paragraphs(d.words(t.Scope), w.listForeseen(terms.Round, matches)), err
}

// swappable gives the one or two matches that two players have in a round, or says why they cannot leave them.
func (t *tournament) swappable(seeds [2]pairing.Seed, round int, seeded func(pairing.Seed) *entrant,
	matchOf func(pairing.Seed) *match) (matches []*match, err error) {
	for _, seed := range seeds {
		switch m := matchOf(seed); {
		case m == nil && t.isDoubleKnockout():
		case m == nil || m.Second == 0 && (m.isRuled() || m.Kind == pairing.HalfBye):
			return nil, t.Refuse("no_pairing", t.playerArg(seeded(seed)), text.Int("round", round))
		case m.Second != 0 && !t.isYetToBegin(m):
			return nil, t.Refuse("swap_too_late", t.playerArg(seeded(seed)), text.Int("round", round), t.numberArg())
		case len(matches) == 0 || matches[0].First != m.First:
			matches = append(matches, m)
		}
	}
	return matches, nil
}

// isYetToBegin is true of a match in which nobody has moved, though its first board may be up.
func (t *tournament) isYetToBegin(m *match) bool {
	return !m.Done && m.firstGame == 0 && !slices.ContainsFunc(table.InMatch(t.Env, m.id),
		func(game *table.Table) bool { return game.Stage != table.Live || len(game.Game.Plays()) > 0 })
}

// swappedPairings gives the entrants' ids in some matches, once two players have each other's places.
func swappedPairings(matches []*match, seeds [2]pairing.Seed, seeded func(pairing.Seed) *entrant) [][2]int64 {
	id := func(s pairing.Seed) int64 {
		if i := slices.Index(seeds[:], s); i >= 0 {
			s = seeds[1-i]
		} else if s == 0 {
			return 0
		}
		return seeded(s).id
	}
	return list.Map(matches, func(m *match) [2]int64 { return [2]int64{id(m.First), id(m.Second)} })
}

// describeSwap says what comes of a swap, or refuses one that repeats a pairing.
func (d *direction) describeSwap(terms swapTerms) error {
	d.say("director.swap", d.playerArg(d.entry(terms.Players[0])), text.Name("other", d.nameOf(d.entry(terms.Players[1]))))
	if d.options.boards() > 0 {
		return nil
	}
	if d.options.format() != pairing.Swiss {
		d.say("director.swap_seeds")
		return nil
	}
	for _, ids := range terms.Pairings {
		first, second := d.entry(ids[0]), d.entry(ids[1])
		switch {
		case first == nil || ids[1] != 0 && second == nil:
			return d.refuseStale()
		case second == nil && len(d.matchesOf(first, `kind = 'bye'`)) > 0:
			d.say("director.second_bye", d.playerArg(first))
		case second == nil:
			d.say("director.gets_bye", d.playerArg(first))
		default:
			names := []text.Arg{d.playerArg(first), text.Name("other", d.nameOf(second))}
			if round := d.roundOfMeeting(first.seed, second.seed); round != 0 {
				return d.Refuse("swap_repeats", append(names, text.Int("round", round))...)
			}
			d.say("director.meets", names...)
		}
	}
	return nil
}

func swapPlayers(d *direction, p ruling.Proposal[swapTerms]) error {
	terms := p.Terms
	players := list.Map(terms.Players[:], d.entry)
	if slices.Contains(players, nil) || terms.Round < d.round() {
		return d.refuseStale()
	}
	if err := d.checkSwap(terms.Round, players); err != nil {
		return err
	}
	d.logged = modlog.Entry{Kind: "event_swap", About: players[0].person, Other: players[1].person, Round: terms.Round}
	switch {
	case terms.Round == d.round():
		return d.swapInPairedRound(terms, players)
	case d.options.format() == pairing.Swiss:
		for _, ids := range terms.Pairings {
			d.dropAdvance(terms.Round, fixedPairing, ids[0])
			d.dropAdvance(terms.Round, fixedPairing, ids[1])
			d.saveAdvance(terms.Round, advanceRuling{kind: fixedPairing, players: ids})
		}
	case d.state == open:
		d.saveAdvance(1, advanceRuling{kind: swappedSeeds, players: terms.Players})
	default:
		d.swapSeeds(players[0], players[1])
	}
	return d.describeSwap(terms)
}

func (t *tournament) swapSeeds(a, b *entrant) {
	a.seed, b.seed = b.seed, a.seed
	t.saveEntrant(a)
	t.saveEntrant(b)
}

func (d *direction) swapInPairedRound(terms swapTerms, players []*entrant) error {
	seeds := [2]pairing.Seed{players[0].seed, players[1].seed}
	old, err := d.swappable(seeds, terms.Round, d.seeded, func(s pairing.Seed) *match { return d.matchIn(terms.Round, d.seeded(s)) })
	if err != nil {
		return err
	}
	// The round may have been paired since the preview.
	pairings := swappedPairings(old, seeds, d.seeded)
	if terms.Pairings != nil && !slices.Equal(terms.Pairings, pairings) {
		return d.refuseStale()
	}
	terms.Pairings = pairings
	// A pairing that stays, with the other player starting, must not count as an earlier meeting.
	struck := &direction{tournament: d.tournament}
	for _, m := range old {
		err = errors.Join(err, struck.takeOut(m))
	}
	if err := cmp.Or(err, d.describeSwap(terms)); err != nil {
		return err
	}
	d.effects = append(d.effects, struck.effects...)
	if d.options.format() != pairing.Swiss && d.options.boards() == 0 {
		d.swapSeeds(players[0], players[1])
	}
	fresh := make([]*match, len(old))
	for i, ids := range pairings {
		fresh[i] = &match{Match: old[i].Match}
		if fresh[i].First = d.entry(ids[0]).seed; ids[1] != 0 {
			fresh[i].Second = d.entry(ids[1]).seed
		}
	}
	d.addPairings(terms.Round, fresh...)
	return nil
}

// takeOut is strikeOut that says what it does.
func (d *direction) takeOut(m *match) error {
	d.show("director.before", m)
	for _, id := range table.NumbersInMatch(d.Tx, m.id) {
		d.say("director.game_void", text.Word("table", id.String()))
	}
	return d.strikeOut(m)
}
