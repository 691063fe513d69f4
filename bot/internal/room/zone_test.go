package room

import (
	"strings"
	"testing"
	"time"
)

func TestEveryZoneIsFoundInAnyCase(t *testing.T) {
	for name := range strings.FieldsSeq(zoneNames) {
		for _, typed := range []string{strings.ToLower(name), strings.ToUpper(name)} {
			if zone, ok := ParseZone(typed); !ok || zone.String() != name && !strings.HasPrefix(name, "GMT") {
				t.Errorf("%s is %v", typed, zone)
			}
		}
	}
	for word, names := range zones().meant {
		for _, name := range names {
			if _, ok := ParseZone(name); !ok {
				t.Errorf("%s means %s, which is no zone", word, name)
			}
		}
	}
}

func TestZonesAsPeopleWriteThem(t *testing.T) {
	july := time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)
	for word, want := range map[string]string{
		"Prague": "+02", "MSK": "+03", "jst": "+09", "EST": "-04", "US/Eastern": "-04", "Kiev": "+03", "asia/calcutta": "+05",
		"port-au-prince": "-04", "Buenos Aires": "-03", "GMT+5": "+05", "Etc/GMT+5": "-05", "utc-3": "-03",
	} {
		meant := ZonesMeantBy(word)
		if len(meant) != 1 {
			t.Errorf("%s means %v", word, meant)
		} else if zone, _ := ParseZone(meant[0]); july.In(zone).Format("-07") != want {
			t.Errorf("%s is %s, want %s", word, july.In(zone), want)
		}
	}
}

// Looking for a zone's file makes dozens of allocations.
func TestAWordThatIsNoZoneCostsNoSearch(t *testing.T) {
	for _, word := range []string{"friday", "europe/atlantis", "local", "../zone.go", ""} {
		if allocations := testing.AllocsPerRun(10, func() {
			if _, ok := ParseZone(word); ok {
				t.Errorf("%q is a zone", word)
			}
		}); allocations > 0 {
			t.Errorf("%q makes %v allocations", word, allocations)
		}
	}
}
