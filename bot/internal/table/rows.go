package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/game"
)

// column is a column of the SQL table tables, with the field that it holds.
type column struct {
	name  string
	field any
}

func (t *Table) columns(clock *string) []column {
	return []column{
		{"room_id", &t.Room}, {"state", &t.Stage}, {"since", &t.Since}, {"started_at", &t.StartedAt}, {"game", &t.Type},
		{"rule", &t.Settings.Rule}, {"opening", &t.Settings.Opening}, {"refuse_fouls", &t.Settings.RefuseFouls},
		{"clock", clock}, {"clock_chosen", &t.ClockChosen}, {"rated", &t.Rated}, {"mode_forced", &t.ModeForced},
		{"hint", &t.Hint}, {"power_chosen", &t.PowerChosen},
		{"host_turn", &t.HostTurn}, {"edition", &t.edition}, {"guest_handle", &t.GuestHandle}, {"rematch_of", &t.RematchOf},
		{"xobot_power", &t.XobotPower}, {"next_power", &t.NextPower}, {"delay_credit", &t.delayCredit},
		{"turn_seen", &t.turnSeen}, {"joined_late", &t.joinedLate}, {"warned", &t.Warned}, {"undo", &t.Undo},
		{"locked", &t.Locked}, {"hidden", &t.Hidden}, {"tutored", &t.Tutored}, {"recorded", &t.Recorded}, {"ruling", &t.Ruling},
		{"match_id", &t.Match.ID}, {"event_name", &t.Match.Tournament}, {"event_round", &t.Match.Round},
		{"no_show", &t.Match.NoShow}, {"position", &t.position}, {"stalls_seen", &t.stallsSeen},
		{"board_refused", &t.boardRefused}, {"refusal_credit", &t.refusalCredit}, {"outage_credited_to", &t.outageCreditedTo},
		{"by_link", &t.ByLink}, {"met_in_shared", &t.metInShared}, {"from_position", &t.From},
		{"series_games", &t.Games}, {"series_host", &t.Before.Host}, {"series_guest", &t.Before.Guest},
		{"purged", &t.Purged},
	}
}

func (t *Table) fields(clock *string) []any {
	return list.Map(t.columns(clock), func(c column) any { return c.field })
}

var selectTable, insertTable, updateTable = tableQueries()

func tableQueries() (read, insert, update string) {
	names := list.Map(new(Table).columns(nil), func(c column) string { return c.name })
	columns, values := strings.Join(names, ", "), `(?`+strings.Repeat(", ?", len(names)-1)+`)`
	return `SELECT ` + columns + ` FROM tables WHERE id = ?`,
		`INSERT INTO tables (` + columns + `) VALUES ` + values + ` RETURNING id`,
		`UPDATE tables SET (` + columns + `) = ` + values + ` WHERE id = ?`
}

// State gives a table as it stands at the Env's time, or nil if there is none of that number.
func State(e env.Env, id ID) *Table {
	if t := recall(e, id); t != nil {
		return t
	}
	t := &Table{env: e, ID: id}
	var clock string
	if !e.Tx.First(selectTable, id).Scan(t.fields(&clock)...) {
		return nil
	}
	for row := range e.Tx.Rows(`SELECT role, person_id, coalesce(chat_id, 0), elo, elo_change, pick, warned, back_by, courtesy,
		fallback_chat_id FROM players WHERE table_id = ?`, id) {
		var role int
		var p Player
		row.Scan(&role, &p.Person, &p.Chat, &p.Elo, &p.EloChange, &p.Pick, &p.warned, &p.BackBy, &p.Courtesy, &p.Fallback)
		*t.Players()[role] = p
	}
	var err error
	if t.Settings.Clock, err = game.ParseClock(clock); err == nil && t.From != "" {
		t.Terms, err = t.StartingFrom(t.From)
	}
	if err == nil && !t.StartedAt.IsZero() {
		var actions []game.Action
		if actions, err = loadActions(e.Tx, id); err == nil {
			t.actions = len(actions)
			t.Game, err = game.Replay(t.Settings, actions)
		}
	}
	if err != nil {
		e.Tx.Fail(fmt.Errorf("table %d: %w", id, err))
		return nil
	}
	return t
}

// savePlayer leaves a row alone that has not changed, as after most moves: writing it would dirty each of its indexes.
const savePlayer = `INSERT INTO players (table_id, role, ` + playerColumns + `)
	VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
	SET (` + playerColumns + `) = (` + newPlayerColumns + `) WHERE (` + playerColumns + `) IS NOT (` + newPlayerColumns + `)`

const (
	playerColumns    = `person_id, chat_id, active, elo, elo_change, pick, warned, back_by, courtesy, fallback_chat_id`
	newPlayerColumns = `excluded.person_id, excluded.chat_id, excluded.active, excluded.elo, excluded.elo_change, excluded.pick,
		excluded.warned, excluded.back_by, excluded.courtesy, excluded.fallback_chat_id`
)

// Save writes the table, giving a new one its ID, and sets its Timer.
func (t *Table) Save() {
	tx := t.env.Tx
	halves, moved := t.findPosition()
	if fields := t.fields(new(t.Settings.Clock.String())); t.ID == 0 {
		t.ID = store.Value[ID](tx, insertTable, fields...)
	} else {
		tx.Exec(updateTable, append(fields, t.ID)...)
	}
	if moved {
		t.saveHalves(halves)
	}
	t.savePlayers([2]Player{})
	Timer.SetOn(tx, t.ID, t.nextAlarm().due, t.WaitsOn().Network)
	t.noteSaved()
	Changed.Fire(t.env, t)
}

// savePlayers writes those who differ from what they were.
func (t *Table) savePlayers(were [2]Player) {
	for role, p := range t.Players() {
		if p.Person != 0 && *p != were[role] {
			t.env.Tx.Exec(savePlayer, t.ID, role, p.Person, p.Chat, t.Stage == Waiting || t.Stage == Live, p.Elo, p.EloChange, p.Pick,
				p.warned, p.BackBy, p.Courtesy, p.Fallback)
		}
	}
}

// saveTurn is Save for a game that goes on, after advance. It leaves out what that cannot change, since each column that is
// written costs its indexes, and it never puts the Timer off, which is harmless if early.
func (t *Table) saveTurn(playersBefore [2]Player) {
	halves, moved := t.findPosition()
	t.env.Tx.Exec(`UPDATE tables SET hint = ?, delay_credit = ?, turn_seen = ?, warned = ?, no_show = ?, position = ?,
		stalls_seen = ?, board_refused = ?, refusal_credit = ?, outage_credited_to = ? WHERE id = ?`,
		t.Hint, t.delayCredit, t.turnSeen, t.Warned, t.Match.NoShow, t.position,
		t.stallsSeen, t.boardRefused, t.refusalCredit, t.outageCreditedTo, t.ID)
	if moved {
		t.saveHalves(halves)
	}
	t.savePlayers(playersBefore)
	Timer.SetNoLaterOn(t.env.Tx, t.ID, t.nextAlarm().due, t.WaitsOn().Network)
	t.noteSaved()
	Changed.Fire(t.env, t)
}

// saveTurnSeen is Save for a table of which nothing else has changed but its credit. Its Timer may then be early, which is
// harmless.
func (t *Table) saveTurnSeen() {
	t.env.Tx.Exec(`UPDATE tables SET turn_seen = 1, stalls_seen = ?, refusal_credit = ?, outage_credited_to = ? WHERE id = ?`,
		t.stallsSeen, t.refusalCredit, t.outageCreditedTo, t.ID)
	t.noteSaved()
}

func (t *Table) deleteRow() {
	t.env.Tx.Exec(`DELETE FROM tables WHERE id = ?`, t.ID)
	t.noteWritten()
	Changed.Fire(t.env, t)
}

// record applies an action at the present time and adds it to the game's list, or returns the refusal of the rules.
func (t *Table) record(a game.Action) error {
	a.At, a.Time = t.elapsed(), a.Time.Truncate(time.Millisecond)
	err := t.Game.Apply(a)
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		return &Refusal{Refusal: *refusal, Table: t}
	} else if err != nil {
		return err
	}
	t.actions++
	value := map[game.ActionKind]int64{
		game.Place: int64(a.Point), game.Offer: int64(a.Point), game.Choose: int64(a.Point), game.TakeColour: int64(a.Colour),
		game.Declare: int64(a.Count), game.Credit: a.Time.Milliseconds(), game.AddTime: a.Time.Milliseconds(),
		game.Resume: a.Time.Milliseconds(),
	}[a.Kind]
	t.env.Tx.Exec(`INSERT INTO actions (table_id, number, kind, seat, value, at) VALUES (?, ?, ?, ?, ?, ?)`,
		t.ID, t.actions, a.Kind, a.Seat, value, a.At)
	t.noteWritten()
	return nil
}

// loadActions reads a game's actions as one text, which takes a third of the time that a row for each does.
func loadActions(tx *store.Tx, id ID) ([]game.Action, error) {
	const columns = 4
	words := strings.Fields(store.Value[string](tx, `SELECT coalesce(group_concat(concat_ws(' ', kind, seat, value, at), ' '), '')
		FROM (SELECT kind, seat, value, at FROM actions WHERE table_id = ? ORDER BY number)`, id))
	if len(words)%columns != 0 {
		return nil, errors.New("an action's kind is not one word")
	}
	actions := make([]game.Action, 0, len(words)/columns)
	for row := range slices.Chunk(words, columns) {
		// The other columns can hold only integers.
		seat, _ := strconv.ParseInt(row[1], 10, 64)
		value, _ := strconv.ParseInt(row[2], 10, 64)
		at, _ := strconv.ParseInt(row[3], 10, 64)
		a := game.Action{Kind: game.ActionKind(row[0]), Seat: game.Seat(seat), At: time.Duration(at) * time.Millisecond}
		switch a.Kind {
		case game.Place, game.Offer, game.Choose:
			a.Point = game.Point(value)
		case game.TakeColour:
			a.Colour = game.Colour(value)
		case game.Declare:
			a.Count = int(value)
		default:
			a.Time = time.Duration(value) * time.Millisecond
		}
		actions = append(actions, a)
	}
	return actions, nil
}

func (t *Table) countUndos(seat game.Seat) int {
	return store.Value[int](t.env.Tx, `SELECT count(*) FROM actions WHERE table_id = ? AND seat = ? AND kind IN (?, ?, ?)`,
		t.ID, seat, game.Retract, game.AskUndo, game.ProposeUndo)
}

func (t *Table) countPauses(seat game.Seat) int {
	return store.Value[int](t.env.Tx, `SELECT count(*) FROM actions WHERE table_id = ? AND seat = ? AND kind = ?`,
		t.ID, seat, game.AskPause)
}

// lastResume gives the seat of the action that ended the latest pause, and how long that had lasted.
func (t *Table) lastResume() (seat game.Seat, lasted time.Duration) {
	t.env.Tx.First(`SELECT seat, at - (SELECT max(at) FROM actions WHERE table_id = ?1 AND kind = ?2 AND number < resume.number)
		FROM actions AS resume WHERE table_id = ?1 AND kind = ?3 ORDER BY number DESC LIMIT 1`, t.ID, game.AskPause, game.Resume).
		Scan(&seat, &lasted)
	return seat, lasted
}

// addAbort records that a person calls a game off, and gives how often they have done so within abortWindow.
func (t *Table) addAbort(person room.PersonID) int {
	t.env.Tx.Exec(`DELETE FROM aborts WHERE person_id = ? AND at <= ?`, person, t.env.Now.Add(-abortWindow))
	t.env.Tx.Exec(`INSERT INTO aborts (person_id, at) VALUES (?, ?)`, person, t.env.Now)
	return store.Value[int](t.env.Tx, `SELECT count(*) FROM aborts WHERE person_id = ?`, person)
}

// CannotMerge reports whether two people are at one table, or have too many games between them to be one.
func CannotMerge(e env.Env, a, b room.PersonID) bool {
	games := Of(e, a, Live)
	return len(games)+len(Of(e, b, Live)) > MostGames ||
		slices.ContainsFunc(append(games, Of(e, a, Waiting)...), func(t *Table) bool { return t.Seats(b) })
}

// MergePeople gives one person's places at tables to another, who may be room.Former.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE players SET person_id = ? WHERE person_id = ?`, into, from)
	if into.IsReal() {
		tx.Exec(`UPDATE OR IGNORE visitors SET person_id = ? WHERE person_id = ?`, into, from)
		tx.Exec(`DELETE FROM visitors WHERE person_id = ?1
			AND EXISTS (SELECT 1 FROM players WHERE table_id = visitors.table_id AND person_id = ?1)`, into)
		tx.Exec(`UPDATE aborts SET person_id = ? WHERE person_id = ?`, into, from)
	}
}

// ForgetHandles takes a person out of the challenges that name them by a handle.
func ForgetHandles(e env.Env, person room.PersonID) {
	for _, network := range schedule.Networks(e.Tx) {
		named := room.Speaker{Person: person, Handle: room.AccountOn(e.Tx, network, person).Handle, Chat: room.Chat{Network: network}}
		for _, t := range loadAll(e, `SELECT id FROM tables WHERE guest_handle = ? AND guest_handle != ''`, named.Handle) {
			if t.IsFor(named) {
				// As its guest, they are then expelled and forgotten like any other.
				t.Guest.Person, t.GuestHandle = person, ""
				t.Save()
			}
		}
	}
}

// MergeRooms moves one room's tables to another.
func MergeRooms(tx *store.Tx, from, into room.ID) {
	tx.Exec(`UPDATE tables SET room_id = ? WHERE room_id = ?`, into, from)
}

// MergeChats has those who play in one chat play in another.
func MergeChats(tx *store.Tx, from, into room.ChatID) {
	tx.Exec(`UPDATE players SET chat_id = ? WHERE chat_id = ?`, into, from)
}
