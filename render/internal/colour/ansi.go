package colour

import "math"

// ANSI is one of the 256 colours. Those from 16 up are the same in dark and light themes.
type ANSI uint8

// The 256 colours are a cube of six levels a channel, and then a run of greys.
const firstOfCube, firstGrey ANSI = 16, 232

// RGB gives how a terminal shows the colour, which must be 16 or above.
func (a ANSI) RGB() RGB {
	if a >= firstGrey {
		return Hex(0x010101 * (8 + 10*uint64(a-firstGrey)))
	}
	levels, at := [...]uint64{0, 95, 135, 175, 215, 255}, a-firstOfCube
	return Hex(levels[at/36]<<16 | levels[at/6%6]<<8 | levels[at%6])
}

// NearestANSI gives the closest of the colours that do not depend on the terminal's theme.
func NearestANSI(want RGB) ANSI {
	best, least := firstOfCube, math.Inf(1)
	for a := firstOfCube; a != 0; a++ {
		var distance float64
		for i, channel := range a.RGB() {
			distance += (channel - want[i]) * (channel - want[i])
		}
		if distance < least {
			best, least = a, distance
		}
	}
	return best
}
