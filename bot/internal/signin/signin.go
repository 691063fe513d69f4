// Package signin keeps who is signed in to the live board, and decides as whom and where their page speaks.
package signin

import (
	"crypto/rand"
	"crypto/sha256"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

// ID is a sign-in, or a personal link that has yet to become one.
type ID int64

// How long a link can be used, and how long a sign-in lasts.
const (
	LinkLife = 10 * time.Minute
	Life     = 30 * 24 * time.Hour
)

// kind is how a token came about. The names are stored, so they never change.
type kind string

const (
	personalLink kind = "link"
	byLink       kind = "browser"
	byApp        kind = "app"
)

// mostOfKind bounds a person's tokens, of which the oldest give way. Each opening of an app makes one, which must not push out
// a browser's.
const mostOfKind = 20

// The hooks. Ended is fired when any of a person's sign-ins has been ended, and SigningOut before they end all.
const (
	Ended      env.Hook[room.PersonID] = "sign-ins ended"
	SigningOut env.Hook[room.PersonID] = "signing out"
)

func hashOf(token live.Token) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// IssueLink makes a personal link's token for someone who has asked in a chat. first is the table that it opens, or 0.
func IssueLink(e env.Env, person room.PersonID, in room.Chat, first table.ID) (ID, live.Token) {
	return insert(e, person, channelOf(e.Tx, in), first, personalLink)
}

// Begin signs in someone for whom their platform has vouched.
func Begin(e env.Env, person room.PersonID, in room.Chat) live.Token {
	_, token := insert(e, person, channelOf(e.Tx, in), 0, byApp)
	return token
}

// channelOf keeps the games that a page begins out of the thread of the game that it was opened from.
func channelOf(tx *store.Tx, in room.Chat) room.ChatID {
	parent := room.FindChat(tx, in.Network, in.Parent)
	if parent != 0 && room.IsAllowedChat(tx, in.Network, room.LoadChat(tx, parent).Place()) {
		return parent
	}
	return in.ID
}

func insert(e env.Env, person room.PersonID, in room.ChatID, first table.ID, as kind) (ID, live.Token) {
	token, life := live.Token(rand.Text()), Life
	if as == personalLink {
		life = LinkLife
	}
	e.Tx.Exec(`DELETE FROM sign_ins WHERE id IN (SELECT id FROM sign_ins WHERE expires <= ? LIMIT 100)`, e.Now)
	id := store.Value[ID](e.Tx, `INSERT INTO sign_ins (hash, kind, person_id, chat_id, first_table, expires)
		VALUES (?, ?, ?, ?, ?, ?) RETURNING id`, hashOf(token), as, person, in, first, e.Now.Add(life))
	if e.Tx.Exec(`DELETE FROM sign_ins WHERE id IN (
		SELECT id FROM sign_ins WHERE person_id = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
		person, as, mostOfKind) > 0 {
		Ended.Fire(e, person)
	}
	return id, token
}

// IsLink reports whether a token is that of a link which can still be used.
func IsLink(e env.Env, token live.Token) bool { return find(e, token, true) != 0 }

// Find gives the sign-in that a token stands for, or 0.
func Find(e env.Env, token live.Token) ID { return find(e, token, false) }

func find(e env.Env, token live.Token, isLink bool) ID {
	return store.Value[ID](e.Tx, `SELECT id FROM sign_ins WHERE hash = ? AND (kind = ?) = ? AND expires > ?`,
		hashOf(token), personalLink, isLink, e.Now)
}

// UseLink trades a link for a sign-in. ok is false if the link is unknown, used or too old.
func UseLink(e env.Env, link live.Token) (_ live.SignIn, ok bool) {
	var person room.PersonID
	var in room.ChatID
	var first int64
	if !e.Tx.First(`DELETE FROM sign_ins WHERE id = ? RETURNING person_id, chat_id, first_table`, find(e, link, true)).
		Scan(&person, &in, &first) {
		return live.SignIn{}, false
	}
	_, token := insert(e, person, in, 0, byLink)
	return live.SignIn{Token: token, Table: first}, true
}

// EndAll signs a person out everywhere, and cancels their links.
func EndAll(e env.Env, person room.PersonID) {
	SigningOut.Fire(e, person)
	e.Tx.Exec(`DELETE FROM sign_ins WHERE person_id = ?`, person)
	Ended.Fire(e, person)
}

// MergePeople lets one person's sign-ins go on as another's, since the accounts do. If the other is room.Former, they end.
func MergePeople(e env.Env, from, into room.PersonID) {
	if !into.IsReal() {
		EndAll(e, from)
		return
	}
	e.Tx.Exec(`UPDATE sign_ins SET person_id = ? WHERE person_id = ?`, into, from)
	Ended.Fire(e, from)
}

// MergeChats has the sign-ins from one chat count as from another.
func MergeChats(tx *store.Tx, from, into room.ChatID) {
	tx.Exec(`UPDATE sign_ins SET chat_id = ? WHERE chat_id = ?`, into, from)
}

func load(e env.Env, id ID) (person room.PersonID, in room.ChatID, expires time.Time) {
	e.Tx.First(`SELECT person_id, chat_id, expires FROM sign_ins WHERE id = ? AND expires > ?`, id, e.Now).
		Scan(&person, &in, &expires)
	return person, in, expires
}
