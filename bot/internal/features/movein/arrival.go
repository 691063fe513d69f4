package movein

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

type arrivalID int64

// arrival is a person who goes by a name that waits, and on whom no moderator has decided.
type arrival struct {
	id     arrivalID
	room   room.ID
	person room.PersonID
	listed listedName
}

// arrivalDue is when an arrival is told of: just after the command that brought it, by when the room knows that command's chat.
const arrivalDue schedule.Kind[arrivalID] = "arrival"

func loadArrivals(tx *store.Tx, where string, args ...any) []arrival {
	return store.All(tx, func(row store.Row, a *arrival) {
		row.Scan(&a.id, &a.room, &a.person, &a.listed.id, &a.listed.name, &a.listed.elo)
	}, `SELECT a.id, room_id, a.person_id, listed_id, name, elo `+openArrivals+` AND `+where, args...)
}

const openArrivals = `FROM arrivals a CROSS JOIN listed_names l ON l.id = listed_id WHERE NOT rejected AND l.person_id ISNULL`

// noticeArrival is called for every command. Unless the person's name is new, it costs one look into an index of new names.
func noticeArrival(s command.Scope, person room.PersonID) {
	for _, in := range room.RoomsWithNewName(s.Tx, person) {
		if l := findListed(s.Tx, in, room.NameOf(s.Tx, in, person)); l.waits() {
			const add = `INSERT OR IGNORE INTO arrivals (listed_id, person_id) VALUES (?, ?) RETURNING id`
			if id := store.Value[arrivalID](s.Tx, add, l.id, person); id != 0 {
				arrivalDue.Set(s.Tx, id, s.Now)
			}
		}
		// A list that was matched before they came may yet bring their name.
		if !store.Value[bool](s.Tx, `SELECT 1 FROM imports WHERE room_id = ?`, in) {
			room.SetNameChecked(s.Tx, in, person)
		}
	}
}

// tellOfArrival has one message in the room tell both the person and the moderators. Those on its list of moderators get it in
// private too.
func tellOfArrival(s command.Scope, id arrivalID) error {
	for _, a := range loadArrivals(s.Tx, `a.id = ?`, id) {
		private := list.Map(room.Moderators(s.Tx, a.room), func(moderator room.PersonID) room.ChatID {
			// A button acts in the room that its private chat belongs to.
			if room.Home(s.Tx, moderator) != a.room {
				return 0
			}
			return room.PrivateChat(s.Tx, moderator)
		})
		for _, to := range slices.Concat(room.AnnouncementChats(s.Tx, a.room), private) {
			if to != 0 {
				there := s.In(to)
				outbox.Send(s.Env, to, command.Message(there.Text("arrival.notice",
					text.Part("name", s.Ping(room.LoadChat(s.Tx, to).Network, a.room, a.person)), text.Int("elo", a.listed.elo)),
					a.buttons(there)...))
			}
		}
	}
	return nil
}

func (a arrival) buttons(s command.Scope) []chat.Button {
	which, name := " arrival="+strconv.FormatInt(int64(a.id), 10), s.NameArg("name", a.room, a.person)
	return []chat.Button{
		s.Button("button.approve_arrival", "mod arrivals approve"+which, name),
		s.Button("button.reject_arrival", "mod arrivals reject"+which),
	}
}

func arrivalParam() command.Param {
	read := func(word string) (string, bool) {
		id, err := strconv.ParseInt(word, 10, 64)
		return word, err == nil && id > 0
	}
	return command.Param{Name: "arrival", Key: "ruling", Unnamed: command.Never, Unlisted: true, Read: read}
}
