package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"xobot/bot/internal/screen"
	"xobot/bot/live"
	"xobot/game"
	"xobot/game/engine/analysis"
)

func analysing(rule game.Rule, position string) live.Place {
	return live.Place{Screen: live.AnalysisScreen, Analysis: live.Analysis{Rule: string(rule), Position: position, Lines: 3}}
}

// dataOf reads the data of an answer that is no refusal.
func dataOf[T any](r *reading, answer tabAnswer) (data T) {
	r.t.Helper()
	if answer.Refusal != "" {
		r.t.Fatalf("refused: %+v", answer)
	}
	r.must(json.Unmarshal(answer.Data, &data))
	return data
}

func (r *reading) upload(token live.Token, line string, revision int, file string) (answer tabAnswer) {
	r.t.Helper()
	encoded, err := r.bot.Upload(r.t.Context(), token, live.Press{Line: line, Revision: revision}, strings.NewReader(file))
	r.must(err)
	r.must(json.Unmarshal(encoded, &answer))
	return answer
}

// heldAnalyst reports whatever it is sent, and ends only when it is stopped.
type heldAnalyst struct {
	results        chan analysis.Result
	began, stopped chan struct{}
}

func (a heldAnalyst) Analyse(ctx context.Context, job analysis.Job) (analysis.Result, error) {
	a.began <- struct{}{}
	for {
		select {
		case result := <-a.results:
			job.Report(result)
		case <-ctx.Done():
			a.stopped <- struct{}{}
			return analysis.Result{}, ctx.Err()
		}
	}
}

// analysisClub is a liveClub whose analyses are held. Such a club does not settle while one goes on.
func analysisClub(t *testing.T) (*reading, heldAnalyst) {
	r := liveClub(t)
	analyst := heldAnalyst{make(chan analysis.Result), make(chan struct{}, 8), make(chan struct{}, 8)}
	r.tamper = func(b *Bot) { withLiveBoard(b); b.services.Analyst = analyst }
	r.restart(0)
	return r, analyst
}

func (a heldAnalyst) start(p *tab) {
	p.page.Handle(live.Request{Press: &live.Press{Line: "think"}})
	<-a.began
}

// awaitLines returns once the page has been sent lines that pass a test.
func (p *tab) awaitLines(wanted func(*screen.EngineLines) bool) *screen.EngineLines {
	for lines := p.look().Lines; ; lines = p.look().Lines {
		if lines != nil && wanted(lines) {
			return lines
		}
		p.awaitUpdate()
	}
}

func (p *tab) awaitUpdate() {
	select {
	case <-p.page.Ready():
	case <-time.After(time.Minute):
		p.r.t.Fatalf("nothing came after %+v", p.state)
	}
}

func resultAt(depth int) analysis.Result {
	return analysis.Result{Depth: depth, Lines: []analysis.Line{{Moves: []game.Point{game.Centre}, WinChance: 0.6}}}
}

func TestTheAnalysisBoardIsToldTheRules(t *testing.T) {
	r := liveClub(t)
	const doubleThree = "h8a1i8a3j9a5j10a7"
	ann := r.visit("ann", analysing(game.Renju, doubleThree))
	if shown := ann.look().Screen; !slices.Equal(shown.Board.Forbidden, []screen.Point{"j8"}) || shown.Explorer == nil {
		t.Errorf("got %+v with %+v", shown, shown.Board)
	}
	if shown := ann.show(analysing(game.Classic, doubleThree)).look().Screen; shown.Board.Forbidden != nil {
		t.Errorf("classic forbids %v", shown.Board.Forbidden)
	}
	shown := ann.show(analysing(game.Renju, doubleThree+"j8")).look().Screen
	if shown.Ending == "" || len(shown.Board.FoulLines) != 2 {
		t.Errorf("after the foul: %+v", shown)
	}
	ann.isRefused("think", "solve_game_over")
	refusals := map[string]string{doubleThree + "j8a9": "illegal_line", "h8h8": "illegal_line", "<b>": "stale_button"}
	for position, code := range refusals {
		ann.show(analysing(game.Renju, position)).isKeptOut(code)
		ann.isRefused("think", code)
	}
	ann.show(analysing("caro", "h8")).isKeptOut("stale_button")
	r.steps("ann: /think", "  ! unknown_command")
}

func TestLinesDeepenUntilThePageLetsGo(t *testing.T) {
	for name, letGo := range map[string]func(*tab){
		"closed":   func(p *tab) { p.close(false) },
		"hidden":   func(p *tab) { p.hide(true) },
		"moved on": func(p *tab) { p.show(analysing(game.Renju, "h8")) },
	} {
		t.Run(name, func(t *testing.T) {
			r, analyst := analysisClub(t)
			ann := r.visit("ann", analysing(game.Renju, ""))
			analyst.start(ann)
			for depth := 1; depth <= 2; depth++ {
				analyst.results <- resultAt(depth)
				lines := ann.awaitLines(func(l *screen.EngineLines) bool { return l.Depth == depth })
				if lines.Done || lines.Lines[0].Moves[0] != "h8" {
					t.Errorf("at depth %d: %+v", depth, lines)
				}
			}
			letGo(ann)
			<-analyst.stopped
			if lines := ann.look().Lines; lines.Done {
				t.Errorf("the page was still sent %+v", lines)
			}
		})
	}
}

func TestAPersonHasOneAnalysisAtATime(t *testing.T) {
	r, analyst := analysisClub(t)
	first, second := r.visit("ann", analysing(game.Renju, "h8")), r.visit("ann", analysing(game.Renju, "h9"))
	analyst.start(first)
	analyst.start(second)
	lines := first.awaitLines(func(l *screen.EngineLines) bool { return l.Done })
	if !strings.Contains(lines.Refusal, "one at a time") {
		t.Errorf("the first page got %+v", lines)
	}
	second.close(false)
}

func TestAnAnalysisEndsWhenARatedGameComesToItsPosition(t *testing.T) {
	r, analyst := analysisClub(t)
	r.steps("ann: /play <@bob> first classic 1d", "bob: /join", "ann: h8")
	ann, bob := r.visit("ann", analysing(game.Classic, "h8g9")), r.visit("bob", atTable(1))
	shown := bob.look().Screen
	analyst.start(ann)
	bob.page.Handle(live.Request{Press: &live.Press{Line: shown.Move.Line + " i7", Revision: shown.Revision}})
	for ann.look().Screen.Refusal == "" {
		ann.awaitUpdate()
	}
	analyst.results <- resultAt(1)
	lines := ann.awaitLines(func(*screen.EngineLines) bool { return true })
	if len(lines.Lines) > 0 || !strings.Contains(lines.Refusal, "no help") {
		t.Errorf("she got %+v", lines)
	}
	<-analyst.stopped
}

func TestTheAnalysisBoardGivesNoHelpInARatedGame(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first classic 1d", "bob: /join", "ann, bob: h8 | h9 | j9")
	ann, cat := r.visit("ann", lobbyPlace), r.visit("cat", lobbyPlace)
	isRefused := func(p *tab, position, code string) {
		t.Helper()
		p.show(analysing(game.Classic, position)).isKeptOut(code)
		if p.look().Screen.Explorer != nil {
			t.Errorf("%s has the explorer", position)
		}
		for _, line := range []string{"think", "think time=longer", "proof", "graph record=" + position} {
			p.isRefused(line, code)
		}
	}
	isOpen := func(p *tab, position string) {
		t.Helper()
		if shown := p.show(analysing(game.Classic, position)).look().Screen; shown.Refusal != "" {
			t.Errorf("%s is refused: %s", position, shown.Refusal)
		}
	}
	// In the opening, only her own position is guarded, however it is turned or reached.
	for _, position := range []string{"h8h9j9", "j9h9h8", "h8g8g10", "h8j9_h9_w_"} {
		isRefused(ann, position, "no_help_in_rated")
		isOpen(cat, position)
	}
	isOpen(ann, "h8h9")
	isOpen(ann, "h8h9j10")
	// A review of a line through that position says nothing up to the move after it.
	graph := dataOf[screen.Graph](r, ann.press("graph record=h8h9j9a1i9a3", 0))
	if !slices.Equal(graph.Leads[:5], make([]int, 5)) || graph.Leads[6] <= 0 ||
		slices.ContainsFunc(graph.Moments, func(m screen.Moment) bool { return m.Move <= 4 }) {
		t.Errorf("her review has %+v", graph)
	}

	r.steps("bob, ann: i9 | i8 | g8 | k10")
	for _, p := range []*tab{ann, cat} {
		isRefused(p, "h8h9j9i9i8g8k10", "no_help_in_rated")
		isRefused(p, "g7g8i8h8h7f7j9", "no_help_in_rated")
	}
	isRefused(ann, "h8h9j9i9i8g8k10a1", "no_help_in_rated")
	r.steps("ann: /resign", "ann: /play <@bob> first classic 5+3", "bob: /join", "ann: a1")
	isOpen(ann, "h8h9j9")
	isRefused(ann, "h8h9j9i9i8g8k10", "no_help_on_the_clock")
}

func TestAProofAnswersAnyDefence(t *testing.T) {
	r := liveClub(t)
	ann, random := r.visit("ann", lobbyPlace), rand.New(rand.NewPCG(1, 5))
	const start = "h8a1i8a3j9o1j10o15"
	for walk := range 6 {
		for position := start; ; {
			proof := dataOf[screen.Proof](r, ann.show(analysing(game.Classic, position)).press("proof", 0))
			position += string(proof.Line[0])
			shown := ann.show(analysing(game.Classic, position)).look().Screen
			if shown.Ending != "" {
				if !strings.Contains(shown.Status, "Black") || proof.Moves != 1 {
					t.Errorf("%s ends with %q after %+v", position, shown.Status, proof)
				}
				break
			}
			defence := proof.Line[1]
			for walk > 0 && (defence == proof.Line[1] || strings.Contains(position, string(defence))) {
				defence = screen.Point(fmt.Sprintf("%c%d", 'f'+random.IntN(7), 5+random.IntN(8)))
			}
			position += string(defence)
		}
	}
	ann.show(analysing(game.Classic, "h8")).isRefused("proof", "no_proof")
}

func TestAReviewsGraphHasEveryMove(t *testing.T) {
	r := liveClub(t)
	graph := dataOf[screen.Graph](r, r.visit("ann", analysing(game.Classic, "")).press("graph record=h8a1i8a3j8a5k8a7l8", 0))
	if len(graph.Leads) != 10 || graph.Leads[9] != 100 || !graph.Proved[9] || len(graph.Moments) == 0 {
		t.Errorf("got %+v", graph)
	}
}

func TestAStudyIsSavedSharedAndWithdrawn(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.signIn("ann"), r.signIn("bob")
	const sgf = `(;GM[4]SZ[15]RU[renju]GN[Traps]PB[Ann]DT[2020-02-03]RE[B+R];B[hh]C[<b>\]x](;W[ig];B[aa])(;W[hg]LB[jj:A]))`
	tree := dataOf[screen.Opened](r, r.upload(ann, "openrecord", 0, sgf)).Trees[0]
	sent, _ := json.Marshal(tree)
	study := dataOf[screen.Study](r, r.upload(ann, "savestudy", 0, string(sent)))
	named := fmt.Sprint(" study=", study.ID)
	again, _ := json.Marshal(dataOf[screen.Opened](r, r.upload(ann, "openstudy"+named, 0, "")).Trees[0])
	if string(again) != string(sent) || study.Title != "Traps" || study.Moves != 4 || study.Link != "" {
		t.Errorf("saved %s as %+v, and got %s", sent, study, again)
	}
	for _, line := range []string{"openstudy", "savestudy", "linkstudy", "unlinkstudy", "erasestudy"} {
		if answer := r.upload(bob, line+named, 1, string(sent)); answer.Refusal != "study_gone" {
			t.Errorf("Bob's %s gives %+v", line, answer)
		}
	}
	dataOf[screen.Study](r, r.upload(ann, "savestudy"+named, 1, string(sent)))
	if answer := r.upload(ann, "savestudy"+named, 1, string(sent)); answer.Refusal != "study_changed" {
		t.Errorf("saving over a newer revision gives %+v", answer)
	}

	share := func() live.Token {
		link := dataOf[screen.Study](r, r.upload(ann, "linkstudy"+named, 0, "")).Link
		return live.Token(strings.TrimPrefix(link, liveAddress+"analysis#study="))
	}
	isGone := func(link live.Token) {
		t.Helper()
		_, err := r.bot.SharedStudy(t.Context(), link, false, "en")
		if refusal, _ := errors.AsType[*live.Refusal](err); refusal == nil || refusal.Code != "study_gone" {
			t.Errorf("the link gives %v", err)
		}
	}
	first := share()
	exported, err := r.bot.SharedStudy(t.Context(), first, true, "en")
	for _, part := range []string{"RE[B+R]", "DT[2020-02-03]", `C[<b>\]x]`, "LB[jj:A]", "(;W[hg]"} {
		if !strings.Contains(string(exported), part) {
			t.Errorf("the export lacks %s: %s (%v)", part, exported, err)
		}
	}
	dataOf[screen.Study](r, r.upload(ann, "unlinkstudy"+named, 0, ""))
	second := share()
	isGone(first)
	isGone("")
	r.steps("ann in dm: /forget", "ann in dm: [Yes, erase me]")
	isGone(second)
	_, err = r.bot.Upload(t.Context(), ann, live.Press{Line: "liststudies"}, strings.NewReader(""))
	if !errors.Is(err, live.ErrSignedOut) {
		t.Errorf("an upload after /forget gives %v", err)
	}
}

func TestAnUploadThatIsNoTreeNamesItsCause(t *testing.T) {
	r := liveClub(t)
	ann := r.signIn("ann")
	nodes := func(more string) string { return `{"rule":"renju","nodes":[{}` + more + `]}` }
	for _, c := range []struct{ line, file, code string }{
		{"openrecord", "", "unreadable_record"},
		{"openrecord", "hello there", "unreadable_record"},
		{"openrecord", strings.Repeat("h8\n", 1<<19), "file_too_large"},
		{"savestudy", "", "unreadable_record"},
		{"savestudy", `{"rule":"caro","nodes":[{}]}`, "unreadable_record"},
		{"savestudy", nodes(`,{"point":"z9"}`), "unreadable_record"},
		{"savestudy", nodes(`,{"point":"h8"},{"parent":1,"point":"h8"}`), "illegal_line"},
		{"savestudy", nodes(`,{"parent":7,"point":"h8"}`), "illegal_line"},
		{"writesgf", nodes(`,{"parent":-1,"point":"h8"}`), "illegal_line"},
		{"savestudy", nodes(strings.Repeat(`,{}`, 50_001)), "study_too_large"},
		{"savestudy", nodes(`,{"point":"h8","comment":"` + strings.Repeat("x", 1<<20) + `"}`), "study_too_large"},
		{"savestudy", strings.Repeat(" ", live.MostUploadBytes+5), "study_too_large"},
		{"forget", "", "only_in_chat"},
	} {
		if answer := r.upload(ann, c.line, 0, c.file); answer.Refusal != c.code || len(answer.Lines) == 0 {
			t.Errorf("%s with %.60q gives %+v, want %s", c.line, c.file, answer, c.code)
		}
	}
	r.steps("  SELECT count(*) FROM saved_studies -> 0")
	for range 100 {
		dataOf[screen.Study](r, r.upload(ann, "savestudy", 0, nodes("")))
	}
	if answer := r.upload(ann, "savestudy", 0, nodes("")); answer.Refusal != "too_many_studies" {
		t.Errorf("one study too many gives %+v", answer)
	}
}

func TestChoosingWhoseGamesToExploreLeavesTheAnalysisRunning(t *testing.T) {
	r, analyst := analysisClub(t)
	place := analysing(game.Renju, "")
	ann := r.visit("ann", place)
	analyst.start(ann)
	place.Analysis.OwnGames = true
	ann.page.Handle(live.Request{Show: &place})
	select {
	case <-analyst.stopped:
		t.Fatal("the analysis was stopped, and the page would wait for its lines for ever")
	case <-time.After(100 * time.Millisecond):
	}
	analyst.results <- resultAt(1)
	ann.awaitLines(func(l *screen.EngineLines) bool { return l.Depth == 1 })
	ann.close(false)
}

func TestAPageIsNotToldThatItHasReplacedItsOwnAnalysis(t *testing.T) {
	r, analyst := analysisClub(t)
	ann := r.visit("ann", analysing(game.Renju, ""))
	analyst.start(ann)
	analyst.start(ann)
	<-analyst.stopped
	analyst.results <- resultAt(1)
	if lines := ann.awaitLines(func(*screen.EngineLines) bool { return true }); lines.Done {
		t.Errorf("got %+v", lines)
	}
	ann.close(false)
}

func TestAPersonSendsOnlyAFewFilesAtOnce(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.signIn("ann"), r.signIn("bob")
	var sending sync.WaitGroup
	var slow []*io.PipeWriter
	for range 3 {
		file, sender := io.Pipe()
		sending.Go(func() { _, _ = r.bot.Upload(t.Context(), ann, live.Press{Line: "liststudies"}, file) })
		_, err := sender.Write([]byte("h8"))
		r.must(err)
		slow = append(slow, sender)
	}
	if answer := r.upload(ann, "liststudies", 0, ""); answer.Refusal != "busy" || len(answer.Lines) == 0 {
		t.Errorf("a fourth gives %+v", answer)
	}
	dataOf[[]screen.Study](r, r.upload(bob, "liststudies", 0, ""))
	for _, sender := range slow {
		r.must(sender.Close())
	}
	sending.Wait()
	dataOf[[]screen.Study](r, r.upload(ann, "liststudies", 0, ""))
}

func TestAnUploadHasNoMoreRightsThanAPage(t *testing.T) {
	r := liveClub(t)
	cat := r.signIn("cat")
	r.steps("ann in dm: /play <@bob> first friendly hidden", "bob in dm: /join", "ann in dm: h8")
	if answer := r.upload(cat, "opengame #1", 0, ""); answer.Refusal != "no_such_table" {
		t.Errorf("a hidden game gives %+v", answer)
	}
	dan := r.signIn("dan")
	r.steps("boss: /mod ban <@cat>", "dan: quits")
	for token, code := range map[live.Token]string{cat: "banned", dan: "not_in_room"} {
		if answer := r.upload(token, "openrecord", 0, "h8"); answer.Refusal != code {
			t.Errorf("got %+v, want %s", answer, code)
		}
	}
}

func TestALibrarysCommentsAreReadInItsReadersCharset(t *testing.T) {
	r := liveClub(t)
	ann := r.signIn("ann")
	const h8WithAComment = "\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x48"
	for _, c := range []struct{ language, written, want string }{
		{"en", "\xba\xda\xca\xa4", "黑胜"}, {"ru", "\xd5\xee\xe4\x21", "Ход!"},
		{"ja", "\x8d\x95\x8f\x9f", "黒勝"}, {"ko", "\xc8\xe6\xbd\xc2", "흑승"},
	} {
		r.steps("ann: /settings language=" + c.language)
		opened := dataOf[screen.Opened](r, r.upload(ann, "openrecord", 0, h8WithAComment+c.written+"\x00\x00"))
		if got := opened.Trees[0].Nodes[1].Comment; got != c.want {
			t.Errorf("in %s the comment is %q, want %q", c.language, got, c.want)
		}
	}
}
