package room

import (
	"cmp"
	"time"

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
