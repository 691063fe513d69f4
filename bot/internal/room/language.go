package room

import (
	"cmp"

	"xobot/bot/chat"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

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
	var shared chat.Language
	for _, person := range people {
		theirs := PersonLanguage(tx, person, in)
		if shared != "" && theirs != shared {
			return CommonLanguage(tx, in)
		}
		shared = theirs
	}
	if shared == "" {
		return CommonLanguage(tx, in)
	}
	return shared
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
