package telegram

import (
	"context"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

var _ chat.Prober = (*platform)(nil)

// Probe waits for a poll that leaves nothing behind. As a rule that is the one under way, which ends within longPoll unless
// the link is dead.
func (p *platform) Probe(ctx context.Context) error { return wait.For(ctx, p.startProbe()) }

func (p *platform) startProbe() <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.polled == nil {
		p.polled = make(chan struct{})
	}
	return p.polled
}

// takeProbes is for the moment when a poll returns. What it brought says nothing about a probe that begins later.
func (p *poller) takeProbes() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.polled != nil {
		p.probes, p.polled = append(p.probes, p.polled), nil
	}
}

// answerProbes is for when Telegram had no more updates, and those that it gave are stored. The commands that a lookup
// holds are not waited for: they are moderators', never moves, and any member could delay every group's flags with one.
func (p *poller) answerProbes() {
	for _, passed := range p.probes {
		close(passed)
	}
	p.probes = nil
}
