package command

import (
	"strings"

	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// ReadZone is a Param's Read for a time zone. It lets an abbreviation of several zones through, for ZoneMeantBy to ask about.
func ReadZone(word string) (string, bool) {
	meant := room.ZonesMeantBy(word)
	if len(meant) == 1 {
		return meant[0], true
	}
	return strings.ToUpper(word), len(meant) > 1
}

// ZoneMeantBy gives the name of the zone that ReadZone took, or "" for none. It refuses if that could be several.
func (s Scope) ZoneMeantBy(word string) (string, error) {
	switch meant := room.ZonesMeantBy(word); len(meant) {
	case 0:
		return "", nil
	case 1:
		return meant[0], nil
	default:
		return "", s.Refuse("ambiguous_zone", text.Name("zone", word), text.Part("zones", s.ListWords(meant...)))
	}
}
