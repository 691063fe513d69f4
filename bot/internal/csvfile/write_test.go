package csvfile

import "testing"

func TestANameCannotBecomeAFormula(t *testing.T) {
	for name, want := range map[string]string{
		"ann":            "ann",
		"a=b; c":         "a=b; c",
		"=HYPERLINK(A1)": "'=HYPERLINK(A1)",
		"+1":             "'+1",
		"-1":             "'-1",
		"@SUM(A1)":       "'@SUM(A1)",
		"＝1+1":           "'＝1+1",
		`ann;"=1+1";-2`:  `ann;'"=1+1";'-2`,
	} {
		if got := Text(name); got != want {
			t.Errorf("Text(%q) = %q, want %q", name, got, want)
		}
	}
}
