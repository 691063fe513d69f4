package engine

import (
	"math"
	"time"

	"xobot/game/engine/internal/search"
	"xobot/game/engine/internal/skill"
)

const (
	// nodeTime is what a node is taken to cost where nodes stand in for time.
	nodeTime = time.Microsecond
	// clockReserve is never thought away, and a turn takes at most one part in clockParts of the rest.
	clockReserve = 250 * time.Millisecond
	clockParts   = 15
	// A turn with an opening decision scores many positions where a move scores one, so a low power is
	// multiplied for it, up to a time that nobody notices.
	openingFactor = 8
	openingTime   = 64 * time.Millisecond
)

// budget is the moment at which some thinking has to end: a time, a reading of the thinker's node count,
// or whichever comes first.
type budget struct {
	deadline time.Time
	nodes    int
}

func thinkingTime(job Job) time.Duration {
	power := max(job.Power, skill.Floor)
	if job.Clock == 0 {
		return power
	}
	return min(power, max(job.Clock-clockReserve, 0)/clockParts)
}

// withOpeningPower gives the job with the power for a turn with an opening decision.
func withOpeningPower(job Job) Job {
	job.Power = max(job.Power, openingFactor*min(max(job.Power, skill.Floor), openingTime/openingFactor))
	return job
}

// budgetFor counts nodes below full skill as well, so that a weak Xobot is no stronger on a fast machine.
func (t *thinker) budgetFor(job Job) budget {
	allowed, b := thinkingTime(job), budget{nodes: math.MaxInt}
	if job.Repeatable || t.skill < 1 {
		b.nodes = t.nodes + int(min(int64(allowed/nodeTime), int64(math.MaxInt-t.nodes)))
	}
	if !job.Repeatable {
		b.deadline = time.Now().Add(allowed)
	}
	return b
}

// within cuts a budget short where another, for the same job, ends first.
func (b budget) within(other budget) budget {
	b.nodes = min(b.nodes, other.nodes)
	if other.deadline.Before(b.deadline) {
		b.deadline = other.deadline
	}
	return b
}

// share gives one of some equal parts of what is left of a budget.
func (t *thinker) share(b budget, parts int) budget {
	b.nodes = t.nodes + (b.nodes-t.nodes)/parts
	if !b.deadline.IsZero() {
		b.deadline = time.Now().Add(time.Until(b.deadline) / time.Duration(parts))
	}
	return b
}

// limits gives a search all that is left of a budget.
func (t *thinker) limits(b budget) search.Limits {
	return search.Limits{
		Deadline: b.deadline, Nodes: b.nodes - t.nodes, Depth: t.skill.Depth(), Fours: t.skill.Fours(),
		Remember: t.keepsTable, Threads: t.threads, Pause: t.pause,
	}
}

// search runs on the thinker's position, with its model. An opening's scores do without that, since what counts as even is set
// for the linear one.
func (t *thinker) search(candidates []search.Candidate, b budget) search.Result {
	limits := t.limits(b)
	limits.Model = t.model
	result := t.searcher.Search(t.ctx, t.position, candidates, limits)
	t.nodes += result.Nodes
	return result
}
