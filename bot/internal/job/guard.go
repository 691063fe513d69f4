package job

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/room"
	"xobot/bot/internal/think"
)

// toolsFor gives the engines only to work whose question has been put to fair play.
func (spec Spec) toolsFor(tools *think.Tools) *think.Tools {
	if tools == nil || spec.Asks.Game != nil {
		return tools
	}
	return &think.Tools{Pause: tools.Pause}
}

// guarded puts a job's question to fair play, now and again before then, since a rated game may come to the position
// meanwhile. A call is refused. Work for a Scope is left out, so then is nil if it is not to start.
func guarded[S command.Scope | *command.Call](from S, q fairplay.Question, then func(S) error) (func(S) error, error) {
	if q.Game == nil {
		return then, nil
	}
	check := func(from S) (allowed bool, refusal error) {
		if c, isCall := any(from).(*command.Call); isCall {
			refusal = fairplay.Check(c.Env, c.Speaker, q)
			return refusal == nil, refusal
		}
		return fairplay.Check(any(from).(command.Scope).Env, room.Speaker{Room: room.Lobby}, q) == nil, nil
	}
	if allowed, refusal := check(from); !allowed {
		return nil, refusal
	}
	return func(later S) error {
		if allowed, refusal := check(later); !allowed {
			return refusal
		}
		return then(later)
	}, nil
}
