package browsertest

import (
	"slices"
	"strings"
)

const (
	signedIn = `body[data-screen="game"], body[data-screen="lobby"]`
	ownTurn  = `body:not([data-leaving]) #board[data-to-play]`
	status   = "#status"

	// stonesShown is a script for the board's stones, such as "black h8, white h9".
	stonesShown = `all("#board [data-stone]").map((e) => e.dataset.stone + " " + e.dataset.point).sort().join(", ")`
)

func cell(point string) string { return `#board [data-point="` + point + `"]` }

// openingSteps has the steps of a game that are no points: the button for each, and the command.
var openingSteps = map[string]struct{ label, command string }{
	"black": {"Take Black", "black"}, "white": {"Take White", "white"},
	"two": {"Place two", "swap two"}, "ten": {"Offer ten", "swap ten"},
	"1": {"1", "offers 1"}, "2": {"2", "offers 2"},
}

func commandFor(step string) string {
	if opening, found := openingSteps[step]; found {
		return opening.command
	}
	return "move " + step
}

// act waits for the turn, takes a step, and returns once the bot has accepted it.
func (b *tab) act(step string) {
	b.t.Helper()
	var at spot
	if opening, found := openingSteps[step]; found {
		at = b.find("#choices button", opening.label)
	} else {
		b.sees(ownTurn)
		at = b.find(cell(step), "")
	}
	// The page draws a stone by itself, but only the bot words the status.
	b.changes(status, func() { b.tapAt(at) })
}

// shows waits until the board has just the stones of some moves, of which Black made the first.
func (b *tab) shows(moves string) {
	b.t.Helper()
	var stones []string
	for i, point := range strings.Fields(moves) {
		stones = append(stones, []string{"black ", "white "}[i%2]+point)
	}
	slices.Sort(stones)
	b.await(stonesShown+" === ¤", strings.Join(stones, ", "))
}

func (b *tab) resign() {
	b.t.Helper()
	b.press("Resign")
	b.confirm()
}

// confirm says yes to the question that is being asked.
func (b *tab) confirm() { b.t.Helper(); b.tap("#dialog [data-primary]") }

func (b *tab) say(remark string) {
	b.t.Helper()
	if b.device.touch {
		b.press("Table talk")
	}
	b.tap("#remark")
	b.keys(remark + "\r")
	b.reads("#remarks", remark)
}

// set changes a setting, and returns once the bot has stored it.
func (b *tab) set(name, value string) {
	b.t.Helper()
	b.tap("#to-settings")
	b.sees("#settings")
	evaluate[bool](b, `all("#settings select").every((e) => e.dataset.old = "yes")`)
	b.choose(name, value)
	b.await(`all("#settings select:not([data-old])").some((e) => e.name === ¤ && e.value === ¤)`, name, value)
	b.tap("#settings-buttons [data-primary]")
	b.lacks("#settings")
}

// showsItsCurrentEntry is a script for whether a list of moves is scrolled to the one that the board shows, to within a pixel.
func showsItsCurrentEntry(list string) string {
	return `all("` + list + ` [aria-current]").some((e) => {
		const [entry, list] = [e, e.closest("` + list + `")].map((box) => box.getBoundingClientRect());
		return entry.top + 1 > list.top && entry.bottom - 1 < list.bottom;
	})`
}
