package loop

import (
	"fmt"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
)

// outage lasts from a failed commit until the next that succeeds. Nothing happens in any game meanwhile:
// tasks fail with ErrCannotSave, no deadline fires, and the time is given back at the end.
type outage struct{ since, loggedAt time.Time }

// OutageEnded is fired in the transaction that ends an outage, before any task.
const OutageEnded env.Hook[struct{}] = "outage ended"

const logOutageEvery = time.Minute

// transact runs the loop's transaction for a batch, and begins and ends outages.
func (l *Loop) transact(batch []Task, work func(*store.Tx) error) (err error) {
	began := time.Now()
	if l.outage == nil {
		err = l.DB.Transact(work)
	} else if err = l.DB.Transact(claimSpace); err == nil {
		err = l.DB.Transact(func(tx *store.Tx) error {
			l.endOutage(l.Env(tx, l.Now()), batch)
			return work(tx)
		})
	}
	l.metrics.Commit(time.Since(began), err)
	if err == nil {
		return nil
	}
	if l.outage == nil {
		// The time is given back once, and not as a stall too.
		l.outage, l.lastCommit = &outage{since: l.lastCommit}, time.Time{}
	}
	if began.Sub(l.outage.loggedAt) >= logOutageEvery {
		l.outage.loggedAt = began
		l.log.Error("cannot write the database, so moves are refused and clocks stand still: check the room on its disk", "error", err)
	}
	return fmt.Errorf("%w: %w", ErrCannotSave, err)
}

func (l *Loop) endOutage(e env.Env, batch []Task) {
	l.resumeOnline(e, l.outage.since)
	// What has waited the outage out, such as a move of Xobot's, happens at its end.
	for i := range batch {
		batch[i].at = e.Now
	}
	OutageEnded.Fire(e, struct{}{})
	e.Tx.AfterCommit(func() {
		l.outage = nil
		l.log.Info("the database takes writes again")
	})
}
