package render

import (
	"math"
	"strconv"
	"strings"
)

// score is a number in two pieces, so that a column of them can be aligned where the pieces meet.
type score struct{ whole, fraction string }

func (s score) String() string { return s.whole + s.fraction }

// decimalScore has at most two decimals, and is clamped to the range that fits in print.
func decimalScore(value float64) score {
	const least, most = -9999, 99999
	hundredths := math.Round(min(max(value, least), most) * 100)
	switch {
	case math.IsNaN(value):
		return score{whole: "-"}
	case hundredths == 0: // of either sign
		return score{whole: "0"}
	}
	text := strconv.FormatFloat(hundredths/100, 'f', -1, 64)
	whole, _, _ := strings.Cut(text, ".")
	return score{whole, text[len(whole):]}
}

// fractionScore writes halves and quarters as such.
func fractionScore(value float64) score {
	s := decimalScore(value)
	if fraction, ok := map[string]string{".25": "¼", ".5": "½", ".75": "¾"}[s.fraction]; ok {
		s.fraction = fraction
		if math.Abs(value) < 1 {
			s.whole = strings.TrimSuffix(s.whole, "0")
		}
	}
	return s
}

// numeral is a rank or a seed, clamped to the range that fits in print.
func numeral(n int) string { return strconv.Itoa(min(max(n, 0), 9999)) }

// seedLabel has brackets, since "#7" is how a chat names a game.
func seedLabel(seed int) string { return "[" + numeral(seed) + "]" }

func rankLabel(rank int) string {
	if rank == 0 {
		return "-"
	}
	return numeral(rank)
}
