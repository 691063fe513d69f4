package simulation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// board is what the caption of a board says.
type board struct {
	game int
	// lastTurn is a name and then what they did, such as "Ann h8 i9" or "Bob White". It is empty before the first.
	lastTurn string
	// result is empty, or the winner's name, or drawn or calledOff.
	result string
}

const (
	drawn     = "a draw"
	calledOff = "called off"
)

func (b board) String() string {
	return fmt.Sprintf("#%d after %q, %s", b.game, b.lastTurn, cmp.Or(b.result, "going on"))
}

var (
	invisible    = strings.NewReplacer("\u2060", "", "\u2068", "", "\u2069", "")
	boardHeading = regexp.MustCompile(`(?m)^Game #(\d+) · `)
	narration    = regexp.MustCompile(`(\w+) (?:played|offered|kept|took|declared) ((?:[a-o]?\d|Black|White)[^.]*)\.`)
	playWord     = regexp.MustCompile(`\b(?:[a-o]?\d+|Black|White)\b`)
	winner       = regexp.MustCompile(`Winner: (\w+)`)
)

// readBoard gives the zero board for any other message.
func readBoard(caption string) board {
	caption = invisible.Replace(caption)
	heading := boardHeading.FindStringSubmatch(caption)
	if heading == nil {
		return board{}
	}
	var b board
	b.game, _ = strconv.Atoi(heading[1])
	for _, sentence := range narration.FindAllStringSubmatch(caption, -1) {
		b.lastTurn = cmp.Or(b.lastTurn, sentence[1]) + " " + strings.Join(playWord.FindAllString(sentence[2], -1), " ")
	}
	switch won := winner.FindStringSubmatch(caption); {
	case won != nil:
		b.result = won[1]
	case strings.Contains(caption, "A draw:"), strings.Contains(caption, "A draw,"):
		b.result = drawn
	case strings.Contains(caption, "does not count"), strings.Contains(caption, "both forfeit"):
		b.result = calledOff
	}
	return b
}

// screens remembers every board that either platform has shown, even for an instant.
type screens struct {
	mu sync.Mutex
	// read has what each version of a message said.
	read  map[string]board
	shown []shownBoard
}

// shownBoard is a board in a chat.
type shownBoard struct {
	board
	on     community
	reader string
}

func (s shownBoard) isSeenBy(name string) bool {
	return s.reader == name || s.reader == "" && slices.Contains(s.on.people(), name)
}

func newScreens() *screens { return &screens{read: map[string]board{}} }

// boardPost is a board that is on a screen now.
type boardPost struct {
	shownBoard
	post
}

// watch gives a community's boards as they stand, and remembers them.
func (s *screens) watch(c community, trace *trace) []boardPost {
	s.mu.Lock()
	defer s.mu.Unlock()
	var boards []boardPost
	for _, p := range c.posts() {
		b, known := s.read[p.version]
		if !known {
			b = readBoard(p.text)
			s.read[p.version] = b
		}
		if b.game == 0 {
			continue
		}
		seen := shownBoard{b, c, p.reader}
		boards = append(boards, boardPost{seen, p})
		if !known {
			s.shown = append(s.shown, seen)
			trace.add("    %s shows %s: %s", c.network(), cmp.Or(p.reader, "everyone"), b)
		}
	}
	return boards
}

func (s *screens) everShown() []shownBoard {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.shown)
}

// presentBoard finds the message that shows a player their game as it stands.
func (s *simulation) presentBoard(g *record, name string) (post, bool) {
	want := g.board()
	for _, shown := range slices.Backward(s.screens.watch(s.communityOf(name), s.trace)) {
		if shown.board == want && shown.isSeenBy(name) {
			return shown.post, true
		}
	}
	return post{}, false
}
