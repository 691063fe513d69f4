package lab

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"xobot/game"
)

// message is something that the bot has posted or edited.
type message struct {
	id int64
	// text is the words, and controls is the JSON of the buttons and menus.
	text, controls string
	// pictureBytes is 0 unless a PNG came with it.
	pictureBytes int
}

// board is what a message shows of a table: a challenge, or a game after some moves.
type board struct {
	at            time.Time
	message       int64
	number, moves int
	state         state
	pictureBytes  int
	// named has the points in the text, among which is the last move.
	named []game.Point
	// appStart is the parameter of the button that opens the Mini App, if there is one.
	appStart string
}

type state int

const (
	open state = iota
	playing
	over
)

// A table's messages are known by its players' names, which end in its index. A ping may stand in for one of them.
const hostName, guestName = "Host", "Guest"

var (
	nameInText    = regexp.MustCompile(`(?:` + hostName + `|` + guestName + `)(\d+)`)
	mentionInText = regexp.MustCompile(`@` + hostName + `\d+`)
	pointInText   = regexp.MustCompile(`\b[a-o]\d\d?\b`)
	appInControls = regexp.MustCompile(`startapp=([\d-]+)`)
	// stateButtons has a button that only each state offers. Its data is a command, a game's number and, while
	// the game goes on, one more than the number of moves.
	stateButtons = [...]*regexp.Regexp{
		open:    regexp.MustCompile(`"join #(\d+)()`),
		playing: regexp.MustCompile(`"resign #(\d+)\|(\d+)`),
		over:    regexp.MustCompile(`"rematch #(\d+)()`),
	}
)

// read gives what a message shows, and of which table, if it is a challenge or a board.
func read(m message) (s board, table int, found bool) {
	s = board{at: time.Now(), message: m.id, pictureBytes: m.pictureBytes}
	name := nameInText.FindStringSubmatch(m.text)
	if name == nil {
		return board{}, 0, false
	}
	for _, word := range pointInText.FindAllString(m.text, -1) {
		if point, ok := game.ParsePoint(word); ok {
			s.named = append(s.named, point)
		}
	}
	if app := appInControls.FindStringSubmatch(m.controls); app != nil {
		s.appStart = app[1]
	}
	for state := over; state >= open; state-- {
		if button := stateButtons[state].FindStringSubmatch(m.controls); button != nil {
			s.state, s.number, s.moves = state, number(button[1]), max(0, number(button[2])-1)
			return s, number(name[1]), true
		}
	}
	return board{}, 0, false
}

// number gives 0 for anything but digits.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (b board) follows(earlier board) bool {
	return cmp.Or(
		cmp.Compare(b.number, earlier.number),
		cmp.Compare(b.state, earlier.state),
		cmp.Compare(b.moves, earlier.moves),
	) > 0
}

// pick gives the data of the picker's option for a column or a row.
func (b board) pick(half string) string {
	return fmt.Sprintf("pick %s #%d|%d|0", half, b.number, b.moves+1)
}
