package tournament

import (
	"context"
	"slices"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
)

// whole is a tournament with all its entrants and matches. Those can be thousands, so it is loaded on a snapshot, off the
// writer.
type whole struct {
	*tournament
	// entrants are in the order of their seeds, and matches in that of their rounds.
	entrants []*entrant
	matches  []*match
	// history is the tournament as package pairing sees it.
	history pairing.Event
	// purged are those whom a purge has disqualified.
	purged map[pairing.Seed]bool
}

func (t *tournament) loadWhole() whole {
	return t.wholeOf(t.firstEntrants(mostPlayers))
}

func (t *tournament) wholeOf(entrants []*entrant) whole {
	w := whole{tournament: t, entrants: entrants, matches: t.matchesWhere(`true ORDER BY round, id`)}
	w.purged = w.forfeitDisqualified()
	w.history = t.plan(len(w.entrants))
	w.history.Ratings = list.Map(w.entrants, func(n *entrant) int { return n.elo })
	w.history.Adjustments = list.Map(w.entrants, func(n *entrant) pairing.Halves { return n.adjustment })
	w.history.Rounds = make([][]pairing.Match, t.round())
	for _, m := range w.matches {
		w.history.Rounds[m.round-1] = append(w.history.Rounds[m.round-1], m.Match)
	}
	return w
}

func (w whole) seeded(seed pairing.Seed) *entrant { return w.entrants[seed-1] }

func (w whole) presentSeeds() []pairing.Seed {
	return list.Map(list.Filter(w.entrants, func(n *entrant) bool { return n.presence == present }),
		func(n *entrant) pairing.Seed { return n.seed })
}

// unranked is the Rank of a player who was removed or banned or, once the tournament is over, who never played.
const unranked = 0

// standings has the unranked last, and everyone else moved up into their places, but in a knockout only a finalist.
func (w whole) standings() []pairing.Standing {
	if !w.hasBegun() {
		return nil
	}
	var ranked, out []pairing.Standing
	var vacated []int
	// free is the best place that is left below those who have theirs. A double knockout can leave better ones empty.
	free, lastRank := 1, 0
	for _, s := range w.history.Standings(w.options.tieBreaks()) {
		if !w.seeded(s.Seed).isRanked() || w.state == finished && !w.hasPlayed(s) {
			vacated, s.Rank = append(vacated, s.Rank), unranked
			out = append(out, s)
			continue
		}
		above, _ := slices.BinarySearch(vacated, s.Rank)
		tied := s.Rank == lastRank
		switch lastRank = s.Rank; {
		case tied:
			s.Rank = ranked[len(ranked)-1].Rank
		case w.options.format() != pairing.Knockout || s.Rank <= 2:
			// To lose a knockout's semi-final is third at best.
			s.Rank = max(s.Rank-above, min(s.Rank, free))
		}
		ranked, free = append(ranked, s), max(free, s.Rank)+1
	}
	if w.state == finished && w.options.format().IsKnockout() && len(ranked) > 1 && ranked[1].Rank == 1 {
		// Nothing was played for first place, as when both finalists have left. They are second, as if both had forfeited.
		for i := range ranked {
			ranked[i].Rank = max(ranked[i].Rank, 2)
		}
	}
	return append(ranked, out...)
}

// readCost is about the most that the standings of a full Swiss take.
const readCost = 100 * time.Millisecond

// offWriter gives the handler that runs another on a snapshot. That one must keep to the rules of job.Read.
func offWriter(handle func(*command.Call, *tournament) error) func(*command.Call, *tournament) error {
	return func(c *command.Call, t *tournament) error {
		return job.Read(c, readCost, func(c *command.Call) error { return handle(c, load(c.Scope, t.id)) })
	}
}

// workOut has a step that needs the whole tournament prepared off the writer. prepare gives the step's second half, which is
// run only if the tournament is as it was, so two requests for one step take it once. A restart loses the job, so the caller
// sets the timer as well.
func (t *tournament) workOut(prepare func(whole) (take func(*tournament) error)) error {
	asked := t.Scope
	var take func(*tournament) error
	return job.Go(t.Scope, job.Spec{Reads: true, Key: "tournament " + t.number()}, func(_ context.Context, w job.Worker) {
		asked.Tx, asked.Listeners = w.Snapshot, nil
		take = prepare(load(asked, t.id).loadWhole())
	}, func(s command.Scope) error {
		now := load(s, t.id)
		// An arena is never still, and its pairings are checked one by one.
		pairsArena := now.options.format() == pairing.Arena && now.state == running && t.Now.Before(t.endAt)
		stillDue := now.state == t.state && !now.isPaused() && now.nextAt.UnixMilli() == t.nextAt.UnixMilli()
		if stillDue && (pairsArena || now.revision == t.revision) {
			if err := take(now); err != nil {
				return err
			}
		}
		return now.proceed()
	})
}
