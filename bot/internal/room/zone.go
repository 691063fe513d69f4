package room

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
)

// zones spares each game's end the parsing of a zone's rules. It holds only real zones, so it is bounded.
var zones sync.Map

// ParseZone reads a zone's name in any case, such as "europe/prague", or an offset, such as "UTC+2".
func ParseZone(name string) (*time.Location, bool) {
	name = strings.ToLower(strings.Join(strings.Fields(name), "_"))
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), true
	}
	zone := parseOffset(name)
	for _, spelling := range []string{capitalised(name, false), capitalised(name, true), strings.ToUpper(name)} {
		if zone == nil && name != "" && name != "local" {
			zone, _ = time.LoadLocation(spelling)
		}
	}
	if zone != nil {
		zones.Store(name, zone)
	}
	return zone, zone != nil
}

func parseOffset(name string) *time.Location {
	offset := strings.TrimPrefix(strings.TrimPrefix(name, "utc"), "gmt")
	if name == "utc" || name == "gmt" {
		return time.UTC
	}
	if len(offset) < 2 || len(offset) > len("+00:00") || offset[0] != '+' && offset[0] != '-' {
		return nil
	}
	h, m, hasMinutes := strings.Cut(offset[1:], ":")
	hours, err := strconv.ParseUint(h, 10, 8)
	minutes, ok := map[string]uint64{"": 0, "00": 0, "30": 30, "45": 45}[m]
	if err != nil || !ok || hours > 14 {
		return nil
	}
	label, seconds := fmt.Sprintf("UTC%c%d", offset[0], hours), int(hours*3600+minutes*60)
	if hasMinutes && minutes > 0 {
		label += ":" + m
	}
	if offset[0] == '-' {
		seconds = -seconds
	}
	return time.FixedZone(label, seconds)
}

// capitalised gives a name as the zone database has it: "america/new_york" as "America/New_York".
// smallWords keeps the likes of "Port_of_Spain" and "Dar_es_Salaam".
func capitalised(name string, smallWords bool) string {
	letters := []byte(name)
	for i, letter := range letters {
		small := smallWords && i+2 < len(name) && strings.ContainsRune("_-", rune(name[i+2]))
		if letter >= 'a' && letter <= 'z' && (i == 0 || strings.ContainsRune("/_-", rune(name[i-1]))) && !small {
			letters[i] -= 'a' - 'A'
		}
	}
	return string(letters)
}
