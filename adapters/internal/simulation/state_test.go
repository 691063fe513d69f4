package simulation

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/game"
)

const xobot = "Xobot"

// state is the games at one moment.
type state struct {
	at    time.Time
	games map[int]*record
	// closed has the last that was seen of the games that have since been deleted, as friendly ones are.
	closed map[int]*record
}

// record is a game as the database has it.
type record struct {
	*game.Game
	id      int
	actions []game.Action
	// players are by seat.
	players          [2]string
	rated, inMatch   bool
	started, changed time.Time
}

func (db *dbReader) readGames() (map[int]*record, error) {
	actions := map[int][]game.Action{}
	var id int
	var a game.Action
	var value, at int64
	columns := []any{&id, &a.Kind, &a.Seat, &value, &at}
	db.each(`SELECT table_id, kind, seat, value, at FROM actions ORDER BY table_id, number`, nil, columns, func() {
		action := game.Action{Kind: a.Kind, Seat: a.Seat, At: time.Duration(at) * time.Millisecond}
		actions[id] = append(actions[id], withValue(action, value))
	})

	games := map[int]*record{}
	var r record
	var settings game.Settings
	var clock string
	var started, changed int64
	var failure error
	db.each(`WITH seats AS (
			SELECT table_id, role != (host_turn = 'second') AS seat, coalesce(name, 'Xobot') AS name
			FROM players JOIN tables ON id = table_id LEFT JOIN members USING (room_id, person_id))
		SELECT id, rule, opening, refuse_fouls, clock, rated, match_id != 0, started_at, since, f.name, s.name
		FROM tables JOIN seats f ON f.table_id = id AND f.seat = 0 JOIN seats s ON s.table_id = id AND s.seat = 1
		WHERE started_at NOTNULL`,
		nil, []any{
			&r.id, &settings.Rule, &settings.Opening, &settings.RefuseFouls, &clock,
			&r.rated, &r.inMatch, &started, &changed, &r.players[0], &r.players[1],
		},
		func() {
			var err error
			settings.Clock, err = game.ParseClock(clock)
			if err == nil {
				r.Game, err = game.Replay(settings, actions[r.id])
			}
			if err != nil {
				failure = fmt.Errorf("game #%d cannot be replayed: %w", r.id, err)
			}
			r.actions, r.started, r.changed = actions[r.id], time.UnixMilli(started), time.UnixMilli(changed)
			games[r.id] = new(r)
		})
	return games, failure
}

func withValue(a game.Action, value int64) game.Action {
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
	return a
}

func inOrder(games map[int]*record) []*record {
	return slices.SortedFunc(maps.Values(games), func(a, b *record) int { return a.id - b.id })
}

func (s state) everyGame() []*record { return append(inOrder(s.closed), inOrder(s.games)...) }

func (s state) live() []*record { return slices.DeleteFunc(inOrder(s.games), (*record).Over) }

func (s state) isLive(id int) bool { return s.games[id] != nil && !s.games[id].Over() }

func (r *record) number() string { return "#" + strconv.Itoa(r.id) }

func (r *record) mover() string { return r.players[r.Turn().Seat] }

func (r *record) people() []string {
	return slices.DeleteFunc(slices.Clone(r.players[:]), func(name string) bool { return name == xobot })
}

func (r *record) timeLeft(at time.Time) time.Duration {
	return r.Left(r.Turn().Seat, at.Sub(r.started))
}

// board is what a caption should say of the game now.
func (r *record) board() board {
	b := board{game: r.id, lastTurn: r.turnEndingAt(len(r.Plays()))}
	switch outcome := r.Outcome(); {
	case !r.Over():
	case outcome.Winner != game.Empty:
		b.result = r.players[r.SeatOf(outcome.Winner)]
	case outcome.Result() == game.Draw:
		b.result = drawn
	default:
		b.result = calledOff
	}
	return b
}

// position is what a screen should say of the game now.
func (r *record) position() position {
	var moves, offers []string
	for _, move := range r.Moves() {
		moves = append(moves, move.Colour.String()[:1]+move.Point.String())
	}
	for _, point := range r.Offers() {
		offers = append(offers, point.String())
	}
	p := position{
		board: r.board(), revision: 1 + r.Revision(), moves: strings.Join(moves, " "), offers: strings.Join(offers, " "),
		black: r.players[r.SeatOf(game.Black)],
	}
	if !r.Over() {
		p.mover = r.mover()
	}
	return p
}

// positions gives all that the game has passed through.
func (r *record) positions() []position {
	was := r.atStart()
	all := []position{was.position()}
	for _, a := range r.actions {
		was.replay(a)
		all = append(all, was.position())
	}
	return all
}

// atStart gives the game before any of its actions. Neither that nor replaying them can fail, as they were replayed to read it.
func (r *record) atStart() *record {
	was := *r
	was.Game, _ = game.New(r.Settings())
	return &was
}

func (r *record) replay(a game.Action) { _ = r.Apply(a) }

// turnEndingAt is a board's lastTurn after so many plays.
func (r *record) turnEndingAt(plays int) string {
	var told string
	for _, play := range slices.Backward(r.Plays()[:plays]) {
		if play.Seat != r.Plays()[plays-1].Seat {
			break
		}
		switch play.Kind {
		case game.TakeBranch:
		case game.TakeColour:
			told = map[game.Colour]string{game.Black: " Black", game.White: " White"}[play.Colour] + told
		case game.Declare:
			told = " " + strconv.Itoa(play.Count) + told
		default:
			told = " " + play.Point.String() + told
		}
	}
	if told == "" {
		return ""
	}
	return r.players[r.Plays()[plays-1].Seat] + told
}

// hasBeen reports whether the game passed through what a board showed.
func (r *record) hasBeen(shown board) bool {
	if shown.result != "" {
		return shown == r.board()
	}
	for plays := range len(r.Plays()) + 1 {
		if r.turnEndingAt(plays) == shown.lastTurn {
			return true
		}
	}
	return false
}
