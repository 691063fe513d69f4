package simulation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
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
	gameNumber   = regexp.MustCompile(`#(\d+)`)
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
	b.result = readResult(caption)
	return b
}

func readResult(caption string) string {
	switch won := winner.FindStringSubmatch(caption); {
	case won != nil:
		return won[1]
	case strings.Contains(caption, "A draw:"), strings.Contains(caption, "A draw,"):
		return drawn
	case strings.Contains(caption, "does not count"), strings.Contains(caption, "both forfeit"):
		return calledOff
	}
	return ""
}

// screens remembers every board that either platform or a page has shown, even for an instant.
type screens struct {
	now func() time.Time

	mu sync.Mutex
	// read has what each version of a message said.
	read    map[string]board
	shown   []shownBoard
	onPages []shownPosition
	// unpingable has the players who must not be notified of their game, and forbidden the messages that have done so.
	unpingable map[seat]bool
	forbidden  []ping
}

// shownPosition is a screen on a page.
type shownPosition struct {
	position
	reader string
}

// ping is a message about a game that has notified one of its players.
type ping struct {
	seat
	text    string
	isBoard bool
}

// shownBoard is a board in a chat.
type shownBoard struct {
	board
	on     community
	reader string
	// at is when it was looked at.
	at time.Time
}

func (s shownBoard) isSeenBy(name string) bool {
	return s.reader == name || s.reader == "" && slices.Contains(s.on.people(), name)
}

func newScreens(now func() time.Time) *screens {
	return &screens{now: now, read: map[string]board{}, unpingable: map[seat]bool{}}
}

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
			s.notePings(p, b.game != 0)
		}
		if b.game == 0 {
			continue
		}
		seen := shownBoard{b, c, p.reader, s.now()}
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

func (s *screens) addFromPage(reader string, shown position, trace *trace) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if seen := (shownPosition{shown, reader}); !slices.Contains(s.onPages, seen) {
		s.onPages = append(s.onPages, seen)
		trace.add("    a page shows %s: %s", reader, shown.board)
	}
}

func (s *screens) everOnPages() []shownPosition {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.onPages)
}

// notePings needs the lock.
func (s *screens) notePings(p post, isBoard bool) {
	number := gameNumber.FindStringSubmatch(invisible.Replace(p.text))
	if number == nil {
		return
	}
	id, _ := strconv.Atoi(number[1])
	for _, name := range p.pinged {
		if at := (seat{id, name}); s.unpingable[at] {
			s.forbidden = append(s.forbidden, ping{at, p.text, isBoard})
		}
	}
}

func (s *screens) forbidPings(at seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unpingable[at] = true
}

func (s *screens) allowPings(at seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.unpingable, at)
}

func (s *screens) takeForbiddenPings() (pings []ping) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pings, s.forbidden = s.forbidden, nil
	return pings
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
