package room

import (
	"cmp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/render"
)

// Preference is one of a person's settings. The names are stored, and are what people type.
type Preference string

// The preferences.
const (
	Theme       Preference = "theme"
	Design      Preference = "design"
	Desk        Preference = "desk"
	Coordinates Preference = "coordinates"
	Numbers     Preference = "numbers"
	Confirm     Preference = "confirm"
	Sound       Preference = "sound"
	Invites     Preference = "invites"
	Messages    Preference = "messages"
	TextBoard   Preference = "text"
	Language    Preference = "language"
	ClubPages   Preference = "pages"
)

// The values of a Preference that is a switch, and that of one that is left to the bot.
const (
	On   = "on"
	Off  = "off"
	Auto = "auto"
)

var defaultPreferences = Preferences{
	Theme: "light", Design: "board", Desk: Auto, Coordinates: Off, Numbers: Off, Confirm: Off,
	Sound: On, Invites: On, Messages: On, TextBoard: Off, Language: Auto, ClubPages: On,
}

// Preferences are the settings that a person has changed.
type Preferences map[Preference]string

// LoadPreferences gives a person's settings.
func LoadPreferences(tx *store.Tx, person PersonID) Preferences {
	p := Preferences{}
	for row := range tx.Rows(`SELECT name, value FROM preferences WHERE person_id = ?`, person) {
		var name Preference
		var value string
		row.Scan(&name, &value)
		p[name] = value
	}
	return p
}

// SetPreference changes one of a person's settings.
func SetPreference(tx *store.Tx, person PersonID, name Preference, value string) {
	tx.Exec(`INSERT OR REPLACE INTO preferences (person_id, name, value) VALUES (?, ?, ?)`, person, name, value)
}

// Value gives a setting, or its default.
func (p Preferences) Value(name Preference) string { return cmp.Or(p[name], defaultPreferences[name]) }

// Has reports whether a switch is on.
func (p Preferences) Has(name Preference) bool { return p.Value(name) == On }

// Look gives how the person likes boards drawn.
func (p Preferences) Look() render.Look {
	desk, _ := render.ParseColour(p[Desk])
	return render.Look{Dark: p[Theme] == "dark", Paper: p[Design] == "paper", Desk: desk, Highlight: p.Has(Coordinates)}
}

// Block stops, or lets through again, one person's challenges, invitations and table talk to another.
func Block(tx *store.Tx, person, blocked PersonID, on bool) {
	tx.Exec(`DELETE FROM blocks WHERE person_id = ? AND blocked_id = ?`, person, blocked)
	tx.Exec(`INSERT INTO blocks (person_id, blocked_id) SELECT ?, ? WHERE ?`, person, blocked, on)
}

// Blocks reports whether a person has blocked another.
func Blocks(tx *store.Tx, person, other PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM blocks WHERE person_id = ? AND blocked_id = ?`, person, other)
}

// TakesInvitations reports whether a person may be challenged or invited by another.
func TakesInvitations(tx *store.Tx, person, from PersonID) bool {
	return LoadPreferences(tx, person).Has(Invites) && !Blocks(tx, person, from)
}

// CommonLanguage gives the language that a room's moderators have chosen, or else the default.
func CommonLanguage(tx *store.Tx, in ID) chat.Language {
	return cmp.Or(store.Value[chat.Language](tx, `SELECT language FROM rooms WHERE id = ?`, in), text.Default)
}

// PersonLanguage gives a person's choice, else that of their platform's locale, else the room's.
func PersonLanguage(tx *store.Tx, person PersonID, in ID) chat.Language {
	chosen, remembered := ownLanguages(tx, person)
	if own := cmp.Or(chosen, remembered); own != "" {
		return own
	}
	return CommonLanguage(tx, in)
}

func ownLanguages(tx *store.Tx, person PersonID) (chosen, remembered chat.Language) {
	tx.First(`SELECT coalesce((SELECT value FROM preferences WHERE person_id = id AND name = ? AND value != ?), ''), locale
		FROM people WHERE id = ?`, Language, Auto, person).Scan(&chosen, &remembered)
	return chosen, remembered
}

// SharedLanguage gives the language for one message to several people: theirs if they all read the same, and
// otherwise the room's, so that none of them gets another's.
func SharedLanguage(tx *store.Tx, people []PersonID, in ID) chat.Language {
	languages := slices.Compact(list.Map(people, func(person PersonID) chat.Language { return PersonLanguage(tx, person, in) }))
	if len(languages) == 1 {
		return languages[0]
	}
	return CommonLanguage(tx, in)
}

// ChatLanguage gives the language of a private chat's person, and of any other chat's room.
func ChatLanguage(tx *store.Tx, id ChatID) chat.Language {
	var person PersonID
	var home ID
	if tx.First(`SELECT person_id, home_room_id FROM accounts JOIN people ON id = person_id WHERE private_chat_id = ?`, id).
		Scan(&person, &home) {
		return PersonLanguage(tx, person, home)
	}
	return CommonLanguage(tx, store.Value[ID](tx, `SELECT room_id FROM chats
		JOIN communities ON communities.network = chats.network AND communities.key = community WHERE id = ?`, id))
}

// AuthorLanguage is PersonLanguage for an event's author, whom the bot need not know yet. It writes nothing.
func AuthorLanguage(tx *store.Tx, network chat.Network, event chat.Event) chat.Language {
	person := FindPerson(tx, network, event.From.ID)
	chosen, remembered := ownLanguages(tx, person)
	if event.Locale != "" {
		remembered = text.LanguageOf(event.Locale)
	}
	switch own := cmp.Or(chosen, remembered); {
	case own != "":
		return own
	case event.Chat.IsPrivate():
		return CommonLanguage(tx, cmp.Or(Home(tx, person), Lobby))
	default:
		return CommonLanguage(tx, OfCommunity(tx, network, event.Chat.Community))
	}
}

// OfCommunity gives a community's room, or 0 if it has none yet.
func OfCommunity(tx *store.Tx, network chat.Network, community chat.CommunityID) ID {
	return store.Value[ID](tx, `SELECT room_id FROM communities WHERE network = ? AND key = ?`, network, community)
}

// NoteLocale remembers the locale that came with a person's event, if one did, for the messages that answer
// no event of theirs and the events that come without one.
func NoteLocale(tx *store.Tx, person PersonID, locale string) {
	if locale != "" {
		tx.Exec(`UPDATE people SET locale = ?1 WHERE id = ?2 AND locale != ?1`, text.LanguageOf(locale), person)
	}
}
