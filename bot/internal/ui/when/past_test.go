package when

import (
	"strings"
	"testing"
	"time"
)

func TestParsePast(t *testing.T) {
	now := time.Date(2027, 3, 10, 12, 0, 0, 0, time.FixedZone("", 9*3600))
	for typed, want := range map[string]string{
		"2027-01-08":        "2027-01-08 00:00 to 23:59",
		"8.1.":              "2027-01-08 00:00 to 23:59",
		"dec 24":            "2026-12-24 00:00 to 23:59",
		"29 feb":            "2024-02-29 00:00 to 23:59",
		"8 января 2026":     "2026-01-08 00:00 to 23:59",
		"1月8日":              "2027-01-08 00:00 to 23:59",
		"fri":               "2027-03-05 00:00 to 23:59",
		"today":             "2027-03-10 00:00 to 23:59",
		"jan 8 7pm":         "2027-01-08 19:00 to 19:00",
		"2027-01-08T10:00Z": "2027-01-08 19:00 to 19:00",
		"1/2/2027":          "2027-01-02 00:00 to 23:59, 2027-02-01 00:00 to 23:59",
		"31.2.2027":         "",
		"in 2h":             "",
		"next fri":          "",
	} {
		var got []string
		for _, s := range ParsePast(typed, now) {
			got = append(got, s.First.In(now.Location()).Format("2006-01-02 15:04")+s.Last.In(now.Location()).Format(" to 15:04"))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
