// Package gametype is the one list of the kinds of game that people can ask for by name.
package gametype

import (
	"cmp"
	"slices"
	"time"

	"xobot/bot/internal/list"
	"xobot/game"
)

// Type is a name for a win rule with its usual opening. The names are typed and stored, so they never change. What
// people read is the catalogue's "game.NAME".
type Type string

// The types that are a default somewhere.
const (
	Classic Type = "classic"
	Swap2   Type = "swap2"
)

type row struct {
	name     Type
	settings game.Settings
	// common is set for the types that a button steps through.
	common bool
	// openings are those that a button steps through, if the type is played with several.
	openings []game.Opening
}

// rows has each rule's plainest type ahead of its others.
var rows = []row{
	{name: Classic, settings: game.Settings{Rule: game.Classic, Opening: game.NoOpening}, common: true},
	{name: Swap2, settings: game.Settings{Rule: game.Classic, Opening: game.Swap2}, common: true},
	{
		name: "renju", settings: game.Settings{Rule: game.Renju, Opening: game.Swap2}, common: true,
		openings: []game.Opening{game.Swap2, game.Soosyrv8, game.Taraguchi10, game.Yamaguchi, game.RIF},
	},
	{name: "freestyle", settings: game.Settings{Rule: game.Freestyle, Opening: game.NoOpening}, common: true},
	{name: "igc-free", settings: game.Settings{Rule: game.Freestyle, Opening: game.IGCFree}},
	{name: "igc-classic", settings: game.Settings{Rule: game.Renju, Opening: game.IGCClassic, RefuseFouls: true}},
	{name: "igc-classicopen", settings: game.Settings{Rule: game.Renju, Opening: game.RIF, RefuseFouls: true}},
}

// DefaultClock is that of a room which has chosen none.
var DefaultClock = game.Clock{Total: 10 * time.Minute, Increment: 10 * time.Second}

func where(keep func(row) bool) []Type {
	return list.Map(list.Filter(rows, keep), func(r row) Type { return r.name })
}

// All lists the types.
func All() []Type { return where(func(row) bool { return true }) }

// Common lists the types that a button steps through.
func Common() []Type { return where(func(r row) bool { return r.common }) }

// Of gives a win rule's plainest type. Every rule has one.
func Of(rule game.Rule) Type { return where(func(r row) bool { return r.settings.Rule == rule })[0] }

func (t Type) row() row {
	return rows[max(0, slices.IndexFunc(rows, func(r row) bool { return r.name == t }))]
}

// Settings gives the type's rule and usual opening, without a clock. An unknown type has those of Classic.
func (t Type) Settings() game.Settings { return t.row().settings }

// Openings lists the openings that are offered with the type, if it is played with several.
func (t Type) Openings() []game.Opening { return t.row().openings }

// FreeOpenings lists the openings that can be asked for by name, which leaves out those that are types of their own.
func FreeOpenings() []game.Opening {
	return slices.DeleteFunc(game.Openings(), func(o game.Opening) bool { return o == game.IGCFree || o == game.IGCClassic })
}

// With gives the type's settings with a clock and, unless it is "", another opening.
func (t Type) With(opening game.Opening, clock game.Clock) game.Settings {
	settings := t.Settings()
	settings.Opening, settings.Clock = cmp.Or(opening, settings.Opening), clock
	return settings
}
