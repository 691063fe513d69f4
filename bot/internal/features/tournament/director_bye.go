package tournament

import (
	"cmp"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

type byeTerms struct {
	inEvent
	Entrant int64
	Round   int
	// Kind is empty to take a bye back.
	Kind pairing.Kind
}

var (
	byeRuling = directing("event_bye", giveBye)
	byeKinds  = map[string]pairing.Kind{"half": pairing.HalfBye, "full": pairing.Bye, "zero": pairing.Rest}
)

func byeParam() command.Param {
	return command.Param{Name: "worth", Key: "bye_worth", Choices: []string{"half", "full", "zero", "cancel"},
		Leading: true, Once: true,
		Spellings: map[string]string{"1⁄2": "half", "0.5": "half", "1/2": "half", "0": "zero"}}
}

// byeOf gives a round that a player sits out.
func (t *tournament) byeOf(seed pairing.Seed, kind pairing.Kind) pairing.Match {
	perGame := map[pairing.Kind]int{pairing.HalfBye: 1, pairing.Bye: 2}[kind]
	return pairing.Match{First: seed, Kind: kind, Done: true, Points: [2]pairing.Halves{pairing.Halves(perGame * t.options.games())}}
}

func proposeBye(c *command.Call, t *tournament, n *entrant) error {
	usual, next := "half", t.round()+1
	if t.options.format() == pairing.RoundRobin || t.options.boards() > 0 {
		usual = "zero"
	}
	if t.state == finished || t.state == running && next > t.totalRounds() {
		next = max(1, next-1)
	}
	round := cmp.Or(command.NumberArg[int](c, "round"), next)
	return byeRuling.Propose(c, ruling.Proposal[byeTerms]{About: n.person, Reason: c.Arg("reason"),
		Terms: byeTerms{inEvent{t.id}, n.id, round, byeKinds[cmp.Or(c.Arg("worth"), usual)]}})
}

func giveBye(d *direction, p ruling.Proposal[byeTerms]) error {
	n, round, kind := d.entry(p.Terms.Entrant), p.Terms.Round, p.Terms.Kind
	// Before the start, only a moderator's own number says how many rounds there will be.
	lengthIsKnown := d.state != open || d.options.format() == pairing.Swiss && d.options["rounds"] != ""
	switch {
	case n == nil:
		return d.refuseNotEntered(p.About)
	case d.options.format().IsKnockout():
		return d.Refuse("bye_in_knockout", d.numberArg())
	case d.options.format() == pairing.Arena:
		return d.Refuse("arena_has_no_rounds")
	case d.options.boards() > 0 && (round <= d.round() || kind != pairing.Rest && kind != ""):
		return d.Refuse("bye_in_team_match")
	case d.state == finished && round > d.round():
		return d.Refuse("no_such_round", d.nameArg(), text.Int("round", d.round()))
	case lengthIsKnown && round > d.totalRounds():
		return d.Refuse("no_such_round", d.nameArg(), text.Int("round", d.totalRounds()))
	}
	worth := text.Halves(d.byeOf(n.seed, kind).Points[0])
	d.logged = modlog.Entry{Kind: "event_bye", About: n.person, Round: round, Amount: worth}
	switch {
	case kind == "" && !d.dropAdvance(round, givenBye, n.id):
		return d.Refuse("no_bye_to_cancel", d.playerArg(n), text.Int("round", round))
	case kind == "":
		d.logged.Kind = "event_bye_cancel"
		d.say("director.bye_cancelled", d.playerArg(n))
	case round <= d.round():
		return d.giveByeInPairedRound(n, round, kind)
	case n.presence != present:
		return d.refuseAway(n)
	default:
		d.dropAdvance(round, givenBye, n.id)
		d.saveAdvance(round, advanceRuling{kind: givenBye, players: [2]int64{n.id}, bye: kind})
		d.say("director.bye_to_come", d.playerArg(n), text.Word("points", worth))
		if d.options.format() == pairing.RoundRobin {
			d.say("director.bye_forfeits")
		} else if d.options.boards() > 0 {
			d.say("team.director_bye")
		}
	}
	return nil
}

func (t *tournament) refuseAway(n *entrant) error {
	return t.Refuse("player_is_out", t.playerArg(n), t.nameArg())
}

// giveByeInPairedRound fills a round that a player missed, changes what their bye is worth, or takes them out of a Swiss
// pairing that has not begun.
func (d *direction) giveByeInPairedRound(n *entrant, round int, kind pairing.Kind) error {
	old, bye := d.matchIn(round, n), &match{Match: d.byeOf(n.seed, kind), round: round, walkover: byRuling}
	switch {
	case old == nil:
	case old.Second == 0 && old.Kind == kind:
		return d.Refuse("event_unchanged", text.Part("status", d.scoreLine(old, d.seeded)))
	case old.Second != 0 && (d.options.format() != pairing.Swiss || !d.isYetToBegin(old)):
		return d.Refuse("bye_has_pairing", d.playerArg(n), text.Int("round", round), d.numberArg())
	}
	defer d.watchPoints(n)()
	if old != nil {
		if err := d.takeOut(old); err != nil {
			return err
		}
	}
	d.saveMatch(bye)
	d.show("director.now", bye)
	if old == nil || old.Second == 0 {
		return nil
	}
	return d.findOpponent(round, d.sides(old)[1-old.sideOf(n.seed)])
}

// findOpponent has someone who has lost theirs meet the round's odd player, or else gives them the bye.
func (d *direction) findOpponent(round int, n *entrant) error {
	odd := list.Find(d.matchesWhere(`round = ? AND second = 0 AND kind = 'bye' AND walkover = 0`, round), func(m *match) bool {
		return d.seeded(m.First).presence == present && d.roundOfMeeting(m.First, n.seed) == 0
	})
	if odd == nil {
		d.addPairings(round, &match{Match: d.byeOf(n.seed, pairing.Bye)})
		return nil
	}
	return d.fillBye(odd, n)
}

// fillBye gives an opponent to the player who had a bye or a rest.
func (d *direction) fillBye(bye *match, n *entrant) error {
	err := d.takeOut(bye)
	d.addPairings(bye.round, &match{Match: pairing.Match{First: bye.First, Second: n.seed, Kind: pairing.Played}})
	return err
}
