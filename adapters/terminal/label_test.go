package terminal

import "testing"

func TestALabelIsNamedWithOrWithoutItsSymbols(t *testing.T) {
	for _, c := range []struct {
		said, label string
		want        bool
	}{
		{"[take black]", "⚫ Take Black", true}, {"[◀]", "◀", true}, {"[◀]", "▶", false},
		{"[]", "▶", false}, {"Resign", "Resign", false},
	} {
		if got := namesLabel(c.said, c.label); got != c.want {
			t.Errorf("%s for %s: %v", c.said, c.label, got)
		}
	}
}
