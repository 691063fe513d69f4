package utf16text

import "testing"

func TestTruncateCountsCodeUnits(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"žluť", 4, "žluť"},
		{"žluť", 3, "žl…"},
		{"a😀b", 4, "a😀b"},
		{"a😀bc", 4, "a😀…"},
		{"a😀bc", 3, "a…"},
		{"ab", 1, "…"},
		{"ab", 0, ""},
	} {
		if got := Truncate(c.text, c.limit); got != c.want {
			t.Errorf("Truncate(%q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}
