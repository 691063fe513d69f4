package room

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A host may have no database of time zones.
	"unicode/utf8"
)

// zoneNames are the files in Go's lib/time/zoneinfo.zip, which package time has no way to list.
//
//go:embed zone_names.txt
var zoneNames string

// abbreviations has what people write for the clock of a region, in any season: "EST" in July means New York's summer time.
var abbreviations = map[string]string{
	"America/New_York": "et est edt eastern", "America/Chicago": "ct cst cdt central", "America/Denver": "mt mst mdt mountain",
	"America/Los_Angeles": "pt pst pdt pacific", "America/Anchorage": "akst akdt", "America/Halifax": "ast adt",
	"America/Sao_Paulo": "brt", "Pacific/Honolulu": "hst", "Pacific/Auckland": "nzst nzdt",
	"Europe/London": "bst", "Europe/Dublin": "ist", "Europe/Moscow": "msk мск",
	"CET": "cet cest centraleurope centraleuropean", "EET": "eet eest easterneurope easterneuropean",
	"Europe/Istanbul": "trt", "Africa/Johannesburg": "sast", "Africa/Lagos": "wat", "Africa/Nairobi": "eat",
	"Asia/Jerusalem": "ist idt", "Asia/Riyadh": "ast", "Asia/Karachi": "pkt", "Asia/Kolkata": "ist delhi mumbai",
	"Asia/Bangkok": "ict", "Asia/Jakarta": "wib", "Asia/Singapore": "sgt", "Asia/Hong_Kong": "hkt", "Asia/Manila": "pht",
	"Asia/Shanghai": "cst beijing", "Asia/Seoul": "kst", "Asia/Tokyo": "jst",
	"Australia/Perth": "awst", "Australia/Adelaide": "acst acdt", "Australia/Sydney": "aest aedt",
}

type zoneIndex struct {
	// named loads the zone that has a name, and meant lists the zones that a name, city or abbreviation can mean.
	// Both are by zoneKey.
	named map[string]func() *time.Location
	meant map[string][]string
}

var zones = sync.OnceValue(func() zoneIndex {
	index := zoneIndex{map[string]func() *time.Location{}, map[string][]string{}}
	names := strings.Fields(zoneNames)
	for _, name := range names {
		index.named[zoneKey(name)] = sync.OnceValue(func() *time.Location {
			zone, _ := time.LoadLocation(name)
			return zone
		})
		index.meant[zoneKey(name)] = []string{name}
	}
	// A city that is listed twice has one clock. Etc has no cities, and its offsets have the opposite of the usual sign.
	for _, name := range names {
		region, _, _ := strings.Cut(name, "/")
		city := zoneKey(path.Base(name))
		if index.meant[city] == nil && !slices.Contains([]string{"Etc", "US", "Canada", "Brazil", "Chile", "Mexico"}, region) &&
			!slices.Contains([]string{"north", "south", "west", "center", "act"}, city) {
			index.meant[city] = []string{name}
		}
	}
	short := map[string][]string{}
	for name, words := range abbreviations {
		for word := range strings.FieldsSeq(words) {
			short[word] = append(short[word], name)
		}
	}
	for word, names := range short {
		index.meant[word] = slices.Sorted(slices.Values(names))
	}
	return index
})

// zoneKey leaves out what people type in different ways: case, and how words are parted.
func zoneKey(name string) string {
	name = strings.ToLower(name)
	hasOffset := strings.ContainsAny(name, "0123456789")
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' && !hasOffset {
			return -1
		}
		return r
	}, name)
}

// ParseZone gives the zone of a name in any case, such as "europe/prague", or of an offset, such as "UTC+2".
func ParseZone(name string) (*time.Location, bool) {
	key := zoneKey(name)
	zone := parseOffset(key)
	if load := zones().named[key]; zone == nil && load != nil {
		zone = load()
	}
	return zone, zone != nil
}

// ZonesMeantBy gives the names, for ParseZone, of the zones that someone may mean by a name, an offset, a city or an
// abbreviation. It loads none, so it is cheap enough to try on any word. The result must not be changed.
func ZonesMeantBy(word string) []string {
	key := zoneKey(word)
	if zone := parseOffset(key); zone != nil {
		return []string{zone.String()}
	}
	return zones().meant[key]
}

// IsZoneAbbreviation reports whether a word is one like "est" or "msk", in lower case.
func IsZoneAbbreviation(word string) bool {
	const mostLetters = 4
	return utf8.RuneCountInString(word) <= mostLetters && slices.ContainsFunc(ZonesMeantBy(word),
		func(name string) bool { return slices.Contains(strings.Fields(abbreviations[name]), word) })
}

// LooksLikeZone reports whether a word begins as the names of zones do, like the misspelt "Europe/Prag".
func LooksLikeZone(word string) bool {
	region, _, hasCity := strings.Cut(strings.ToLower(word), "/")
	return hasCity && slices.Contains([]string{
		"africa", "america", "antarctica", "asia", "atlantic", "australia", "canada", "etc", "europe", "indian", "pacific", "us",
	}, region)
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
