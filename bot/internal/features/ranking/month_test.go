package ranking

import (
	"testing"
	"time"

	"xobot/ratings"
)

func TestMonthsAsPeopleTypeThem(t *testing.T) {
	running := ratings.MonthAt(time.Date(2027, time.March, 10, 0, 0, 0, 0, time.UTC))
	for word, want := range map[string]string{
		"2027-01": "2027-01", "2026/9": "2026-09", "1.2027": "2027-01", "12/2026": "2026-12",
		"01-2027": "2027-01", "10.2026": "2026-10",
		"jan": "2027-01", "march": "2027-03", "april": "2026-04", "sept": "2026-09", "january2028": "2028-01", "2025dec": "2025-12",
		"last": "2027-02", "lastmonth": "2027-02", "thismonth": "2027-03",
		"": "", "ju": "", "3": "", "2027": "", "2027-13": "", "0.2027": "", "0000-01": "", "janus": "", "month": "", "2027-01-08": "",
	} {
		got := ""
		if typed, ok := parseMonth(word); ok {
			got = isoMonth(typed.from(running))
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", word, got, want)
		}
	}
}
