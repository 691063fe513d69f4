package purge

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/when"
)

// readPeriod gives the zero time for an end that the call leaves open. Without options, the period may begin the reason.
func readPeriod(c *command.Call) (since, until time.Time, reason string, err error) {
	from, err := readDay(c, "from")
	if err != nil {
		return since, until, "", err
	}
	to, err := readDay(c, "to")
	if reason = c.Arg("reason"); c.Arg("last")+c.Arg("from")+c.Arg("to") == "" {
		from, reason, _ = when.CutPeriod(reason, c.Now.In(c.Zone(c.Room)))
		to = from
	}
	since, until = from.First, to.Last
	switch last := c.DurationArg("last"); {
	case err != nil:
	case c.Arg("last") != "" && last <= 0:
		err = c.RefuseValue("last", c.Arg("last"))
	case last > 0 && c.Arg("from")+c.Arg("to") != "":
		err = c.Refuse("purge_two_periods")
	case last > 0:
		since = c.Now.Add(-last)
	case since.After(c.Now) || !until.IsZero() && since.After(until):
		err = c.Refuse("purge_empty_period", moment(c.Printer, "from", since, c.Zone(c.Room)),
			moment(c.Printer, "to", endOfPeriod(until, c.Now), c.Zone(c.Room)))
	}
	return since, until, reason, err
}

// warnOfDate is nil unless a reason seems to have a period, which the moderator may think limits the purge.
func warnOfDate(c *command.Call, reason string) chat.Text {
	if !when.MentionsTime(reason) {
		return nil
	}
	today := c.Now.In(c.Zone(c.Room))
	return c.Text("purge.date_in_reason", text.Part("example",
		text.Code("from="+today.AddDate(0, 0, -30).Format(time.DateOnly)+" to="+today.Format(time.DateOnly))))
}

func readDay(c *command.Call, param string) (when.Span, error) {
	typed, zone := c.Arg(param), c.Zone(c.Room)
	if typed == "" {
		return when.Span{}, nil
	}
	option := func(t time.Time) chat.Text {
		if t = t.In(zone); t.Hour() == 0 && t.Minute() == 0 {
			return text.Code(param + "=" + t.Format(time.DateOnly))
		}
		return text.Code(param + "=" + t.Format("2006-01-02 15:04"))
	}
	switch readings := when.ParsePast(typed, c.Now.In(zone)); len(readings) {
	case 0:
		return when.Span{}, c.Refuse("purge_no_day", text.Name("value", typed),
			text.Part("example", text.Code(param+"="+c.Now.In(zone).Format(time.DateOnly))))
	case 1:
		return readings[0], nil
	default:
		return when.Span{}, c.Refuse("purge_which_day", text.Name("value", typed),
			text.Part("options", c.List(list.Map(readings, func(s when.Span) chat.Text { return option(s.First) })...)))
	}
}

// endOfPeriod is never later than now, since a purge is not about games to come.
func endOfPeriod(until, now time.Time) time.Time {
	if until.IsZero() || until.After(now) {
		return now
	}
	return until
}

func moment(p *text.Printer, name string, t time.Time, zone *time.Location) text.Arg {
	return text.Word(name, p.DateTime(t.In(zone)))
}

func describePeriod(s command.Scope, p ladder.Purge) chat.Text {
	id, zone := text.ID("purge.period"), s.Zone(p.Room)
	if p.Since.IsZero() {
		id = "purge.period_until"
	}
	return s.Text(id, moment(s.Printer, "from", p.Since, zone), moment(s.Printer, "to", p.Until, zone),
		text.Word("zone", zone.String()))
}
