package puzzle

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/game"
	"xobot/game/engine/solve"
)

// state is how far an attempt has come. The names are stored, so they never change.
type state string

const (
	solving state = "solving"
	solved  state = "solved"
	// refuted follows a move after which the search for a win was exhausted.
	refuted state = "refuted"
	// punished follows a move after which the defender wins by fours.
	punished state = "punished"
	// undecided follows a move after which the search ran out of time.
	undecided state = "undecided"
	// revealed shows the solution.
	revealed state = "revealed"
)

type attemptID int64

// attemptView is an attempt's board, unless that is private.
const attemptView outbox.ViewKind[attemptID] = "puzzle.attempt"

// attempt is a person's latest puzzle in a chat. Each has one board there, from puzzle to puzzle.
type attempt struct {
	command.Scope
	id     attemptID
	person room.PersonID
	name   string
	chat   room.ChatID
	puzzle puzzle
	// symmetry turns the puzzle's stones, and all other points are as the board shows them. Only a stored attempt has one:
	// no puzzle is served turned, so that its number means one board to everyone.
	symmetry game.Symmetry
	// private is set if the board is an answer that only its person sees, and not a view.
	private bool
	state   state
	// played are the right moves so far with their answers, and line is a win from there, if one is known.
	played, line []game.Point
	// miss is a move that was not accepted, and what follows it.
	miss []game.Point
	// hints counts those given for the next move.
	hints int
	stake stake
	// change is what the attempt has done to the person's rating.
	change int
	// pick is the half of a point that has been chosen so far.
	pick string
	// stamp grows with each change to the board.
	stamp int
	at    time.Time
}

// attemptOf gives a person's attempt in a chat, or nil.
func attemptOf(s command.Scope, person room.PersonID, in room.ChatID) *attempt {
	a := &attempt{Scope: s, person: person, chat: in}
	var number puzzleID
	var played, line, miss string
	if !s.Tx.First(`SELECT id, puzzle_id, name, symmetry, private, state, played, line, miss, hints, stake, change, pick, stamp, at
		FROM attempts WHERE person_id = ? AND chat_id = ?`, person, in).
		Scan(&a.id, &number, &a.name, &a.symmetry, &a.private, &a.state, &played, &line, &miss, &a.hints, &a.stake, &a.change, &a.pick,
			&a.stamp, &a.at) {
		return nil
	}
	a.puzzle, _ = loadPuzzle(s.Tx, number)
	a.played, a.line, a.miss = storedPoints(s.Tx, played), storedPoints(s.Tx, line), storedPoints(s.Tx, miss)
	return a
}

func (a *attempt) save() {
	a.id = store.Value[attemptID](a.Tx, `INSERT INTO attempts
		(person_id, chat_id, puzzle_id, name, symmetry, private, state, played, line, miss, hints, stake, change, pick, stamp, at)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16) ON CONFLICT DO UPDATE SET
		(puzzle_id, name, symmetry, private, state, played, line, miss, hints, stake, change, pick, stamp, at) =
		(?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16) RETURNING id`,
		a.person, a.chat, a.puzzle.number, a.name, a.symmetry, a.private, a.state, spaced(a.played), spaced(a.line), spaced(a.miss),
		a.hints, a.stake, a.change, a.pick, a.stamp, a.Now)
}

func (a *attempt) start() solve.Position { return a.puzzle.turned(a.symmetry) }

// game gives the puzzle after the right moves so far, and then some more.
func (a *attempt) game(more ...game.Point) (*game.Game, error) {
	return replay(a.start(), slices.Concat(a.played, more))
}

// movesMade and movesLeft count the attacker's.
func (a *attempt) movesMade() int { return (len(a.played) + 1) / 2 }
func (a *attempt) movesLeft() int { return (len(a.line) + 1) / 2 }

// missed reports whether the board shows a move that another can take the place of.
func (a *attempt) missed() bool {
	return a.state == refuted || a.state == punished || a.state == undecided
}

func (a *attempt) takesMoves() bool { return a.state == solving || a.missed() }

// reopen starts another go, which never counts: from before a missed move, or else from the start.
func (a *attempt) reopen() {
	if a.state == solving {
		return
	}
	if !a.missed() {
		a.played, a.line, a.hints = nil, nil, 0
	}
	a.state, a.miss, a.stake, a.change = solving, nil, unrated, 0
}

// show stores the attempt and brings its board up to date, in place unless anew is set.
func (a *attempt) show(c *command.Call, anew bool) error {
	a.name, a.pick, a.stamp = c.Name, "", a.stamp+1
	if c.OnPage {
		// A group is not to see what is solved on the live board, and no chat keeps up with it.
		a.private = !c.Chat.Private
	}
	a.save()
	feature.PagesOutdated.Fire(a.Env, a.person)
	if c.OnPage {
		attemptView.In(a.Tx, a.id, a.chat).Withdraw(a.Env)
		return nil
	}
	if !a.private {
		attemptView.Add(a.Tx, a.id, a.chat).Show(a.Env, anew)
		return nil
	}
	attemptView.In(a.Tx, a.id, a.chat).Withdraw(a.Env)
	if c.Answering != chat.FullAnswer {
		return c.Answer(command.Private, a.Text("puzzle.keep_private"),
			[]chat.Button{command.Press{Line: "guess", Owner: a.person}.Button(a.Label("button.puzzle_answer"))})
	}
	message, err := a.message()
	c.Reply = &command.Reply{Outgoing: message, Mode: command.Private}
	// Only a message that is itself private has buttons with this attempt's stamp.
	if c.Stamp != 0 {
		c.Reply.Mode = command.Replacing
	}
	return err
}

// button runs a command on the attempt, as it stands now and no later.
func (a *attempt) button(label, line string) chat.Button {
	return command.Press{Line: line, Stamp: a.stamp, Owner: a.person}.Button(label)
}

// ownerOf gives the person whose board a view is, or 0.
func ownerOf(tx *store.Tx, v outbox.View) room.PersonID {
	if attemptView.Subject(v) == 0 {
		return 0
	}
	return store.Value[room.PersonID](tx, `SELECT person_id FROM attempts WHERE id = ?`, attemptView.Subject(v))
}

// mergePeople gives one person's puzzles to another; of two ratings, the one with more tries survives, and of two levels
// the higher. If the other is room.Former their boards are taken down, and the rest goes with the person.
func mergePeople(s command.Scope, m feature.PersonMerge) {
	from, into := m.From, m.Into
	if into == room.Former {
		for _, view := range boardsOf(s.Tx, from, false) {
			view.Withdraw(s.Env)
		}
		return
	}
	// A board's buttons are for the person that it was made for.
	for _, view := range boardsOf(s.Tx, from, true) {
		view.Refresh(s.Env)
	}
	if l := max(loadLevel(s.Tx, from), loadLevel(s.Tx, into)); l > 0 {
		l.save(s.Tx, into)
	}
	if gone, kept := loadRating(s.Tx, from), loadRating(s.Tx, into); gone.tried > 0 {
		if gone.tried > kept.tried {
			kept.elo = gone.elo
		}
		rating{kept.elo, kept.tried + gone.tried, kept.solved + gone.solved}.save(s.Tx, into)
	}
	const seenByOther = `UPDATE attempts SET stake = ? WHERE state = ? AND person_id = ?
		AND puzzle_id IN (SELECT puzzle_id FROM puzzles_seen WHERE person_id = ?)`
	s.Tx.Exec(seenByOther, unrated, solving, from, into)
	s.Tx.Exec(seenByOther, unrated, solving, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles_seen SET person_id = ? WHERE person_id = ?`, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE attempts SET person_id = ? WHERE person_id = ?`, into, from)
}

// mergeRooms moves one room's puzzles to another, whose daily puzzle stands.
func mergeRooms(s command.Scope, m feature.RoomMerge) {
	from, into := m.From, m.Into
	stopDaily(s.Tx, from)
	s.Tx.Exec(`DELETE FROM daily_puzzles WHERE room_id = ?`, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles SET room_id = ? WHERE room_id = ?`, into, from)
	s.Tx.Exec(`DELETE FROM puzzles WHERE room_id = ?`, from)
	trim(s.Tx, into)
}

// restyle gives the speaker's open puzzle in this chat their new look.
func restyle(_ command.Scope, c *command.Call) {
	for _, view := range boardsOf(c.Tx, c.Person, true) {
		if view.Chat == c.Chat.ID {
			view.Refresh(c.Env)
		}
	}
}

func boardsOf(tx *store.Tx, person room.PersonID, onlyOpen bool) (views []outbox.View) {
	for _, id := range store.Column[attemptID](tx, `SELECT id FROM attempts WHERE person_id = ? AND (state = ? OR NOT ?)`, person,
		solving, onlyOpen) {
		views = append(views, attemptView.Of(tx, id)...)
	}
	return views
}
