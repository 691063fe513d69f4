package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"xobot/game"
	"xobot/game/sharedtest"
)

const (
	analysisReady = "body:not([data-loading]) #to-menu"
	engineMarks   = `#board :is([data-mark-kind~="best"], [data-mark-kind~="engine"], [data-mark-kind~="loss"])`
)

// analyse goes to the analysis board, at a fragment.
func (b *tab) analyse(c *club, fragment string) {
	b.t.Helper()
	b.visit("about:blank")
	b.visit(c.network.url() + "analysis#" + fragment)
	b.sees(analysisReady)
}

func (b *tab) fromMenu(label string) { b.t.Helper(); b.tap("#to-menu"); b.press(label) }

// panel brings a panel into sight, where it has a tab.
func (b *tab) panel(name string) {
	b.t.Helper()
	if tab := `#tabs [data-for="` + name + `"]`; evaluate[bool](b, `all(¤).length > 0`, tab) {
		b.tap(tab)
	}
}

func (b *tab) engineOn() {
	b.t.Helper()
	if b.panel("engine"); evaluate[bool](b, `all('#engine-switch[aria-checked="false"]').length > 0`) {
		b.tap("#engine-switch")
	}
}

// hasStones takes them as stonesShown gives them.
func (b *tab) hasStones(stones string) { b.t.Helper(); b.await(stonesShown+` === ¤`, stones) }

// give fires the event with which a browser hands over pasted text, or a dropped file with that content.
func (b *tab) give(event, content string) {
	b.t.Helper()
	evaluate[bool](b, `((event, content, given) => {
		if (event === "paste") given.setData("text", content);
		else given.items.add(new File([content], "dropped.sgf"));
		const options = {clipboardData: given, dataTransfer: given, bubbles: true, cancelable: true};
		return document.body.dispatchEvent(event === "paste" ? new ClipboardEvent(event, options) : new DragEvent(event, options));
	})(¤, ¤, new DataTransfer())`, event, content)
}

func TestStudyingALibrary(t *testing.T) {
	for _, on := range []device{phone, desktop} {
		t.Run(on.name, func(t *testing.T) {
			library := sharedtest.Path(t, "data/records/club-130317.lib")
			axe, c := readAxe(t), newClub(t)
			ann := c.ann.open(on)
			ann.press("Analysis")
			ann.sees(analysisReady)
			ann.audit(axe, "an empty board")
			ann.fromMenu("Open a record")
			ann.audit(axe, "opening a record")
			ann.do(chromedp.SetUploadFiles(chromedp.CSS(`input[type="file"]`), []string{library}))
			ann.reads("#title", "club-130317")
			for range 4 {
				ann.tap("#forward")
			}
			ann.hasStones("black h8, black i7, white i9, white j6")
			ann.sees(cell("g8") + `[data-mark-kind~="next"]`)

			ann.tap(cell("c3"))
			ann.tap("#comment")
			ann.keys("<b>new</b>")
			ann.press("Label")
			ann.tap(cell("d4"))
			ann.press("Done")
			ann.sees(cell("d4") + `[data-mark="A"]`)
			ann.audit(axe, "the tree")

			ann.engineOn()
			ann.await(`all("#lines li").length === 3 && all(¤).length === 3`, engineMarks)
			ann.reads("#engine-status", "Chances for White")
			ann.changes("#engine-status", func() { ann.choose("lines", "2") })
			ann.await(`all("#lines li").length === 2 && Number(/depth (\d+)/.exec(text("#engine-status"))?.[1]) >= 6`)
			ann.tap("#engine-switch")

			ann.tap("#save")
			ann.confirm()
			ann.reads("#toast", "Saved")
			ann.reload()
			const extended = "black c3, black h8, black i7, white i9, white j6"
			ann.hasStones(extended)
			ann.await(`location.hash === "#own=1" && all("#comment")[0].value === "<b>new</b>"`)

			ann.fromMenu("Share")
			ann.press("Make a link")
			link := awaitValue[string](ann, `all("#dialog input")[0]?.value`)
			ann.audit(axe, "a link")
			ann.press("Post to the chat")
			c.channelShows("club-130317")

			reader := newTab(t, "a stranger", on)
			reader.visit(link)
			reader.reads("#title", "club-130317")
			for point := range strings.FieldsSeq("h8 i9 i7 j6 c3") {
				reader.tap(cell(point))
			}
			reader.sees(cell("d4") + `[data-mark="A"]`)
			reader.engineOn()
			reader.reads("#engine-note", "need a sign-in")
			reader.fromMenu("Export")
			reader.await(`all("#dialog textarea")[1]?.value.includes("C[<b>new</b>]")`)
			ann.fromMenu("Share")
			ann.press("Withdraw the link")
			ann.reads("#dialog", "Only you can see")
			reader.excuse("404")
			reader.press("Close")
			reader.fromMenu("Export")
			reader.reads("#toast", "withdrawn")
			reader.reload()
			reader.reads("#dialog", "withdrawn")

			ann.press("Close")
			ann.fromMenu("Play from here")
			ann.press("Play Xobot")
			ann.sees(`body[data-screen="game"] #board[data-to-play="white"]`)
			ann.hasStones(extended)
			ann.tap(cell("g8"))
			ann.await(`all("#board [data-stone]").length === 7`)
		})
	}
}

func TestAPlayerInARatedGameGetsNoHelpFromTheAnalysisBoard(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(desktop, "renju opening=none 1d")
	const moves = "h8 a1 i8 a3 j9 a5 j10 a7"
	for i, point := range strings.Fields(moves) {
		[]member{c.ann, c.bob}[i%2].act(point)
		ann.sees(cell(point) + "[data-stone]")
	}
	getsNoHelp := func(b *tab) {
		t.Helper()
		b.await(`all("#board [data-stone]").length === 8`)
		b.engineOn()
		for _, where := range []string{status, "#engine-note", "#explorer-summary"} {
			b.reads(where, "no help")
		}
		b.lacks(engineMarks + ", #lines li, [data-forbidden]")
		b.panel("review")
		b.press("Review this line")
		b.reads("#review-note", "no help")
	}
	mirrored := "h8o1g8o3f9o5f10o7"
	for _, fragment := range []string{"table=1", "rule=renju&position=" + mirrored, "rule=classic&position=" + mirrored} {
		ann.analyse(c, fragment)
		getsNoHelp(ann)
	}
	ann.analyse(c, "position=")
	ann.give("paste", moves)
	getsNoHelp(ann)
	ann.fromMenu("Play from here")
	ann.press("Play Xobot")
	ann.reads("#toast", "no help")

	// Nor does a friend, or she herself signed out, through a study's link.
	ann.fromMenu("Share")
	ann.confirm()
	ann.press("Make a link")
	link := awaitValue[string](ann, `all("#dialog input[readonly]")[0]?.value`)
	cat, stranger := c.member("Cat").open(desktop), newTab(t, "a stranger", desktop)
	for _, reader := range []*tab{cat, stranger} {
		reader.visit(link)
		reader.tap("#to-end")
	}
	getsNoHelp(cat)
	stranger.engineOn()
	stranger.reads("#engine-note", "need a sign-in")
	stranger.lacks(engineMarks + ", [data-forbidden]")

	c.ann.command("resign")
	ann.analyse(c, "table=1")
	ann.sees(cell("j8") + "[data-forbidden]")
	ann.engineOn()
	ann.sees(engineMarks)
}

func TestSettingUpAPositionAndWalkingItsProof(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	ann := c.ann.open(phone)
	ann.analyse(c, "rule=classic&position=")
	ann.fromMenu("Set up a position")
	for point := range strings.FieldsSeq("h8 i8 j9 j10 b2 b2") {
		ann.tap(cell(point))
	}
	ann.press("White")
	ann.tap(cell("a1"))
	ann.audit(axe, "setting up")
	ann.press("Done")
	ann.hasStones("black h8, black i8, black j10, black j9, white a1")
	ann.engineOn()
	ann.reads(`#lines [data-proved="win"]`, "wins in")
	ann.audit(axe, "proved lines")
	ann.press("Proof")
	ann.reads("#task-text", "Black wins by force")
	ann.tap(cell("o15"))
	ann.await(`all('#board [data-stone="black"]').length === 6`)
	ann.tap("#back")
	ann.reads("#task-text", "Step forward")
	ann.press("Try another")
	ann.lacks(cell("o15") + "[data-stone]")
	for !strings.Contains(ann.text("#task-text"), "five") {
		black := evaluate[int](ann, `all('#board [data-stone="black"]').length`)
		ann.press("Longest defence")
		ann.await(`all('#board [data-stone="black"]').length > ¤ &&
			(text("#task-text").includes("five") || !all("#task button")[0].disabled)`, black)
	}
	ann.sees("[data-winning]")

	// Of two fives, the tree has one already.
	ann.analyse(c, "rule=classic&position=h8a1i8a3j8a5k8o9g8")
	ann.tap("#back")
	ann.engineOn()
	ann.sees(cell("g8") + `[data-mark-kind="best known"]`)
	ann.tap(cell("l8") + `[data-mark-kind="best"]`)
	ann.sees(cell("l8") + "[data-winning]")
}

func TestKeysReviewAndExplorerOnTheAnalysisBoard(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	ann := c.startGame(desktop, "classic")
	for i, point := range strings.Fields("h8 h9 i8 a3 j8 a5 k8 a7 l8") {
		[]member{c.ann, c.bob}[i%2].act(point)
		ann.sees(cell(point) + "[data-stone]")
	}
	ann.press("Analyse")
	ann.reads("#title", "#1")
	ann.panel("review")
	ann.press("Review this line")
	ann.tap("#moments button")
	ann.await(`all("#board [data-stone]").length < 9`)
	ann.tap("#graph svg")
	ann.await(`[4, 5].includes(all("#board [data-stone]").length)`)
	ann.audit(axe, "a review")

	ann.keys(kb.Home + kb.ArrowRight)
	ann.hasStones("black h8")
	ann.panel("explorer")
	ann.reads("#explored .example", "Bob")
	ann.audit(axe, "the explorer")
	ann.tap(cell("g7"))
	ann.keys(kb.ArrowUp)
	ann.hasStones("black h8, white h9")
	ann.keys(kb.ArrowRight + kb.Backspace + kb.Delete + kb.End)
	ann.reads("#toast", "Moves deleted: 8")
	ann.hasStones("black h8, white g7")

	// What has not been saved outlasts a reload, and another record.
	ann.reload()
	ann.hasStones("black h8, white g7")
	ann.give("drop", "(;GM[4];B[aa])(;GM[4]GN[Second];B[oo])")
	ann.press("2. Second")
	ann.hasStones("black o1")
	ann.give("paste", "h8 z99")
	ann.reads("#toast", "“z99” is not a point")
	ann.press("Undo")
	ann.hasStones("black h8, white g7")
	ann.keys("?")
	ann.audit(axe, "the shortcuts")
}

func TestUndoOnTheAnalysisBoardLosesNoLaterWork(t *testing.T) {
	c := newClub(t)
	reader := newTab(t, "a stranger", desktop)
	reader.analyse(c, "position=h8i9j10")
	reader.keys(kb.ArrowLeft + kb.Delete)
	reader.tap(cell("g7"))
	reader.tap(cell("i9"))
	reader.keys(kb.Home + kb.ArrowRight)
	// The deleted move is played again, with another answer.
	reader.tap(cell("i9"))
	reader.tap(cell("a1"))
	reader.press("Undo")
	reader.hasStones("black h8, white i9")
	reader.await(`["j10", "g7", "a1"].every((point) => text("#variations").includes(point))`)

	reader.fromMenu("Empty board")
	reader.tap(cell("c3"))
	reader.press("Undo")
	reader.hasStones("black h8, white i9")
	reader.press("Undo")
	reader.hasStones("black c3")
}

func TestAnUnsavedBoardOutlastsAnotherTabsBoard(t *testing.T) {
	c := newClub(t)
	first := newTab(t, "a stranger", desktop)
	first.analyse(c, "position=h8")
	first.tap(cell("c3"))
	first.visit("about:blank")

	second := first.sibling()
	second.analyse(c, "position=a1")
	second.hasStones("black a1")
	second.visit("about:blank")

	third := first.sibling()
	third.analyse(c, "")
	third.hasStones("black a1")
	third.press("Undo")
	third.hasStones("black h8, white c3")
}

func TestTheAnalysisBoardAsksBeforeLeavingWhatItCannotKeep(t *testing.T) {
	c := newClub(t)
	reader := newTab(t, "a stranger", desktop)
	const asks = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	reader.analyse(c, "position=h8")
	reader.tap(cell("c3"))
	reader.await("!" + asks)
	evaluate[bool](reader, `Boolean(Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); })`)
	reader.tap(cell("d4"))
	reader.await(asks)
}

func TestTheWidestAndDeepestTreeIsDrawnInPart(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(desktop)
	ann.analyse(c, "rule=freestyle&position=")
	// The first line fills the board, and at each move every other free point is a variation.
	var sgf strings.Builder
	begin := func(number, point int) { fmt.Fprintf(&sgf, "(;%c[%c%c]", "BW"[number%2], 'a'+point%15, 'a'+point/15) }
	for number := range game.Points {
		begin(number, number)
	}
	for number := game.Points - 1; number >= 0; number-- {
		for point := number + 1; point < game.Points; point++ {
			sgf.WriteString(")")
			begin(number, point)
		}
		sgf.WriteString(")")
	}
	ann.give("drop", "(;GM[4]"+sgf.String()+")")
	ann.reads("#title", "dropped")
	if count := evaluate[int](ann, `document.querySelectorAll("#variations button").length`); count > 2000 {
		t.Errorf("the panel has %d buttons", count)
	}
	ann.keys(kb.End)
	ann.await(`all("#board [data-stone]").length === 225`)
	ann.press("+223")
	ann.hasStones("black a15")
}

func TestTheListOfMovesFollowsTheMoveAndOtherwiseStaysWhereItIsScrolled(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(phone)
	// Four full rows hold no five.
	var moves strings.Builder
	for point := range game.Point(60) {
		moves.WriteString(point.String())
	}
	ann.analyse(c, "rule=freestyle&position="+moves.String())
	showsTheMove := showsItsCurrentEntry("#variations")
	ann.await(showsTheMove + ` && all("#variations")[0].scrollTop > 0`)

	evaluate[float64](ann, `all("#variations")[0].scrollTop = 0`)
	// This draws the page again, as each of the engine's findings does.
	evaluate[bool](ann, `document.dispatchEvent(new Event("visibilitychange"))`)
	if top := evaluate[float64](ann, `all("#variations")[0].scrollTop`); top != 0 {
		t.Errorf("the list has been scrolled to %v", top)
	}
	ann.keys(kb.ArrowLeft)
	ann.await(showsTheMove)

	ann.panel("explorer")
	ann.keys(kb.Home + kb.ArrowRight)
	ann.panel("moves")
	ann.await(showsTheMove + ` && text("#variations [aria-current]") === "1a1"`)
	ann.panel("explorer")
	ann.keys(kb.End)
	ann.panel("moves")
	ann.await(showsTheMove + ` && all("#variations")[0].scrollTop > 0`)
}
