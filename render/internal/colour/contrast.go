// Package colour has the colour arithmetic of the pictures: contrast that also holds for colour-blind readers, palettes
// of tones, and the 256 colours of a terminal.
package colour

import "math"

// RGB is an sRGB colour, each channel from 0 to 1.
type RGB [3]float64

// Hex reads a colour such as 0xe9be74.
func Hex(rrggbb uint64) RGB {
	channel := func(shift int) float64 { return float64(uint8(rrggbb>>shift)) / math.MaxUint8 }
	return RGB{channel(16), channel(8), channel(0)}
}

// Black gives pure black.
func Black() RGB { return RGB{} }

// White gives pure white.
func White() RGB { return RGB{1, 1, 1} }

// Mix goes the given share of the way from c to other.
func (c RGB) Mix(other RGB, share float64) RGB {
	for i := range c {
		c[i] += (other[i] - c[i]) * share
	}
	return c
}

// Vision is a matrix that takes linear RGB to what someone sees of it.
type Vision [3]RGB

// Visions are normal vision, protanopia, deuteranopia and tritanopia, after Machado, Oliveira and Fernandes (2009).
func Visions() [4]Vision {
	return [...]Vision{
		{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
		{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
		{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
	}
}

// luminances says how bright c is with each of the Visions.
func (c RGB) luminances() (seen [4]float64) {
	for i, channel := range c {
		c[i] = channel / 12.92
		if channel > 0.04045 {
			c[i] = math.Pow((channel+0.055)/1.055, 2.4)
		}
	}
	for i, matrix := range Visions() {
		for channel, weight := range (RGB{0.2126, 0.7152, 0.0722}) {
			row := matrix[channel]
			seen[i] += weight * Clamp(row[0]*c[0]+row[1]*c[1]+row[2]*c[2])
		}
	}
	return seen
}

// Contrast is the WCAG contrast ratio for whoever sees the least of it. It is under 1 if the colours
// are the wrong way round.
func Contrast(lighter, darker RGB) float64 {
	const flare = 0.05
	least, below := math.Inf(1), darker.luminances()
	for i, above := range lighter.luminances() {
		least = min(least, (above+flare)/(below[i]+flare))
	}
	return least
}

// Direction is a way to move a colour so that it stands out.
type Direction bool

// The directions.
const (
	Darker  Direction = false
	Lighter Direction = true
)

// BestDirection is the direction in which there is more contrast to be had against a background.
func BestDirection(ground RGB) Direction {
	return Lighter.MaxContrast(ground) > Darker.MaxContrast(ground)
}

// End is the furthest that a colour can go in this direction: white or black.
func (d Direction) End() RGB {
	if d == Lighter {
		return White()
	}
	return Black()
}

func (d Direction) contrast(c, ground RGB) float64 {
	if d == Lighter {
		return Contrast(c, ground)
	}
	return Contrast(ground, c)
}

// MaxContrast is the most contrast that anything can have against a background, in this direction.
func (d Direction) MaxContrast(ground RGB) float64 { return d.contrast(d.End(), ground) }

// Push moves c just far enough to have the given contrast with every background, or else all the way.
func (d Direction) Push(c RGB, ratio float64, grounds ...RGB) RGB {
	for _, ground := range grounds {
		if d.contrast(c, ground) >= ratio {
			continue
		}
		short, enough := c, d.End()
		for range 8 {
			if middle := short.Mix(enough, 0.5); d.contrast(middle, ground) >= ratio {
				enough = middle
			} else {
				short = middle
			}
		}
		c = enough
	}
	return c
}

// Either picks, of two colours in hex, the one that lies in this direction.
func (d Direction) Either(dark, light uint64) RGB {
	if d == Lighter {
		return Hex(light)
	}
	return Hex(dark)
}

// Clamp holds a share within 0 and 1.
func Clamp(x float64) float64 { return min(max(x, 0), 1) }
