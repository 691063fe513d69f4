package feature

import (
	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// The hooks by which a purge, or its reversal, reaches the tournaments.
const (
	// PurgeBegun is fired when a new purge has been confirmed.
	PurgeBegun env.Hook[ladder.Purge] = "purge begun"
	// Purging is fired again and again, until no listener takes a step.
	Purging env.Hook[*PurgeStep] = "purging"
	// PurgeReversed is fired when a reversal is complete, before the purge is erased.
	PurgeReversed env.Hook[ladder.Purge] = "purge reversed"
	// ReportingPurge is fired on a snapshot, so its listeners only read.
	ReportingPurge env.Hook[*PurgeReport] = "reporting purge"
)

// PurgeStep has Taken set by a listener that has done a little of its part. One that has started a job sets Waits instead, and
// calls Resume after that.
type PurgeStep struct {
	ladder.Purge
	Taken, Waits bool
	Resume       func(env.Env)
}

// PurgeReport gets the tournaments that a purge changes. With Forecast it has not done so yet: it is a new one if it has no ID,
// and otherwise about to be reversed.
type PurgeReport struct {
	ladder.Purge
	Forecast bool
	// Tournaments has a line for each, the latest first.
	Tournaments []func(*text.Printer) chat.Text
	// HalfPoints is what each would bring its players in the monthly ranking. Only a Forecast gets it.
	HalfPoints map[int64]map[room.PersonID]int
}
