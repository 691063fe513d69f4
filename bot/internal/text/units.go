package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/ratings"
)

const day = 24 * time.Hour

// ClockFace gives a time as a game clock shows it, rounded up so that 0:00 means none is left.
func (p *Printer) ClockFace(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	switch hours := seconds / 3600; {
	case d >= day:
		return p.Label("unit.days_hours", Int("days", hours/24), Int("hours", hours%24))
	case hours > 0:
		return fmt.Sprintf("%d:%02d:%02d", hours, seconds/60%60, seconds%60)
	default:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
}

// Duration gives a time in words, in the largest unit that suits it.
func (p *Printer) Duration(d time.Duration) chat.Text {
	in := func(unit time.Duration) Arg { return Count(int(d.Round(unit) / unit)) }
	switch {
	case d >= 2*day:
		return p.Text("unit.days", in(day))
	case d >= 2*time.Hour || d == time.Hour:
		return p.Text("unit.hours", in(time.Hour))
	case d >= 2*time.Minute || d == time.Minute:
		return p.Text("unit.minutes", in(time.Minute))
	default:
		return p.Text("unit.seconds", in(time.Second))
	}
}

// Countdown gives a moment to come, which a platform may show as "in 5 minutes".
func (p *Printer) Countdown(moment, now time.Time) chat.Text {
	fallback := p.Label("unit.at_time", Word("time", moment.UTC().Format("15:04:05")))
	if moment.Sub(now) > day/2 {
		fallback = p.Label("unit.on_date", Word("date", p.DateTime(moment.UTC())))
	}
	return chat.Text{{Kind: chat.Countdown, Value: fallback, Relative: p.FromNow(moment, now), Time: moment}}
}

// FromNow gives a moment to come as "in 5 minutes".
func (p *Printer) FromNow(moment, now time.Time) string {
	return p.Label("unit.in", Part("length", p.Duration(max(0, moment.Sub(now)))))
}

// Date gives a day in figures, in t's own zone.
func (p *Printer) Date(t time.Time) string { return t.Format(p.Label("layout.date")) }

// LongDate gives a day as it stands in a sentence.
func (p *Printer) LongDate(t time.Time) string { return t.Format(p.Label("layout.long_date")) }

// DateTime gives a day in figures and the time to the minute.
func (p *Printer) DateTime(t time.Time) string { return p.Date(t) + t.Format(" 15:04") }

// Decimal gives a number with the language's decimal mark.
func (p *Printer) Decimal(number float64) string {
	whole, fraction, hasFraction := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
	if !hasFraction {
		return whole
	}
	return p.Label("unit.decimal", Word("whole", whole), Word("fraction", fraction))
}

// Power gives Xobot's power to three figures, and whole milliseconds from there on.
func (p *Printer) Power(power ratings.Power) chat.Text {
	ms, _ := strconv.ParseFloat(strconv.FormatFloat(float64(power), 'g', 3, 64), 64)
	if power >= 100 {
		ms = math.Round(float64(power))
	}
	return p.Text("unit.power", Word("ms", p.Decimal(ms)))
}

// Halves gives a number of half points as "3½".
func Halves[N ~int](n N) string {
	if n < 0 {
		return "−" + Halves(-n)
	}
	whole := strconv.Itoa(int(n) / 2)
	if n%2 == 0 {
		return whole
	}
	return strings.TrimPrefix(whole, "0") + "½"
}
