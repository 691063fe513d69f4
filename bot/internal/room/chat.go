// Package room keeps who is who and where: rooms, their chats, people and their accounts.
package room

import (
	"xobot/bot/chat"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// ID is a room: one community, with its own ratings.
type ID int64

// Lobby is the room of people who write to the bot privately and have played nowhere else.
const Lobby ID = 1

// ChatID is a Chat's number in the database.
type ChatID int64

// Chat is a place where the bot reads and writes.
type Chat struct {
	ID      ChatID
	Network chat.Network
	Key     chat.ID
	// Community is empty for a chat that belongs to none.
	Community chat.CommunityID
	// Parent is the channel of a thread.
	Parent chat.ID
	// Private is set if only one person and the bot can read the chat.
	Private bool
}

// Place gives the chat as its platform's events have it, but for the title.
func (c Chat) Place() chat.Chat {
	place := chat.Chat{ID: c.Key, Community: c.Community, Parent: c.Parent, Kind: chat.SharedChat}
	if c.Private {
		place.Kind = chat.PrivateChat
	} else if c.Community != "" {
		place.Kind = chat.CommunityChat
	}
	return place
}

// IsShared reports whether several people can read the chat although it belongs to no community. Its room is the Lobby.
func (c Chat) IsShared() bool { return c.ID != 0 && !c.Private && c.Community == "" }

const titleLength = 64

// LoadChat gives a chat that exists.
func LoadChat(tx *store.Tx, id ChatID) Chat {
	c := Chat{ID: id}
	tx.First(`SELECT network, key, community, parent, community = '' AND NOT shared FROM chats WHERE id = ?`, id).
		Scan(&c.Network, &c.Key, &c.Community, &c.Parent, &c.Private)
	return c
}

// FindChat gives the id of a chat that the bot has been used in, or 0.
func FindChat(tx *store.Tx, network chat.Network, key chat.ID) ChatID {
	return store.Value[ChatID](tx, `SELECT id FROM chats WHERE network = ? AND key = ?`, network, key)
}

// EnsureChat gives a platform's chat, recording it if it is new.
func EnsureChat(tx *store.Tx, network chat.Network, place chat.Chat) Chat {
	id := FindChat(tx, network, place.ID)
	if id == 0 {
		id = store.Value[ChatID](tx, `INSERT INTO chats (network, key, community, parent, shared) VALUES (?, ?, ?, ?, ?) RETURNING id`,
			network, place.ID, place.Community, place.Parent, place.Community == "" && !place.IsPrivate())
	}
	return Chat{ID: id, Network: network, Key: place.ID, Community: place.Community, Parent: place.Parent,
		Private: place.IsPrivate()}
}

// ensureRoom gives a community's room, and the Lobby for a chat that belongs to none.
func ensureRoom(tx *store.Tx, network chat.Network, place chat.Chat) ID {
	if place.Community == "" {
		return Lobby
	}
	title := text.Tidy(place.Title, titleLength)
	id := OfCommunity(tx, network, place.Community)
	switch {
	case id == 0:
		if title == "" {
			title = string(place.Community)
		}
		id = store.Value[ID](tx, `INSERT INTO rooms (name) VALUES (?) RETURNING id`, title)
		tx.Exec(`INSERT INTO communities (network, key, room_id) VALUES (?, ?, ?)`, network, place.Community, id)
	case title != "":
		tx.Exec(`UPDATE rooms SET name = ?1 WHERE id = ?2 AND name != ?1
			AND (SELECT count(*) FROM communities WHERE room_id = ?2) = 1`, title, id)
	}
	return id
}

// IsLinked reports whether a room has several communities.
func IsLinked(tx *store.Tx, id ID) bool {
	return store.Value[bool](tx, `SELECT count(*) > 1 FROM communities WHERE room_id = ?`, id)
}

// Channels lists a community's chats that are no threads.
func Channels(tx *store.Tx, network chat.Network, community chat.CommunityID) []ChatID {
	return store.Column[ChatID](tx, `SELECT id FROM chats WHERE network = ? AND community = ? AND parent = ''`, network, community)
}

// ChatAndThreads lists a chat and the threads in it.
func ChatAndThreads(tx *store.Tx, in Chat) []ChatID {
	return store.Column[ChatID](tx, `SELECT id FROM chats WHERE network = ? AND ? IN (key, parent) ORDER BY id`, in.Network, in.Key)
}

// Move gives a chat and its community new ids. Whatever was recorded under those in the meantime gives way.
func Move(tx *store.Tx, network chat.Network, from, to chat.Chat) {
	tx.Exec(`UPDATE OR REPLACE communities SET key = ? WHERE network = ? AND key = ?`, to.Community, network, from.Community)
	tx.Exec(`DELETE FROM chats WHERE network = ? AND key = ?`, network, to.ID)
	tx.Exec(`UPDATE chats SET key = ?, community = ? WHERE network = ? AND key = ?`, to.ID, to.Community, network, from.ID)
}

// Communities lists those of a network, and "" for its private chats.
func Communities(tx *store.Tx, network chat.Network) []chat.CommunityID {
	return store.Column[chat.CommunityID](tx, `SELECT '' UNION ALL SELECT key FROM communities WHERE network = ?`, network)
}

// SetPrivateChat records a person's private chat on a network, and gives it.
func SetPrivateChat(tx *store.Tx, network chat.Network, person PersonID, key chat.ID) ChatID {
	id := EnsureChat(tx, network, chat.Chat{ID: key, Kind: chat.PrivateChat}).ID
	tx.Exec(`UPDATE accounts SET private_chat_id = ? WHERE network = ? AND person_id = ?`, id, network, person)
	return id
}
