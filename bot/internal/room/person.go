package room

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// PersonID is a person, whatever their name and platform.
type PersonID int64

// These two are members of no room.
const (
	// Xobot is the built-in opponent.
	Xobot PersonID = 1
	// Former takes the place, in other people's games, of anyone who has been forgotten.
	Former PersonID = 2
)

// XobotName is what the built-in opponent is called in every language.
const XobotName = "Xobot"

// IsReal is false for Xobot, for Former and for nobody.
func (p PersonID) IsReal() bool { return p > Former }

// Speaker is the person behind an event, and where they spoke.
type Speaker struct {
	// Person is 0 for someone who writes as the group.
	Person PersonID
	Name   string
	// Handle is in lower case.
	Handle string
	Room   ID
	Chat   Chat
	// OnPage is set if they speak on the live board. Chat then gets the games that they begin, but no replies.
	OnPage bool
}

// Knows reports whether the speaker may act in a room from where they are: it is this chat's, or the chat is private
// and the room is one of theirs.
func (s Speaker) Knows(e env.Env, in ID) bool {
	return in == s.Room || s.Chat.Private && IsMember(e.Tx, in, s.Person) && !IsBanned(e.Tx, e.Now, in, s.Person)
}

// Identify gives an event's speaker, recording the room, chat and person if they are new. A private
// chat belongs to the person's home room.
func Identify(tx *store.Tx, now time.Time, network chat.Network, place chat.Chat, user chat.User) Speaker {
	s := Speaker{Chat: EnsureChat(tx, network, place)}
	if user.ID == "" {
		s.Room = ensureRoom(tx, network, place)
		return s
	}
	s.Person, s.Name, s.Handle = ensurePerson(tx, network, user), displayName(user), strings.ToLower(user.Handle)
	if s.Chat.Private {
		s.Room = Home(tx, s.Person)
		tx.Exec(`UPDATE accounts SET private_chat_id = ?1 WHERE network = ?2 AND key = ?3 AND private_chat_id IS NOT ?1`,
			s.Chat.ID, network, user.ID)
	} else {
		s.Room = ensureRoom(tx, network, place)
	}
	// A private chat does not know the nickname that someone goes by in their home room.
	keepName := s.Chat.Private && s.Room != Lobby
	tx.Exec(`INSERT INTO members (room_id, person_id, name, seen_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET name = iif(?, name, excluded.name), seen_at = excluded.seen_at, gone = 0,
		name_is_new = name_is_new OR NOT ?5 AND name != excluded.name`,
		s.Room, s.Person, s.Name, now, keepName)
	return s
}

// Introduce gives the person behind an account that the speaker mentioned, making them known to the room.
func Introduce(tx *store.Tx, by Speaker, user chat.User) PersonID {
	person := ensurePerson(tx, by.Chat.Network, user)
	tx.Exec(`INSERT OR IGNORE INTO members (room_id, person_id, name) VALUES (?, ?, ?)`, by.Room, person, displayName(user))
	return person
}

// FindPerson gives the person behind an account, or 0.
func FindPerson(tx *store.Tx, network chat.Network, user chat.UserID) PersonID {
	return store.Value[PersonID](tx, `SELECT person_id FROM accounts WHERE network = ? AND key = ?`, network, user)
}

func ensurePerson(tx *store.Tx, network chat.Network, user chat.User) PersonID {
	handle := strings.ToLower(user.Handle)
	var person PersonID
	var known string
	if !tx.First(`SELECT person_id, handle FROM accounts WHERE network = ? AND key = ?`, network, user.ID).Scan(&person, &known) {
		person = store.Value[PersonID](tx, `INSERT INTO people DEFAULT VALUES RETURNING id`)
		tx.Exec(`INSERT INTO accounts (network, key, person_id, handle) VALUES (?, ?, ?, '')`, network, user.ID, person)
	}
	if handle != known && handle != "" {
		// A handle can pass from one account to another.
		tx.Exec(`UPDATE accounts SET handle = '' WHERE network = ? AND handle = ?`, network, handle)
		tx.Exec(`UPDATE accounts SET handle = ? WHERE network = ? AND key = ?`, handle, network, user.ID)
	}
	return person
}

func displayName(user chat.User) string {
	return cmp.Or(text.Tidy(user.Name, text.NameLength), text.Tidy(user.Handle, text.NameLength), string(user.ID))
}

// ByHandle gives the member of the speaker's room who has a handle on the speaker's platform, or 0. The
// same handle on another platform may be anyone.
func ByHandle(tx *store.Tx, by Speaker, handle string) PersonID {
	return store.Value[PersonID](tx, `SELECT person_id FROM accounts JOIN members USING (person_id)
		WHERE network = ? AND handle = ? AND handle != '' AND room_id = ?`, by.Chat.Network, strings.ToLower(handle), by.Room)
}

// ByName gives the members of a room who go by a name, in any letter case.
func ByName(tx *store.Tx, room ID, name string) []PersonID {
	if utf8.RuneCountInString(name) > text.NameLength {
		return nil
	}
	// SQLite knows the cases of ASCII letters alone, so the pattern lists each letter's.
	var pattern []rune
	for _, letter := range name {
		cases := []rune{letter}
		for other := unicode.SimpleFold(letter); other != letter; other = unicode.SimpleFold(other) {
			cases = append(cases, other)
		}
		if len(cases) > 1 || strings.ContainsRune("*?[", letter) {
			cases = slices.Concat([]rune{'['}, cases, []rune{']'})
		}
		pattern = append(pattern, cases...)
	}
	return store.Column[PersonID](tx, `SELECT person_id FROM members WHERE room_id = ? AND name GLOB ?`, room, string(pattern))
}

// IsMember reports whether a room knows a person, who has not quit it.
func IsMember(tx *store.Tx, room ID, person PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM members WHERE room_id = ? AND person_id = ? AND NOT gone`, room, person)
}

// Quit takes from a person what belonging to a community gave them, and gives its room. Their rating waits for their return.
func Quit(tx *store.Tx, person PersonID, network chat.Network, community chat.CommunityID) ID {
	in := OfCommunity(tx, network, community)
	tx.Exec(`UPDATE members SET gone = 1 WHERE room_id = ? AND person_id = ?`, in, person)
	ListModerator(tx, in, person, false)
	tx.Exec(`UPDATE people SET home_room_id = ? WHERE id = ? AND home_room_id = ?`, Lobby, person, in)
	return in
}

// Home gives the room that a person's private chats belong to.
func Home(tx *store.Tx, person PersonID) ID {
	return store.Value[ID](tx, `SELECT home_room_id FROM people WHERE id = ?`, person)
}

// SetHome makes a room the one that a person's private chats belong to.
func SetHome(tx *store.Tx, person PersonID, room ID) {
	tx.Exec(`UPDATE people SET home_room_id = ? WHERE id = ?`, room, person)
}

// NameOf gives what a room calls a member, or "".
func NameOf(tx *store.Tx, in ID, person PersonID) string {
	return store.Value[string](tx, `SELECT name FROM members WHERE room_id = ? AND person_id = ?`, in, person)
}

// PrivateChat gives a private chat in which the bot may write to a person unasked, or 0.
func PrivateChat(tx *store.Tx, person PersonID) ChatID {
	if !LoadPreferences(tx, person).Has(Messages) {
		return 0
	}
	return store.Value[ChatID](tx, `SELECT private_chat_id FROM accounts WHERE person_id = ? AND private_chat_id NOTNULL`, person)
}

// Account is a person's account on one network. PrivateChat is set whether or not they like to be written to.
type Account struct {
	ID          chat.UserID
	Handle      string
	PrivateChat ChatID
}

// AccountOn gives a person's account on a network, or the zero Account.
func AccountOn(tx *store.Tx, network chat.Network, person PersonID) (a Account) {
	tx.First(`SELECT key, handle, coalesce(private_chat_id, 0) FROM accounts WHERE person_id = ? AND network = ?`, person, network).
		Scan(&a.ID, &a.Handle, &a.PrivateChat)
	return a
}

// Arrive makes a room the home of a speaker who has come to it by a link.
func Arrive(tx *store.Tx, now time.Time, in ID, s Speaker) {
	tx.Exec(`INSERT INTO members (room_id, person_id, name, seen_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET seen_at = excluded.seen_at, gone = 0`, in, s.Person, s.Name, now)
	SetHome(tx, s.Person, in)
}

// HasArrived reports whether a person has used the bot in a room, and has not quit it. Being mentioned there is not enough.
func HasArrived(tx *store.Tx, in ID, person PersonID) bool {
	m := LoadMember(tx, in, person)
	return m.Seen && !m.Gone
}

// EnterLobby gives a person a rating in the Lobby, which is open to all, unless they have one. Their home stays what it is.
func EnterLobby(tx *store.Tx, now time.Time, person PersonID, name string) {
	tx.Exec(`INSERT INTO members (room_id, person_id, name, seen_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET seen_at = excluded.seen_at`, Lobby, person, name, now)
}

// MergeRooms points one room's communities at another, whose settings and moderators stand. Bans hold
// in both. The features then move their own rows, and EraseRoom comes last.
func MergeRooms(tx *store.Tx, from, into ID) {
	revokeCode(tx, RoomCode, int64(from))
	tx.Exec(`UPDATE communities SET room_id = ? WHERE room_id = ?`, into, from)
	tx.Exec(`UPDATE people SET home_room_id = ? WHERE home_room_id = ?`, into, from)
	// The longer of two bans stands: max is null if either is, and null is for good.
	tx.Exec(`INSERT INTO bans (account, room_id, until) SELECT account, ?, until FROM bans WHERE room_id = ?
		ON CONFLICT DO UPDATE SET until = max(until, excluded.until)`, into, from)
	tx.Exec(`DELETE FROM bans WHERE room_id = ?`, from)
	tx.Exec(`DELETE FROM moderators WHERE room_id = ?`, from)
}

// EraseRoom deletes a room that has been merged into another. It fails if any row still refers to it.
func EraseRoom(tx *store.Tx, id ID) { tx.Exec(`DELETE FROM rooms WHERE id = ? AND id != ?`, id, Lobby) }

// ShareNetwork reports whether two people have accounts on the same platform.
func ShareNetwork(tx *store.Tx, a, b PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM accounts a JOIN accounts b USING (network)
		WHERE a.person_id = ? AND b.person_id = ?`, a, b)
}

// MergePeople gives one person's accounts to another, whose settings win. It comes after the features have moved their own rows.
func MergePeople(tx *store.Tx, from, into PersonID) {
	tx.Exec(`UPDATE accounts SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE preferences SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE moderators SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE blocks SET person_id = ?1 WHERE person_id = ?2 AND blocked_id != ?1`, into, from)
	tx.Exec(`UPDATE OR IGNORE blocks SET blocked_id = ?1 WHERE blocked_id = ?2 AND person_id != ?1`, into, from)
	tx.Exec(`UPDATE people SET home_room_id = (SELECT home_room_id FROM people WHERE id = ?)
		WHERE id = ? AND home_room_id = ?`, from, into, Lobby)
	tx.Exec(`UPDATE people SET locale = (SELECT locale FROM people WHERE id = ?) WHERE id = ? AND locale = ''`, from, into)
	erasePerson(tx, from)
}

// Forget erases a person, once the features have let go of them. It gives their private chats, which
// are left for a last message; EraseChat takes those.
func Forget(tx *store.Tx, now time.Time, person PersonID) []ChatID {
	// A ban on one account covers any that were linked to it later, also once the link is gone.
	for _, in := range store.Column[ID](tx, `SELECT DISTINCT room_id FROM bans`) {
		for _, hash := range accountHashes(tx, person) {
			var until time.Time
			if tx.First(`SELECT until FROM bans WHERE account = ? AND room_id = ? AND (until ISNULL OR until > ?)`,
				hash, in, now).Scan(&until) {
				Ban(tx, in, person, until)
			}
		}
	}
	private := store.Column[ChatID](tx, `SELECT private_chat_id FROM accounts WHERE person_id = ? AND private_chat_id NOTNULL`,
		person)
	erasePerson(tx, person)
	return private
}

func erasePerson(tx *store.Tx, person PersonID) {
	revokeCode(tx, PersonCode, int64(person))
	tx.Exec(`DELETE FROM people WHERE id = ?`, person)
}

// EraseChat erases a private chat, unless someone has been using it since.
func EraseChat(tx *store.Tx, id ChatID) {
	tx.Exec(`DELETE FROM chats WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM accounts WHERE private_chat_id = ?1)`, id)
}
