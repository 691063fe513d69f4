package eval

import (
	"bytes"
	"embed"
	"encoding/binary"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// Role is whether a colour is to move.
type Role uint8

// The roles.
const (
	Moving Role = iota
	Waiting
)

// Feature is something that a weight is for: its index in SideWeights.
type Feature int

// The weights come in two linear models. Those of ValueOf and ThreatSetOf add up to a position's log-odds of winning,
// times ValueScale. The others add up to a move's log-odds of being best, times PolicyScale.
const (
	// ScoreScale is the score of a position whose log-odds are 1: about a 73% chance.
	ScoreScale = 200
	// ValueScale is finer, since the rounding of a hundred points of one kind adds up.
	ValueScale  = 16 * ScoreScale
	PolicyScale = 64

	// ThreatSets is the number of sets of threats that both sides can have ready.
	ThreatSets = 1 << 9
	// Distances is the number of ways, mirrors aside, in which a point can lie up to six from another.
	Distances = 7 * 7
)

// The blocks of SideWeights.
const (
	valueBlock      Feature = 0
	threatSetBlock          = valueBlock + 2*Feature(pattern.Kinds)
	policyBlock             = threatSetBlock + ThreatSets
	moveThreatBlock         = policyBlock + 2*Feature(pattern.Kinds)
	distanceBlock           = moveThreatBlock + 2*Feature(pattern.Threats)
	// Features is the number of weights that a colour has.
	Features = distanceBlock + 2*Distances
)

// ValueOf is the feature of an empty point, for the colour that would make those shapes there.
func ValueOf(kind pattern.Kind, role Role) Feature {
	return valueBlock + Feature(2*kind) + Feature(role)
}

// ThreatSetOf is the feature of the threats that are ready, for the colour to move.
func ThreatSetOf(threats int) Feature { return threatSetBlock + Feature(threats) }

// PolicyOf is the feature of a move onto a point, for the colour that would make those shapes there.
func PolicyOf(kind pattern.Kind, role Role) Feature {
	return policyBlock + Feature(2*kind) + Feature(role)
}

// MoveThreatOf is the feature of a move that makes a threat, with or without an open three to be answered.
func MoveThreatOf(threat pattern.Threat, threatened bool) Feature {
	if threatened {
		return moveThreatBlock + Feature(pattern.Threats+threat)
	}
	return moveThreatBlock + Feature(threat)
}

// DistanceOf is the feature of how far a move is from the last stone (age 0), or from the one before.
func DistanceOf(age, distance int) Feature { return distanceBlock + Feature(age*Distances+distance) }

// SideWeights are one colour's.
type SideWeights [Features]int16

// Weights are Black's and White's. They differ only where ColoursDiffer.
type Weights [2]SideWeights

//go:embed weights/*.bin
var fitted embed.FS

// Fitted gives the weights that "xobot-lab tune" found for a rule.
func Fitted(rule game.Rule) *Weights {
	weights := new(Weights)
	content, err := fitted.ReadFile("weights/" + string(rule) + ".bin")
	if err == nil {
		err = weights.UnmarshalBinary(content)
	}
	if err != nil {
		panic("the embedded weights are broken: " + err.Error())
	}
	return weights
}

// UnmarshalBinary reads the weights as little-endian numbers.
func (w *Weights) UnmarshalBinary(content []byte) error {
	reader := bytes.NewReader(content)
	if err := binary.Read(reader, binary.LittleEndian, w[0][:]); err != nil {
		return err
	}
	return binary.Read(reader, binary.LittleEndian, w[1][:])
}

// MarshalBinary gives what UnmarshalBinary reads.
func (w *Weights) MarshalBinary() ([]byte, error) { return binary.Append(nil, binary.LittleEndian, w) }
