package when_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"xobot/bot/internal/ui/when"
)

func moment(tb testing.TB, zone, wall string) time.Time {
	tb.Helper()
	location, err := time.LoadLocation(zone)
	if err != nil {
		tb.Fatal(err)
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", wall, location)
	if err != nil {
		tb.Fatal(err)
	}
	return at
}

// wednesday is the now of most tests.
func wednesday(tb testing.TB) time.Time {
	tb.Helper()
	return moment(tb, "Europe/Prague", "2027-01-06 12:00")
}

func read(text string, now time.Time, layout string) string {
	readings, err := when.Parse(text, now)
	if err != nil {
		return err.Error()
	}
	var shown []string
	for _, reading := range readings {
		shown = append(shown, reading.Format(layout))
	}
	return strings.Join(shown, " or ")
}

// spellings lists texts, divided by bars, under what they mean on the Wednesday.
func spellings() map[string]string {
	return map[string]string{
		"2027-01-06 19:00": "19:00|7pm|7 PM|7 p.m.|7:00pm|7.00 pm|19:00 pm|19.00|19h|19 h|19h00|19:00h|19 : 00|at 19|@19:00|" +
			"19:00:00|１９：００|today 19:00|19:00 today|tonight 7:00|tonight at 7|wed 7pm|6 jan 19:00|18:00 UTC|18:00z|" +
			"20:00 utc+2|23:30 +05:30|13:00 GMT-5|in 7h",
		"2027-01-08 19:00": "fri 7pm|fri7pm|Friday at 19:00|7pm on Friday|this fri. 19h|  FRI \t 7\u00a0pm |2027-01-08 19:00|" +
			"19:00 2027/1/8|2027. 1. 8. 19:00|2027-01-08T19:00|2027-01-08T18:00Z|2027-01-08T18:00:00.000Z|" +
			"2027-01-08T13:00-05:00|2027-01-08 20:00 +0200|8.1.2027 19:00|08.01.27 19.00|8. 1. 19:00|8. 1. 2027 19:00|" +
			"8.1 19:00|8.1.19:00|8 jan 19:00|8jan19:00|8. January 19h|on the 8th of January at 7pm|jan 8th 7pm|" +
			"8-Jan-2027 19:00|7 pm jan 8|Friday, January 8, 2027 at 7:00\u202fPM|Fri Jan 8 18:00:00 UTC 2027|" +
			"fri 1/8/2027 19:00|fri 8/1 19:00|in 2 days at 19:00|7pm in 2 days",
		"2027-01-06 12:00": "now|NOW|in 0 min|today 12:00",
		"2027-01-06 12:30": "in half an hour|in 30m|12:30pm|in 1800 seconds",
		"2027-01-06 13:30": "in 1 hour 30 minutes|in 1h30|in1h30m|in 90 min|in 1.5 hours|in an hour and 30 mins",
		"2027-01-07 00:00": "midnight|24:00|0:00|12am|today midnight|tonight at midnight",
		"2027-01-07 09:30": "9:30|9.30|tomorrow 9:30|thurs 9:30am|9h30",
		"2027-01-07 10:11": "10.11",
		"2027-01-07 12:00": "12:00|noon|12pm|in a day",
		"2027-01-07 14:00": "in 1d 2h|tomorrow 2pm",
		"2027-01-08 12:00": "in 2 days|in 48 hours",
		"2027-01-08 19:30": "jan 8, 2027 7:30 pm",
		"2027-01-11 19:00": "mon 19:00|next monday 19:00",
		"2027-01-13 09:00": "wed 9:00|13/1/2027 9:00|1/13/2027 9:00",
		"2027-01-13 19:00": "next wed 19:00|in a week at 7pm",
		"2027-02-02 19:00": "2/2 19:00",
		"2027-05-01 19:00": "5/1/2027 19:00|1.5. 19:00",
		"2028-01-05 19:00": "5 jan 19:00",
		"2028-02-29 19:00": "29 feb 19:00",
		"2029-01-06 12:00": "2029-01-06 12:00",

		"2027-01-08 19:00 or 2027-08-01 19:00": "1/8/2027 19:00|8/1 7pm|8-1-27 19:00",
		"2027-01-08 19:00 or 2027-01-15 19:00": "next fri 7pm",
		"2027-01-08 07:00 or 2027-01-08 19:00": "fri at 7",
		"2027-10-08 09:11 or 2027-11-09 08:10": "8.10 9.11",

		when.ErrPast.Error():        "today 9:00|6 jan 9:00|yesterday 19:00|2026-12-31 19:00|1/8/2026 19:00|2027-01-06T10:59Z",
		when.ErrNoTimeOfDay.Error(): "fri|tomorrow|today|tonight|8 jan|8.1.|8.1|8.1.2027|1/8/2027|2027-01-08|next friday",
		when.ErrUnreadable.Error(): "2029-01-06 12:01|in 3000 days|in 99999999999999999999999 weeks|31 feb 19:00|29.2.2027 19:00|" +
			"thu 8 jan 19:00|tonight 1:00|tonight 9am",
	}
}

func TestParse(t *testing.T) {
	for want, texts := range allSpellings() {
		for text := range strings.SplitSeq(texts, "|") {
			if got := read(text, wednesday(t), "2006-01-02 15:04"); got != want || !when.IsShaped(text) {
				t.Errorf("%q is %s (shaped: %v), want %s", text, got, when.IsShaped(text), want)
			}
		}
	}
}

func TestShapelessTexts(t *testing.T) {
	for text := range strings.SplitSeq("| |7|1900|2027|jan|at|in|in 2|in 2 months|in -2h|soon|25:00|24:01|19:60|19:0|"+
		"13am|0pm|24pm|fri 7|fri at|at at 19:00|19:00 20:00|fri sat 19:00|tomorrow 8 jan 19:00|19:00 2027|32.1. 19:00|"+
		"13/13 19:00|2027-01-08T|9:00-10:00|19:00 utc+15|19:00 CET|utc|fri utc|now 19:00|in 2h 19:00|in 2h fri|"+
		"monthly 19:00|19:00\x00|\xff|"+strings.Repeat("1.", 500), "|") {
		if _, err := when.Parse(text, wednesday(t)); !errors.Is(err, when.ErrUnreadable) || when.IsShaped(text) {
			t.Errorf("%q gives %v (shaped: %v)", text, err, when.IsShaped(text))
		}
	}
}

func TestAnotherWordEndsTheShape(t *testing.T) {
	words := []string{"Cup", "rounds=5", "at", "the", "in", "and", "a", "next", "Marathon", "Sunset", "Zone", "5", "5+3", "杯"}
	for _, texts := range allSpellings() {
		for text := range strings.SplitSeq(texts, "|") {
			for _, word := range words {
				if when.IsShaped(text + " " + word) {
					t.Errorf("%q is shaped", text+" "+word)
				}
			}
		}
	}
}

func TestClockChanges(t *testing.T) {
	for _, c := range []struct{ zone, now, text, want string }{
		{"Europe/Prague", "2027-03-27 12:00", "2:30", "03-28 03:30 +0200"},
		{"Europe/Prague", "2027-03-27 12:00", "tomorrow 12:00", "03-28 12:00 +0200"},
		{"Europe/Prague", "2027-03-27 12:00", "in 1 day", "03-28 13:00 +0200"},
		{"Europe/Prague", "2027-10-30 12:00", "2:30", "10-31 02:30 +0200 or 10-31 02:30 +0100"},
		{"Europe/Prague", "2027-10-30 12:00", "3:00", "10-31 03:00 +0100"},
		{"Europe/Prague", "2027-10-30 12:00", "2:30 +1", "10-31 02:30 +0100"},
		{"America/New_York", "2027-03-13 12:00", "sun 2:30am", "03-14 03:30 -0400"},
		{"America/New_York", "2027-11-06 12:00", "1:30", "11-07 01:30 -0400 or 11-07 01:30 -0500"},
		{"America/Havana", "2027-03-13 12:00", "tomorrow 0:30", "03-14 01:30 -0400"},
		{"Australia/Lord_Howe", "2027-10-02 12:00", "2:15", "10-03 02:45 +1100"},
		{"Pacific/Auckland", "2027-04-03 12:00", "2:30", "04-04 02:30 +1300 or 04-04 02:30 +1200"},
		{"Pacific/Auckland", "2027-01-07 01:00", "today 19:00 utc", "01-07 08:00 +1300"},
	} {
		if got := read(c.text, moment(t, c.zone, c.now), "01-02 15:04 -0700"); got != c.want {
			t.Errorf("%q at %s in %s is %s, want %s", c.text, c.now, c.zone, got, c.want)
		}
	}
	between := moment(t, "Europe/Prague", "2027-10-31 01:45").Add(time.Hour)
	if got, want := read("2:30", between, "01-02 15:04 -0700"), "10-31 02:30 +0100"; got != want {
		t.Errorf("after the first 2:30, the next is %s, want %s", got, want)
	}
}

func TestDependsOnZone(t *testing.T) {
	for text, want := range map[string]bool{
		"19:00": true, "fri 7pm": true, "2027-01-08T19:00": true, "in 2 days at 19:00": true,
		"now": false, "in 2h": false, "in 2 days": false, "2027-01-08T19:00Z": false, "fri 7pm utc+2": false, "soon": false,
	} {
		if when.DependsOnZone(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

// watch ends a fuzzing process whose input takes far longer than any should, which has the fuzzer keep that input. An ordinary
// run of the tests is not timed.
func watch(t *testing.T, text string) {
	const limit = 2 * time.Second
	if flag.Lookup("test.fuzz").Value.String() != "" {
		watchdog := time.AfterFunc(limit, func() { panic(fmt.Sprintf("%q takes over %v", text, limit)) })
		t.Cleanup(func() { watchdog.Stop() })
	}
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Repeat("1 ", 60), uint16(0))
	f.Add(strings.Repeat("\ufdfa", 4096), uint16(0))
	for _, texts := range allSpellings() {
		for text := range strings.SplitSeq(texts, "|") {
			f.Add(text, uint16(len(text)*397))
		}
	}
	start, elsewhere := wednesday(f), moment(f, "Pacific/Auckland", "2027-01-01 00:00").Location()
	f.Fuzz(func(t *testing.T, text string, hours uint16) {
		watch(t, text)
		now := start.Add(time.Duration(hours) * time.Hour)
		readings, err := when.Parse(text, now)
		if (err == nil) != (len(readings) > 0) || !when.IsShaped(text) && !errors.Is(err, when.ErrUnreadable) {
			t.Fatalf("%v and %v (shaped: %v)", readings, err, when.IsShaped(text))
		}
		if m, found := when.Find(text); found && !when.IsShaped(m.Time) {
			t.Errorf("found %q, which is no time", m.Time)
		}
		if when.IsShaped(text + " cup") {
			t.Error("shaped with another word")
		}
		for i, reading := range readings {
			if reading.Before(now) || reading.After(now.AddDate(2, 0, 0)) || reading.Location() != now.Location() ||
				i > 0 && !reading.After(readings[i-1]) {
				t.Errorf("%v at %v", readings, now)
			}
			if again, _ := when.Parse(reading.Format(time.RFC3339), now); !slices.EqualFunc(again, readings[i:i+1], time.Time.Equal) {
				t.Errorf("%v is read back as %v", reading, again)
			}
		}
		// Two years are a few hours longer in some zones, so only readings that both zones give are compared.
		abroad, _ := when.Parse(text, now.In(elsewhere))
		if !when.DependsOnZone(text) && len(abroad) == len(readings) && !slices.EqualFunc(abroad, readings, time.Time.Equal) {
			t.Errorf("%v here, but %v elsewhere", readings, abroad)
		}
	})
}
