package render

import (
	"bytes"
	"testing"
)

func TestABeatenFinalistWithoutAPlaceGetsNoMedal(t *testing.T) {
	final := []BracketMatch{{Seeds: [2]int{1, 2}, Names: [2]string{"max", "ann"}, Points: [2]float64{1, 0}, Done: true, Winner: 2}}
	for _, double := range []*SecondChance{nil, {Finals: final, Champion: 2}} {
		drawn := func(places map[int]int) []byte {
			return Bracket{Rounds: [][]BracketMatch{final}, Double: double, Places: places}.PNG()
		}
		if usual := drawn(nil); !bytes.Equal(usual, drawn(map[int]int{2: 1, 1: 2})) || bytes.Equal(usual, drawn(map[int]int{2: 1})) {
			t.Errorf("the medals do not follow the places (double: %v)", double != nil)
		}
	}
}
