package tournament

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/when"
)

// isStart reports whether some words are a time, perhaps with its zone after it.
func isStart(words string) bool {
	start, _ := cutZone(words)
	return when.IsShaped(start)
}

// cutZone takes the zone off a start such as "fri 19:00 New York". If there is none, it gives the start as it is.
func cutZone(typed string) (start, zone string) {
	const mostWordsInZone = 4
	words := strings.Fields(typed)
	for i := max(1, len(words)-mostWordsInZone); i < len(words); i++ {
		start, zone = strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		isZone := room.ZonesMeantBy(bareZone(zone)) != nil || i == len(words)-1 && room.LooksLikeZone(bareZone(zone))
		// An offset is part of the time itself.
		if isZone && when.DependsOnZone(start) && !when.IsShaped(typed) {
			return start, zone
		}
	}
	return typed, ""
}

func endsLikeName(start string) bool { return endsInPlace(start) || when.EndsLikeName(start) }

// endsInPlace reports whether a start's zone is a plain name, with which a tournament's may begin, as in "Tokyo Open".
func endsInPlace(typed string) bool {
	_, zone := cutZone(typed)
	return zone == bareZone(zone) && zone != strings.ToUpper(zone) && !strings.ContainsAny(zone, "/,") &&
		!room.IsZoneAbbreviation(zone)
}

// bareZone leaves out what people put around a zone, as in "(Pacific Standard Time)" and "по мск".
func bareZone(typed string) string {
	zone := strings.TrimPrefix(strings.Trim(typed, "()[]"), "по ")
	for _, ending := range []string{" standard time", " daylight time", " summer time", " time"} {
		if cut := len(zone) - len(ending); cut > 0 && strings.EqualFold(zone[cut:], ending) {
			return zone[:cut]
		}
	}
	return zone
}

const dateLayout = "2006-01-02 15:04"

// setStart takes a call's start and zone, either of which may be missing. A new zone alone keeps the day and the hour.
func (t *tournament) setStart(c *command.Call, typed string) error {
	start, typedZone := cutZone(typed)
	afterStart, err := c.ZoneMeantBy(bareZone(typedZone))
	zone, namedErr := c.ZoneMeantBy(c.Arg("zone"))
	switch {
	case err != nil || namedErr != nil:
		return cmp.Or(err, namedErr)
	case typedZone != "" && afterStart == "":
		return c.RefuseValue("zone", typedZone)
	case zone != "" && afterStart != "" && zone != afterStart:
		return c.Refuse("conflicting_options", text.Name("first", typedZone), text.Word("second", "zone="+zone))
	}
	if zone = cmp.Or(zone, afterStart); zone != "" {
		if start == "" && !t.startAt.IsZero() && zone != t.zone().String() && when.DependsOnZone(t.options["start"]) {
			start = t.startAt.In(t.zone()).Format(dateLayout)
		}
		t.setZone(zone)
	}
	if start == "" {
		return nil
	}
	t.options["start"] = start
	return t.schedule(c)
}

// setZone gives a room its first zone. After that a zone is the tournament's alone, since the room's months turn by its own.
func (t *tournament) setZone(name string) {
	settings := room.LoadSettings(t.Tx, t.room)
	if settings.ZoneName != "" {
		t.options["zone"] = name
		return
	}
	settings.ZoneName = name
	settings.Save(t.Tx, t.room)
	ladder.ZoneChanged(t.Env, t.room)
}

func (t *tournament) schedule(c *command.Call) error {
	typed := t.options["start"]
	readings, err := when.Parse(typed, t.Now.In(t.zone()))
	switch {
	case errors.Is(err, when.ErrPast):
		return c.Refuse("start_is_past", text.Name("start", typed), text.Word("now", t.localTime(t.Now)))
	case errors.Is(err, when.ErrNoTimeOfDay):
		return c.Refuse("start_needs_time", text.Name("start", typed))
	case err != nil:
		return c.RefuseValue("start", typed)
	case len(readings) > 1:
		t.startAt, t.plannedAt = time.Time{}, time.Time{}
		question := c.Refuse("ambiguous_start", text.Name("start", typed), t.nameArg())
		for _, reading := range readings {
			line := "tournament set " + t.number() + " start=" + reading.UTC().Format("2006-01-02T15:04Z")
			question.Buttons = append(question.Buttons,
				[]chat.Button{command.Press{Line: line}.Button(t.localTime(reading) + reading.Format(" -07:00"))})
		}
		question.Question = true
		return c.RefuseAfterAll(question)
	}
	t.startAt, t.plannedAt = readings[0], readings[0]
	// A start that is near already needs no reminder, unless there are people to call.
	t.reminded = t.startAt.Sub(t.Now) <= startReminder && (t.countEntrants() == 0 || t.options.checkIn() == 0)
	if room.LoadSettings(c.Tx, t.room).ZoneName == "" && when.DependsOnZone(typed) {
		return c.Answer(command.Private,
			c.Text("event.which_zone", text.Word("time", t.localTime(t.startAt)), text.Word("number", t.number())),
			[]chat.Button{c.Button("button.utc", "tournament set "+t.number()+" zone=UTC")})
	}
	return nil
}
