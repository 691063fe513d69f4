package loop

import (
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/schedule"
)

// Serve makes a platform known to the loop, before Run.
func (l *Loop) Serve(platform chat.Platform) {
	l.platforms[platform.Network()] = &sender{Platform: platform, loop: l}
	// Simulated time does not pass while a probe is under way, so it does without them.
	if prober, ok := platform.(chat.Prober); ok && !l.IsSimulated() {
		l.ProbeWith(platform.Network(), prober)
	}
}

// ProbeWith says how WasAlive tests a network.
func (l *Loop) ProbeWith(network chat.Network, prober chat.Prober) {
	l.probes[network] = &probe{Prober: prober}
}

// Online records that a platform is connected, and gives back the time for which it was not.
func (l *Loop) Online(e env.Env, network chat.Network) {
	if online, aliveAt := schedule.Status(e.Tx, network); !online {
		schedule.SetOnline(e.Tx, network, e.Now)
		schedule.Resumed.Fire(e, schedule.Downtime{Network: network, Since: aliveAt})
		e.Tx.AfterCommit(l.Deliverer.Rescan)
	}
}

// resumeOnline gives back the time since the loop itself last served, if it ever has.
func (l *Loop) resumeOnline(e env.Env, since time.Time) {
	for network := range l.platforms {
		if online, _ := schedule.Status(e.Tx, network); online && !since.IsZero() {
			schedule.Resumed.Fire(e, schedule.Downtime{Network: network, Since: since})
		}
	}
}

// probe tests the connection to a platform, which can be dead before its adapter knows.
type probe struct {
	chat.Prober
	underWay bool
	// aliveAt is when the last probe that succeeded began.
	aliveAt time.Time
}

const probeTimeout = 30 * time.Second

// WasAlive reports whether a platform is known to have been connected at a time or later. If not, a probe is started:
// the platform will soon be known to be alive, or else go offline. The probe's result is a task, and so comes after
// whatever the platform reported before it.
func (l *Loop) WasAlive(e env.Env, network chat.Network, at time.Time) bool {
	p := l.probes[network]
	if p == nil || !p.aliveAt.Before(at) {
		return true
	}
	var err error
	ask := func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, probeTimeout)
		defer cancel()
		err = p.Probe(ctx)
	}
	record := func(env.Env) error {
		if err == nil {
			p.aliveAt = e.Now
		}
		return nil
	}
	e.Tx.AfterCommit(func() {
		if !p.underWay {
			p.underWay = true
			l.Go("", ask, Task{Work: record, Done: func(error) { p.underWay = false }})
		}
	})
	return false
}
