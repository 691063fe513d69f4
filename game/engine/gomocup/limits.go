package gomocup

import (
	"math"
	"time"

	"xobot/game/engine"
	"xobot/game/engine/internal/skill"
)

const (
	// defaultTurn is the limit for a move until the manager names one.
	defaultTurn = 5 * time.Second
	// unlimited is what managers send as time_left when the match has no limit.
	unlimited = math.MaxInt32 * time.Millisecond
	// A move takes at most one part in matchParts of what is left of the match.
	matchParts = 15
	// The margin for pipes and the scheduler is minMargin and one part in marginParts, up to maxMargin.
	minMargin   = time.Millisecond
	marginParts = 25
	maxMargin   = 100 * time.Millisecond
	// minTime is what "move at once" gets.
	minTime = time.Millisecond / 2
	// afterStop is what a search gets that was stopped with nothing to show.
	afterStop = 20 * time.Millisecond
	// nodeTime is what a node is taken to cost, for a limit that is given in nodes.
	nodeTime = time.Microsecond
)

// The engine gives a turn one part in clockParts of its game clock beyond clockReserve, and may take up to
// openingTime over an opening whatever its power.
const (
	clockReserve = 250 * time.Millisecond
	clockParts   = 15
	openingTime  = 64 * time.Millisecond
)

// limits are the manager's limits on time.
type limits struct {
	turn time.Duration
	// match is 0 if there is no limit.
	match time.Duration
	// left is counted down here too, because not every manager sends it.
	left time.Duration
	// isLeftFresh is set if the manager has sent left since the last search.
	isLeftFresh bool
}

func (l *limits) spend(took time.Duration) { l.left, l.isLeftFresh = l.left-took, false }

func defaultLimits() limits { return limits{turn: defaultTurn, match: unlimited, left: unlimited} }

func milliseconds(n int64) time.Duration {
	return time.Duration(max(0, min(n, math.MaxInt32))) * time.Millisecond
}

// thinkingTime is how long the next answer may be thought about.
func (l limits) thinkingTime() time.Duration {
	allowed := l.turn
	if l.match > 0 {
		allowed = min(allowed, l.left/matchParts)
	}
	return max(minTime, allowed-min(minMargin+allowed/marginParts, maxMargin))
}

// job asks for a turn within the limits. A power of 0 asks for full strength. A short time is put as a game
// clock that is running low, because as a power it would buy deliberately weak play.
func (l limits) job(power time.Duration) engine.Job {
	allowed := l.thinkingTime()
	job := engine.Job{Power: max(allowed, skill.AlwaysNetwork)}
	if power > 0 {
		job.Power = min(job.Power, power)
	}
	if allowed < openingTime {
		job.Clock = clockReserve + clockParts*allowed
	}
	return job
}
