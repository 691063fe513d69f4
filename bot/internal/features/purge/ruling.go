package purge

import (
	"context"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/when"
)

// terms are a purge as it was previewed. Until is zero if it reaches to its confirmation.
type terms struct {
	Since, Until time.Time
	AllGames     bool
	// Earlier are the person's purges at the preview, so that two moderators who have the same idea make one purge.
	Earlier []ladder.PurgeID
}

var (
	purging   = ruling.Kind[terms]{Name: "purge", Make: makePurge}
	reversing = ruling.Kind[ladder.PurgeID]{Name: "unpurge", Make: makeReversal}
)

// previewCost is what a preview takes from the speaker's budget, and previewTimeout the longest that it may take.
const previewCost, previewTimeout = 200 * time.Millisecond, time.Minute

func (t terms) purgeOf(c *command.Call, person room.PersonID) ladder.Purge {
	return ladder.Purge{
		Room: c.Room, Person: person, Chat: c.Chat.ID, Since: t.Since, Until: endOfPeriod(t.Until, c.Now), AllGames: t.AllGames,
	}
}

func idsOf(purges []ladder.Purge) []ladder.PurgeID {
	return list.Map(purges, func(p ladder.Purge) ladder.PurgeID { return p.ID })
}

// settledPurges gives a person's purges, or refuses while one is being carried out or reversed.
func settledPurges(c *command.Call, person room.PersonID) ([]ladder.Purge, error) {
	purges := ladder.PurgesOf(c.Tx, c.Room, person)
	if slices.ContainsFunc(purges, func(p ladder.Purge) bool { return p.Stage != ladder.InForce }) {
		return nil, c.Refuse("purge_under_way", c.NameArg("name", c.Room, person))
	}
	return purges, nil
}

// forecast has then answer the call with what a purge or its reversal would change. The job also looks through a purge's
// reason, which may be long.
func forecast(c *command.Call, p ladder.Purge, reason string, then func(*command.Call, report) error) error {
	var r report
	asked := c.Scope
	return job.Go(c, job.Spec{Reads: true, Cost: previewCost, Timeout: previewTimeout}, func(_ context.Context, w job.Worker) {
		asked.Tx = w.Snapshot
		r = newReport(asked, p, true)
		r.dateInReason = when.MentionsTime(reason)
	}, func(c *command.Call) error {
		if !r.isEmpty() && room.LoadMember(c.Tx, p.Room, p.Person).Person == 0 {
			return c.Refuse("player_gone")
		}
		return then(c, r)
	})
}

func proposePurge(c *command.Call) error {
	person, err := c.Anyone("person")
	if err != nil {
		return err
	}
	earlier, err := settledPurges(c, person)
	if err != nil {
		return err
	}
	t := terms{AllGames: c.Arg("games") == allGames, Earlier: idsOf(earlier)}
	var reason string
	if t.Since, t.Until, reason, err = readPeriod(c); err != nil {
		return err
	}
	p, name := t.purgeOf(c, person), c.NameArg("name", c.Room, person)
	return forecast(c, p, reason, func(c *command.Call, r report) error {
		if r.isEmpty() {
			return c.Refuse("nothing_to_purge", name, text.Part("period", describePeriod(c.Scope, p)))
		}
		what := text.ID("purge.will")
		if p.AllGames {
			what = "purge.will_all"
		}
		notes := []chat.Text{c.Text("purge.reversible")}
		if len(earlier) > 0 {
			notes = append(notes, c.Text("purge.not_first", name))
		}
		if !room.IsBanned(c.Tx, c.Now, c.Room, person) {
			notes = append(notes, c.Text("purge.not_banned", name))
		}
		return purging.ProposeUntried(c, ruling.Proposal[terms]{About: person, Reason: reason, Terms: t},
			text.Paragraphs(r.warnOfDate(c), text.Lines(c.Text(what, name), describePeriod(c.Scope, p)), r.words(c.Scope),
				c.Sentences(notes...)))
	})
}

func makePurge(c *command.Call, asked ruling.Proposal[terms]) (ruling.Made, error) {
	earlier, err := settledPurges(c, asked.About)
	switch {
	case err != nil:
		return ruling.Made{}, err
	case !asked.About.IsReal():
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	case !slices.Equal(idsOf(earlier), asked.Terms.Earlier):
		return ruling.Made{}, c.Refuse("purge_outdated", c.NameArg("name", c.Room, asked.About))
	}
	p := asked.Terms.purgeOf(c, asked.About)
	p.Begin(c.Env)
	feature.PurgeBegun.Fire(c.Env, p)
	return start(c, p, "purge"), nil
}

// proposeReversal is about the purge of a number, or else the person's latest.
func proposeReversal(c *command.Call) error {
	person, err := c.Anyone("person")
	if err != nil {
		return err
	}
	purges, err := settledPurges(c, person)
	name := c.NameArg("name", c.Room, person)
	switch {
	case err != nil:
		return err
	case len(purges) == 0:
		return c.Refuse("not_purged", name)
	}
	chosen := len(purges) - 1
	if c.Arg("number") != "" {
		chosen = slices.Index(idsOf(purges), command.NumberArg[ladder.PurgeID](c, "number"))
	}
	if chosen < 0 {
		return command.RefuseWith("no_such_purge", text.Lines(c.Text("refusal.no_such_purge", name), listPurges(c.Scope, purges)))
	}
	p, others := purges[chosen], slices.Delete(slices.Clone(purges), chosen, chosen+1)
	return forecast(c, p, "", func(c *command.Call, r report) error {
		var staying chat.Text
		if len(others) > 0 {
			staying = text.Lines(c.Text("purge.others_stay"), listPurges(c.Scope, others))
		}
		return reversing.ProposeUntried(c, ruling.Proposal[ladder.PurgeID]{About: person, Reason: c.Arg("reason"), Terms: p.ID},
			text.Paragraphs(text.Lines(c.Text("purge.will_reverse", name), describePeriod(c.Scope, p)), r.words(c.Scope), staying))
	})
}

func listPurges(s command.Scope, purges []ladder.Purge) chat.Text {
	return text.LinesUpTo(partLength*2/3, list.Map(purges, func(p ladder.Purge) chat.Text {
		return s.Text("purge.numbered", text.Int("purge", p.ID), text.Part("period", describePeriod(s, p)))
	})...)
}

func makeReversal(c *command.Call, asked ruling.Proposal[ladder.PurgeID]) (ruling.Made, error) {
	p := ladder.LoadPurge(c.Tx, asked.Terms)
	if p.Room != c.Room || p.Stage != ladder.InForce {
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	}
	p.Reverse(c.Tx, c.Chat.ID)
	return start(c, p, "unpurge"), nil
}

// start sets the steps going, and gives the announcement.
func start(c *command.Call, p ladder.Purge, logKind string) ruling.Made {
	nextStep.Set(c.Tx, p.ID, c.Now)
	return ruling.Made{
		Entry: modlog.Entry{Kind: logKind, About: p.Person}, Chats: audience(c.Scope, p),
		Effects: func(s command.Scope) chat.Text { return text.Lines(describePeriod(s, p), s.Text("purge.working")) },
	}
}
