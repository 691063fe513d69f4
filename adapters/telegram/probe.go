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

// answerProbes is for when Telegram has no more updates. The probes pass once the commands held by now have been submitted.
func (p *poller) answerProbes(ctx context.Context) {
	p.mu.Lock()
	polled := p.polled
	p.polled = nil
	p.mu.Unlock()
	if polled == nil {
		return
	}
	var holding []<-chan struct{}
	for _, l := range p.lookups {
		if len(l.held) > 0 {
			holding = append(holding, l.done)
		}
	}
	p.tasks.Go(func() {
		for _, done := range holding {
			if wait.For(ctx, done) != nil {
				return
			}
		}
		close(polled)
	})
}
