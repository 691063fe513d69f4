package calibrate

import (
	"fmt"
	"strings"
)

// tenths has the sums of the samples in each tenth of the scale.
type tenths [10]struct {
	positions, proved int
	chance, result    float64
}

func tenthsOf(samples []sample) *tenths {
	t := new(tenths)
	for _, s := range samples {
		tenth := &t[min(int(s.chance*10), 9)]
		tenth.positions++
		tenth.chance += s.chance
		tenth.result += s.result
		if s.proved {
			tenth.proved++
		}
	}
	return t
}

func (t *tenths) String() string {
	var text strings.Builder
	text.WriteString("  chance  positions  proved   said  scored    gap\n")
	for i, tenth := range t {
		fmt.Fprintf(&text, "%2d-%3d%%  %9d  %6d", 10*i, 10*i+10, tenth.positions, tenth.proved)
		if tenth.positions > 0 {
			said, scored := 100*tenth.chance/float64(tenth.positions), 100*tenth.result/float64(tenth.positions)
			fmt.Fprintf(&text, "  %4.1f%%  %5.1f%%  %+5.1f", said, scored, scored-said)
		}
		text.WriteString("\n")
	}
	return text.String()
}
