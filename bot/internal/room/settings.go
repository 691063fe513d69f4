package room

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata"

	"xobot/bot/chat"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/store"
	"xobot/game"
	"xobot/ratings"
)

// Settings are what a room's moderators have chosen. An empty one has the built-in default.
type Settings struct {
	Name     string
	Game     gametype.Type
	Clock    string
	ZoneName string
	Language chat.Language
	// Threads gives each game a thread, where the platform has them.
	Threads       bool
	Announcements bool
	MaxPower      ratings.Power
}

// LoadSettings gives a room's settings.
func LoadSettings(tx *store.Tx, in ID) (s Settings) {
	tx.First(`SELECT name, game, clock, zone, language, threads, announcements, max_power FROM rooms WHERE id = ?`, in).
		Scan(&s.Name, &s.Game, &s.Clock, &s.ZoneName, &s.Language, &s.Threads, &s.Announcements, &s.MaxPower)
	return s
}

// Save stores a room's settings, but for its name, which is the community's.
func (s Settings) Save(tx *store.Tx, in ID) {
	tx.Exec(`UPDATE rooms SET game = ?, clock = ?, zone = ?, language = ?, threads = ?, announcements = ?, max_power = ?
		WHERE id = ?`, s.Game, s.Clock, s.ZoneName, s.Language, s.Threads, s.Announcements, s.MaxPower, in)
}

// GameType gives the room's default game.
func (s Settings) GameType() gametype.Type { return cmp.Or(s.Game, gametype.Classic) }

// GameClock gives the room's default clock.
func (s Settings) GameClock() game.Clock {
	if clock, err := game.ParseClock(s.Clock); err == nil {
		return clock
	}
	return gametype.DefaultClock
}

// Zone gives the room's time zone.
func (s Settings) Zone() *time.Location {
	if zone, ok := ParseZone(s.ZoneName); ok {
		return zone
	}
	return time.UTC
}

// NoteUse records the chat that a community uses the bot in. If weak, it does so only where there is none yet.
func NoteUse(tx *store.Tx, in Chat, weak bool) {
	if in.Parent == "" {
		tx.Exec(`UPDATE communities SET last_chat_id = ?1 WHERE network = ?2 AND key = ?3 AND last_chat_id IS NOT ?1
			AND (last_chat_id ISNULL OR NOT ?4)`, in.ID, in.Network, in.Community, weak)
	}
}

// AnnouncementChats gives, for each community of a room, the chat that its moderators chose for
// announcements, or else the one that the bot was used in last.
func AnnouncementChats(tx *store.Tx, in ID) []ChatID {
	return store.Column[ChatID](tx, `SELECT coalesce(announce_chat_id, last_chat_id) AS chat FROM communities
		WHERE room_id = ? AND chat NOTNULL ORDER BY chat`, in)
}

// ChosenAnnouncementChat gives the chat that the moderators of a chat's community chose for announcements, or 0.
func ChosenAnnouncementChat(tx *store.Tx, in Chat) ChatID {
	return store.Value[ChatID](tx, `SELECT coalesce(announce_chat_id, 0) FROM communities WHERE network = ? AND key = ?`,
		in.Network, in.Community)
}

// AnnounceIn makes a chat its community's chosen one for announcements, or else has the community choose none.
func AnnounceIn(tx *store.Tx, in Chat, chosen bool) {
	tx.Exec(`UPDATE communities SET announce_chat_id = iif(?, ?, NULL) WHERE network = ? AND key = ?`,
		chosen, in.ID, in.Network, in.Community)
}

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
