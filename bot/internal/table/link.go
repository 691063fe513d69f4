package table

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
	"unicode"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// This file has the ways in which people who share no room meet at a table: by its code, or in a shared chat.

// Code admits its holder to one challenge. It is in lower case, without a hyphen.
type Code string

// codeLength gives nearly 50 random bits.
const codeLength = 10

var codeShape = regexp.MustCompile(`^[a-z2-7]{10}$`)

// isWellFormed asks for a letter and a digit, so that no word and no number is taken for a code.
func (c Code) isWellFormed() bool {
	return codeShape.MatchString(string(c)) && strings.ContainsAny(string(c), "234567") && strings.Trim(string(c), "234567") != ""
}

// ReadCode recognises a code typed in lower case, alone or at the end of its link.
func ReadCode(word string) (Code, bool) {
	word = word[strings.LastIndexByte(word, '=')+1:]
	code := Code(room.AsCode(word))
	return code, code.isWellFormed() && strings.ContainsFunc(word, unicode.IsLetter)
}

// Spelt gives the code as people are shown it.
func (c Code) Spelt() string {
	return strings.ToUpper(string(c[:codeLength/2] + "-" + c[codeLength/2:]))
}

// Code gives the table's code, or "".
func (t *Table) Code() Code {
	return store.Value[Code](t.env.Tx, `SELECT code FROM challenge_codes WHERE table_id = ?`, t.ID)
}

// Share gives a saved challenge a code, unless it has one. That may put off its Expiry.
func (t *Table) Share() {
	expiry := t.Expiry()
	var code Code
	for !code.isWellFormed() {
		code = Code(strings.ToLower(rand.Text()[:codeLength]))
	}
	t.env.Tx.Exec(`INSERT INTO challenge_codes (table_id, code) VALUES (?, ?) ON CONFLICT (table_id) DO NOTHING`, t.ID, code)
	t.Warned = t.Warned && t.Expiry().Equal(expiry)
	t.Save()
}

// Unshare withdraws a challenge's code. One that only the code has kept open then expires, without a warning.
func (t *Table) Unshare() {
	t.env.Tx.Exec(`DELETE FROM challenge_codes WHERE table_id = ?`, t.ID)
	t.Warned = t.Warned || !t.Expiry().After(t.env.Now)
	t.Save()
}

// WithCode gives the table that has a code, at whatever stage, or nil.
func WithCode(e env.Env, code Code) *Table {
	return State(e, store.Value[ID](e.Tx, `SELECT table_id FROM challenge_codes WHERE code = ?`, code))
}

// AwaitsLink reports whether the guest's place is only for whoever has the code, or is in the host's shared chat.
func (t *Table) AwaitsLink() bool { return t.ByLink && t.IsOpen() }

// AcceptByCode is Accept for the holder of the code.
func (t *Table) AcceptByCode(guest room.Speaker, lots *mathrand.Rand) error {
	t.ByLink = true
	return t.Accept(guest, lots)
}

// needsLobby reports whether a game by link between the host and another is for the Lobby, since one of them does not belong to
// the table's room, or no longer does.
func (t *Table) needsLobby(guest room.PersonID) bool {
	belongs := func(person room.PersonID) bool { return !person.IsReal() || room.HasArrived(t.env.Tx, t.Room, person) }
	return t.ByLink && (t.Room == room.Lobby || !belongs(t.Host.Person) || !belongs(guest))
}

// enterLobby gives those who have a seat a rating in the Lobby.
func (t *Table) enterLobby() {
	for _, p := range t.Players() {
		if p.Person.IsReal() {
			room.EnterLobby(t.env.Tx, t.env.Now, p.Person, room.NameOf(t.env.Tx, t.Room, p.Person))
		}
	}
}

// moveToLobby leaves behind the watchers, whom the Lobby may not know.
func (t *Table) moveToLobby(guest room.Speaker) {
	room.EnterLobby(t.env.Tx, t.env.Now, guest.Person, guest.Name)
	t.enterLobby()
	if t.Room == room.Lobby {
		return
	}
	// The pages that list the table in its room have to hear that it has gone.
	Changed.Fire(t.env, t)
	t.env.Tx.Exec(`DELETE FROM visitors WHERE table_id = ? AND standing != ?`, t.ID, Kicked)
	t.Room = room.Lobby
}

// IsKnownTo reports whether a speaker may name the table from where they are. A game that came about by a link may be played in
// a chat of another room. Its players then know it anywhere and, if it is the Lobby's, so does everyone in a chat that shows it.
// Until it is taken, a host who has quit its room knows it in their private chat.
func (t *Table) IsKnownTo(s room.Speaker) bool {
	return s.Knows(t.env, t.Room) || t.ByLink && (!t.IsOpen() || s.Chat.Private) && s.Person.IsReal() &&
		(t.Seats(s.Person) && !room.IsBanned(t.env.Tx, t.env.Now, t.Room, s.Person) || t.Room == room.Lobby && t.IsShownIn(s.Chat.ID))
}
