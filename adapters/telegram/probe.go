package telegram

import (
	"context"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

var _ chat.Prober = (*platform)(nil)

// Probe waits for the poll that is under way, which ends within longPoll unless the link is dead.
func (p *platform) Probe(ctx context.Context) error {
	p.mu.Lock()
	if p.polled == nil {
		p.polled = make(chan struct{})
	}
	polled := p.polled
	p.mu.Unlock()
	return wait.For(ctx, polled)
}

func (p *platform) answerProbes() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.polled != nil {
		close(p.polled)
		p.polled = nil
	}
}
