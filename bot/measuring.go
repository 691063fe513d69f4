package bot

import (
	"cmp"
	"context"
	"errors"

	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/think"
	"xobot/game/engine"
)

// noteReply reads an event's outcome from the code of its reply.
func (h *handling) noteReply(code string) {
	switch code {
	case "":
	case "internal_error":
		h.result = metrics.Failed
	default:
		h.result = metrics.Refused
	}
}

// count takes the error with which an event ends.
func (h *handling) count(err error) {
	switch {
	case errors.Is(err, errCannotSave) || errors.Is(err, errOverloaded) || errors.Is(err, errStopped):
		h.result = metrics.Unsaved
	case err != nil:
		h.result = metrics.Failed
	}
	h.bot.metrics.Event(h.platform.Network(), cmp.Or(h.result, metrics.OK))
}

// timedThinker records how long each turn waited before it was thought about.
type timedThinker struct {
	think.Thinker
	metrics *metrics.Set
}

func (t timedThinker) Think(ctx context.Context, job engine.Job) (think.Thought, error) {
	thought, err := t.Thinker.Think(ctx, job)
	if err == nil {
		t.metrics.ThinkingWait(thought.Waited)
	}
	return thought, err
}
