package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/screen"
	"xobot/bot/live"
)

const liveAddress = "https://live.example/"

func withLiveBoard(b *Bot) { b.services.LiveBoard = live.Address(liveAddress) }

// liveClub has a live board, and chats that anyone can reach. Its test is parallel.
func liveClub(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	r := meteredClub(t)
	r.tamper = withLiveBoard
	r.restart(0)
	return r
}

func (s *stage) change(abilities func(*chat.Abilities)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	abilities(&s.abilities)
}

// during makes a step of some work, so that the checks which follow are of what it has brought to the chats.
func (r *reading) during(work func()) {
	guild, group := len(r.stages["guild"].since(0)), len(r.stages["group"].since(0))
	work()
	r.settle()
	r.fresh = append(r.stages["guild"].since(guild), r.stages["group"].since(group)...)
}

var linkPattern = regexp.MustCompile(regexp.QuoteMeta(liveAddress) + `#link=(\w+)`)

// link gives the token of the one personal link that the last step brought, which nobody else may have seen.
func (r *reading) link() live.Token {
	r.t.Helper()
	var found []string
	for _, p := range r.fresh {
		if match := linkPattern.FindStringSubmatch(p.Text.String()); match != nil {
			if found = append(found, match[1]); p.how != "privately" && !strings.Contains(string(p.in), "dm-") {
				r.t.Fatalf("a personal link was shown to all of %s", p.in)
			}
		}
	}
	if len(found) != 1 {
		r.t.Fatalf("got %d links in:\n%s", len(found), r.describe())
	}
	return live.Token(found[0])
}

// askForLink gives /live as a slash command. who is a person, or as in a transcript "ann in far".
func (r *reading) askForLink(who string) live.Token {
	r.t.Helper()
	person, where, _ := strings.Cut(who, " in ")
	s, in := r.place(where, person)
	event := r.event(in, person)
	event.Command, event.Answering = &chat.Invocation{Name: "live"}, chat.FullAnswer
	r.during(func() { r.submit(s, event) })
	return r.link()
}

func (r *reading) use(link live.Token) live.SignIn {
	r.t.Helper()
	signedIn, err := r.bot.SignIn(r.t.Context(), live.Credentials{Link: link}, "")
	r.must(err)
	return signedIn
}

func (r *reading) signIn(who string) live.Token {
	r.t.Helper()
	return r.use(r.askForLink(who)).Token
}

// tab is an open live board. It takes its updates only when it is looked at.
type tab struct {
	r       *reading
	page    *Page
	state   tabState
	closed  error
	presses int
}

// tabState has the latest of each part that a page was sent, and all its answers and remarks.
type tabState struct {
	Me *struct {
		Name     string
		Language chat.Language
	}
	Games []struct {
		Table int
		State string
	}
	Screen  *screen.Screen
	Lines   *screen.EngineLines
	Answers []tabAnswer
	Remarks []struct{ Name, Text string }
}

type tabAnswer struct {
	ID      int
	Refusal string
	Lines   []string
	Board   *screen.Board
	Data    json.RawMessage
}

var lobbyPlace, puzzlePlace = live.Place{Screen: live.LobbyScreen}, live.Place{Screen: live.PuzzleScreen}

func atTable(id int64) live.Place { return live.Place{Screen: live.TableScreen, Table: id} }

// visit signs someone in, and opens a page at a place.
func (r *reading) visit(who string, place live.Place) *tab {
	r.t.Helper()
	return r.openTab(r.signIn(who)).show(place)
}

func (r *reading) openTab(token live.Token) *tab {
	r.t.Helper()
	page, err := r.bot.OpenPage(r.t.Context(), token)
	r.must(err)
	return &tab{r: r, page: page}
}

func (p *tab) send(request live.Request) *tab {
	p.r.during(func() { p.page.Handle(request) })
	return p
}

func (p *tab) show(place live.Place) *tab { return p.send(live.Request{Show: &place}) }

func (p *tab) hide(hidden bool) { p.send(live.Request{Hidden: &hidden}) }

func (p *tab) close(missed bool) { p.r.during(func() { p.page.Close(missed) }) }

func (p *tab) look() tabState {
	p.r.t.Helper()
	var encoded []byte
	if encoded, p.closed = p.page.Take(); encoded == nil {
		return p.state
	}
	var update tabState
	p.r.must(json.Unmarshal(encoded, &update))
	if update.Me != nil {
		p.state.Me = update.Me
	}
	if update.Games != nil {
		p.state.Games = update.Games
	}
	if update.Screen != nil {
		p.state.Screen = update.Screen
	}
	if update.Lines != nil {
		p.state.Lines = update.Lines
	}
	p.state.Answers, p.state.Remarks = append(p.state.Answers, update.Answers...), append(p.state.Remarks, update.Remarks...)
	return p.state
}

func (p *tab) press(line string, revision int) tabAnswer {
	p.r.t.Helper()
	p.presses++
	answers := p.send(live.Request{Press: &live.Press{ID: p.presses, Line: line, Revision: revision}}).look().Answers
	if len(answers) != p.presses || answers[p.presses-1].ID != p.presses {
		p.r.t.Fatalf("%q was press %d, and the answers are %+v (%v)", line, p.presses, answers, p.closed)
	}
	return answers[p.presses-1]
}

// does gives commands that have to be taken.
func (p *tab) does(lines ...string) {
	p.r.t.Helper()
	for _, line := range lines {
		p.isRefused(line, "")
	}
}

func (p *tab) isRefused(line, code string) {
	p.r.t.Helper()
	if answer := p.press(line, 0); answer.Refusal != code {
		p.r.t.Fatalf("%s: got %+v, want the refusal %q", line, answer, code)
	}
}

// plays names a point as the page does, by what its screen says.
func (p *tab) plays(point string) {
	p.r.t.Helper()
	shown := p.look().Screen
	if shown.Move == nil {
		p.r.t.Fatalf("no move can be made on %+v", shown)
	}
	if answer := p.press(shown.Move.Line+" "+point, shown.Revision); answer.Refusal != "" {
		p.r.t.Fatalf("%s: %+v", point, answer)
	}
}

// sees takes the board's moves, such as "bh8 wa1".
func (p *tab) sees(moves string) {
	p.r.t.Helper()
	if shown := p.look().Screen; shown.Board == nil || fmt.Sprint(shown.Board.Moves) != "["+moves+"]" {
		p.r.t.Fatalf("want the moves %q on %+v, %+v", moves, shown, shown.Board)
	}
}

// isKeptOut checks that the screen has a refusal, and nothing of the place.
func (p *tab) isKeptOut(code string) {
	p.r.t.Helper()
	if s := p.look().Screen; s.Refusal != code || s.Status == "" || s.Title != "" ||
		s.Board != nil || s.Players != nil || s.Lists != nil {
		p.r.t.Fatalf("want only the refusal %s on %+v", code, s)
	}
}

// hasHeard takes all the remarks so far, such as "ann: hello".
func (p *tab) hasHeard(want ...string) {
	p.r.t.Helper()
	var got []string
	for _, remark := range p.look().Remarks {
		got = append(got, remark.Name+": "+remark.Text)
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		p.r.t.Fatalf("heard %q, want %q", got, want)
	}
}

// isClosedBy takes nil for a page that is open.
func (p *tab) isClosedBy(want error) {
	p.r.t.Helper()
	if p.look(); !errors.Is(p.closed, want) {
		p.r.t.Fatalf("the page is closed by %v, want %v", p.closed, want)
	}
}
