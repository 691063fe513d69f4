package colour

import "math"

// The roles that a colour can have on a board. A design uses only some of them.
const (
	Background = iota
	Line       // coordinates, labels and the board's edge
	Grid       // the lines within the board
	Stone      // stones are shades of it
	Rim        // the outline of a stone that would be hard to see against the background
	Alert      // fouls, forbidden points and, on wood, the last move
	Winning    // the winning line
	Zone       // the background within an opening's zone
	ZoneBorder // the zone's edge
	Cross
	Nought
	LastMove     // the paper under the last move
	LastMoveBand // the paper in the last move's column and row
	Roles        // how many there are
)

// Tone is a colour given as a share of each role's colour, over black. Boards are painted in tones, and the roles get
// real colours only when the palette is made, so one set of masks and blend tables serves every colour scheme.
type Tone [Roles]float32

// Grey gives a shade of the stones, from black at 0 to white at 1.
func Grey(lightness float32) Tone { return Tone{Stone: lightness} }

// Mix goes the given share of the way from t to other.
func (t Tone) Mix(other Tone, share float32) Tone {
	for i := range t {
		t[i] += (other[i] - t[i]) * share
	}
	return t
}

// distance counts a wrong brightness as well as a wrong role, since the eye minds that more.
func (t *Tone) distance(other *Tone) float32 {
	usual := Tone{
		Background: 1.5, Line: 0.3, Grid: 0.6, Stone: 2, Rim: 1, Alert: 0.8, Winning: 0.8,
		Zone: 1.5, ZoneBorder: 0.8, Cross: 0.5, Nought: 0.5, LastMove: 1.5, LastMoveBand: 1.5,
	}
	var squares, brightness float32
	for i := range t {
		gap := t[i] - other[i]
		squares += gap * gap
		brightness += gap * usual[i]
	}
	return squares + brightness*brightness
}

// Tones is what each index of a picture's palette stands for.
type Tones []Tone

// Ramp adds tones evenly from one to another, so that an edge where the two meet can be smooth.
func (all *Tones) Ramp(from, to Tone, steps int) {
	for step := range steps {
		*all = append(*all, from.Mix(to, float32(step)/float32(steps-1)))
	}
}

// Between is a ramp without its ends.
func (all *Tones) Between(from, to Tone, steps int) {
	gap := 1 / float32(steps+1)
	all.Ramp(from.Mix(to, gap), from.Mix(to, 1-gap), steps)
}

// Nearest gives the palette index whose tone looks most like want.
func (all Tones) Nearest(want Tone) uint8 {
	best, least := 0, float32(math.MaxFloat32)
	for i := range all {
		if d := all[i].distance(&want); d < least {
			best, least = i, d
		}
	}
	return uint8(best)
}
