package chat

import "context"

// Examiner is a Platform that can check how it has been set up.
type Examiner interface {
	// Examine asks the platform about the bot. It changes nothing and takes no events, so it is safe
	// while another process serves with the same token, and it needs no Run.
	Examine(ctx context.Context) []Finding
}

// Finding is one result of Examine.
type Finding struct {
	Level Level
	// Text is one line of English for the operator. Unless all is well, it says what to do.
	Text string
}

// Level is how much a Finding matters.
type Level uint8

// The levels, from best to worst.
const (
	// OK needs nothing done.
	OK Level = iota
	// Warning is something that the bot works around.
	Warning
	// Problem keeps people from playing.
	Problem
)
