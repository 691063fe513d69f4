// Package quota keeps each person and room within a fair share of the bot. What has been spent is kept in
// memory alone, so a restart forgives it. docs/limits.md states these budgets.
package quota

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
)

// Budget is what a person, and a whole room, may spend at once. It comes back evenly over Per.
type Budget struct {
	Name         string
	Person, Room int
	Per          time.Duration
}

// The budgets. Those for time are in milliseconds of one core.
var (
	// Events counts all that an account sends, ordinary talk too. It is three times Commands, so only a flood reaches it.
	Events = Budget{Name: "events", Person: 900, Per: 3 * time.Minute}
	// Commands counts typed commands, moves and taps alike.
	Commands = Budget{Name: "commands", Person: 300, Room: 18_000, Per: 3 * time.Minute}
	Uploads  = Budget{Name: "uploads", Person: 30, Room: 150, Per: 10 * time.Minute}
	// Posts counts the studies that are posted to a chat.
	Posts = Budget{Name: "posts", Person: 10, Room: 60, Per: 10 * time.Minute}
	// Guesses counts the challenges' codes that turn out to be wrong.
	Guesses = Budget{Name: "guesses", Person: 10, Per: time.Hour}
	// Study is for proofs, reviews, hints and puzzles.
	Study = Budget{Name: "study", Person: 120_000, Room: 360_000, Per: 10 * time.Minute}
	// Analysis is for the best lines of a position, in the chat and on the analysis board.
	Analysis = Budget{Name: "analysis", Person: 20 * 60_000, Room: 2 * 60 * 60_000, Per: time.Hour}
	// Thinking is for Xobot's turns.
	Thinking = Budget{Name: "thinking", Person: 45 * 60_000, Room: 6 * 60 * 60_000, Per: time.Hour}
	// Mining counts the finished games that are searched for a puzzle. Nobody asks for that, so its one payer is the bot.
	Mining = Budget{Name: "mining", Person: 3, Per: 90 * time.Second}
)

// Payer is who is charged.
type Payer struct {
	Person room.PersonID
	// Account stands in for someone whom the bot does not know yet.
	Account chat.UserID
	// Room is charged too, unless it is 0 or the public lobby, whose people are strangers to each other.
	Room room.ID
}

// Limiter records what has been spent. Its zero value is ready, and belongs to the event loop's goroutine.
type Limiter struct {
	buckets map[account]*bucket
	sweptAt time.Time
}

// account has a person or a room.
type account struct {
	budget string
	Payer
}

type bucket struct {
	*rate.Limiter
	// quietUntil is when its owner may be told again that it is empty.
	quietUntil time.Time
}

const (
	sweepEvery = time.Minute
	quietFor   = time.Minute
)

// Spend charges both a person and their room, and gives 0. If either cannot afford the cost, it charges
// neither and gives the time until both can.
func (l *Limiter) Spend(now time.Time, b Budget, payer Payer, cost int) (wait time.Duration) {
	if wait = l.Wait(now, b, payer, cost); wait == 0 {
		l.Owe(now, b, payer, cost)
	}
	return wait
}

// Wait gives what Spend would, in whole seconds, and charges nothing.
func (l *Limiter) Wait(now time.Time, b Budget, payer Payer, cost int) (wait time.Duration) {
	for _, bucket := range l.bucketsOf(now, b, payer) {
		short := float64(cost) - bucket.TokensAt(now)
		wait = max(wait, time.Duration(short/float64(bucket.Limit())*float64(time.Second)))
	}
	if wait > 0 {
		return wait.Truncate(time.Second) + time.Second
	}
	return 0
}

// Owe charges for what cannot be refused. A debt holds up the next Spend.
func (l *Limiter) Owe(now time.Time, b Budget, payer Payer, cost int) {
	for _, bucket := range l.bucketsOf(now, b, payer) {
		bucket.ReserveN(now, min(cost, bucket.Burst()))
	}
}

// MayTell reports whether a refusal is to be said aloud, which is once a minute at most for each empty budget.
func (l *Limiter) MayTell(now time.Time, b Budget, payer Payer) bool {
	for _, bucket := range l.bucketsOf(now, b, payer) {
		if bucket.TokensAt(now) < 1 {
			if now.Before(bucket.quietUntil) {
				return false
			}
			bucket.quietUntil = now.Add(quietFor)
		}
	}
	return true
}

func (l *Limiter) bucketsOf(now time.Time, b Budget, payer Payer) []*bucket {
	l.sweep(now)
	open := func(owner Payer, size int) *bucket {
		key := account{b.Name, owner}
		if l.buckets[key] == nil {
			l.buckets[key] = &bucket{Limiter: rate.NewLimiter(rate.Limit(float64(size)/b.Per.Seconds()), size)}
		}
		return l.buckets[key]
	}
	buckets := []*bucket{open(Payer{Person: payer.Person, Account: payer.Account}, b.Person)}
	if payer.Room != 0 && payer.Room != room.Lobby {
		buckets = append(buckets, open(Payer{Room: payer.Room}, b.Room))
	}
	return buckets
}

// sweep forgets the accounts that are whole again, so the limiter holds only those active lately.
func (l *Limiter) sweep(now time.Time) {
	if l.buckets == nil {
		l.buckets = map[account]*bucket{}
	}
	if now.Sub(l.sweptAt) >= sweepEvery {
		l.sweptAt = now
		maps.DeleteFunc(l.buckets, func(_ account, b *bucket) bool { return b.TokensAt(now) >= float64(b.Burst()) })
	}
}
