package learn

import (
	"slices"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/game"
	"xobot/game/engine/solve"
)

// state is how far an attempt has come. The names are stored, so they never change.
type state string

const (
	// choosing waits for a side, and playing for a move.
	choosing state = "choosing"
	playing  state = "playing"
	passed   state = "passed"

	// The rest follow a mistake. After lost the opponent wins, and after stopped the learner no longer does.
	lost      state = "lost"
	stopped   state = "stopped"
	fouled    state = "fouled"
	wrongSide state = "wrong_side"
	// unproved follows a move after which the search for a win ran out of time.
	unproved state = "unproved"
)

func (s state) isMistake() bool { return s != choosing && s != playing && s != passed }

type attemptID int64

// attemptView is an attempt's board, in a chat that can have one.
const attemptView outbox.ViewKind[attemptID] = "learn.attempt"

// attempt is a person's latest lesson in a chat. Each has one board there, from lesson to lesson.
type attempt struct {
	command.Scope
	id     attemptID
	person room.PersonID
	chat   room.ChatID
	lesson *lesson
	state  state
	// played are the right moves so far with their answers, and line is what the board shows after them.
	played, line []game.Point
	// hint has the next move, if that has been asked for.
	hint []game.Point
	// listing is set while the board has the list of lessons under it.
	listing bool
	// setAside is set once its person has turned to a puzzle or finished a game, which is then what they mean by /hint or /undo.
	setAside bool
	// pick is the half of a point that has been chosen so far.
	pick string
	// stamp grows with each change to the board.
	stamp int
	at    time.Time
}

// attemptOf gives a person's attempt in a chat, or nil.
func attemptOf(s command.Scope, person room.PersonID, in room.ChatID) *attempt {
	a := &attempt{Scope: s, person: person, chat: in}
	var name lessonName
	var played, line, hint string
	if !s.Tx.First(`SELECT id, lesson, state, played, line, hint, listing, set_aside, pick, stamp, at
		FROM lesson_attempts WHERE person_id = ? AND chat_id = ?`, person, in).
		Scan(&a.id, &name, &a.state, &played, &line, &hint, &a.listing, &a.setAside, &a.pick, &a.stamp, &a.at) {
		return nil
	}
	a.lesson, a.played, a.line, a.hint = named(name), points(played), points(line), points(hint)
	return a
}

func (a *attempt) save() {
	a.id = store.Value[attemptID](a.Tx, `INSERT INTO lesson_attempts
		(person_id, chat_id, lesson, state, played, line, hint, listing, set_aside, pick, stamp, at)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET
		(lesson, state, played, line, hint, listing, set_aside, pick, stamp, at) = (?3, ?4, ?5, ?6, ?7, ?8, 0, ?9, ?10, ?11)
		RETURNING id`,
		a.person, a.chat, a.lesson.name, a.state, spaced(a.played), spaced(a.line), spaced(a.hint), a.listing, a.pick, a.stamp, a.Now)
}

// setAside keeps the commands of a game from a person's lessons, until they touch one again.
func setAside(tx *store.Tx, person room.PersonID) {
	tx.Exec(`UPDATE lesson_attempts SET set_aside = 1 WHERE person_id = ? AND NOT set_aside`, person)
}

// begin sets a lesson up from its start.
func (a *attempt) begin(l *lesson) {
	a.lesson, a.state, a.played, a.line, a.hint = l, playing, nil, nil, nil
	if l.opening != nil {
		a.state = choosing
	}
}

// takeBack goes back to before a mistake, and otherwise to the start.
func (a *attempt) takeBack() {
	if a.state.isMistake() && a.state != wrongSide {
		a.state, a.line = playing, nil
	} else {
		a.begin(a.lesson)
	}
}

func (a *attempt) awaitsSide() bool { return a.state == choosing || a.state == wrongSide }

// position is where the right moves have led.
func (a *attempt) position() solve.Position { return after(a.lesson.start(), a.played...) }

// progress is the lessons that a person has passed.
type progress []lessonName

func progressOf(tx *store.Tx, person room.PersonID) progress {
	return store.Column[lessonName](tx, `SELECT lesson FROM lessons_passed WHERE person_id = ?`, person)
}

func (p progress) has(l *lesson) bool { return slices.Contains(p, l.name) }

// firstLeft gives nil once all the lessons are passed.
func (p progress) firstLeft() *lesson {
	return list.Find(course, func(l *lesson) bool { return !p.has(l) })
}

func (a *attempt) markPassed() {
	a.Tx.Exec(`INSERT OR IGNORE INTO lessons_passed (person_id, lesson) VALUES (?, ?)`, a.person, a.lesson.name)
}

// ownerOf gives the person whose board a view is, or 0.
func ownerOf(tx *store.Tx, v outbox.View) room.PersonID {
	if attemptView.Subject(v) == 0 {
		return 0
	}
	return store.Value[room.PersonID](tx, `SELECT person_id FROM lesson_attempts WHERE id = ?`, attemptView.Subject(v))
}

// mergePeople gives one person's lessons to another. If that is room.Former, they go with the person.
func mergePeople(s command.Scope, m feature.PersonMerge) {
	if m.Into != room.Former {
		s.Tx.Exec(`UPDATE OR IGNORE lessons_passed SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
		s.Tx.Exec(`UPDATE OR IGNORE lesson_attempts SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
		// A board's buttons are for the person that it was made for.
		for _, view := range boardsOf(s.Tx, m.Into) {
			view.Refresh(s.Env)
		}
	}
	for _, view := range boardsOf(s.Tx, m.From) {
		view.Withdraw(s.Env)
	}
}

// restyle gives the speaker's unfinished lesson in this chat their new look or language.
func restyle(_ command.Scope, c *command.Call) {
	if a := attemptOf(c.Scope, c.Person, c.Chat.ID); a != nil && a.isRecent() {
		for _, view := range attemptView.Of(c.Tx, a.id) {
			view.Refresh(c.Env)
		}
	}
}

func boardsOf(tx *store.Tx, person room.PersonID) (views []outbox.View) {
	for _, id := range store.Column[attemptID](tx, `SELECT id FROM lesson_attempts WHERE person_id = ?`, person) {
		views = append(views, attemptView.Of(tx, id)...)
	}
	return views
}
