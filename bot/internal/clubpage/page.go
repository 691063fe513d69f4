// Package clubpage is what features share about a room's public pages: their addresses, whether they are on, and the typed parts
// of which a page is made. Package clubsite serves them.
package clubpage

// Page is one of a room's pages, in its reader's language. None of its strings is markup.
type Page struct {
	// Title is empty if there is no such page.
	Title string
	// Status is set apart beside the title, and Notes are the lines under it.
	Status Status
	Notes  []string
	// Tabs are rows of links to the page's other views.
	Tabs     []Tabs
	Sections []Section
	// Updates has an open page keep itself up to date.
	Updates bool
}

// Status is a word or two on how something stands. Live marks what is going on.
type Status struct {
	Text string
	Live bool
}

// Link is plain text if it has no URL.
type Link struct {
	Text, URL string
	// Current marks the link to what is being shown.
	Current bool
}

// Tabs are links to choose from.
type Tabs struct {
	Label string
	Links []Link
}

// Section has any of its parts, which are shown in this order.
type Section struct {
	Heading string
	// More leads to the whole of what the section has the beginning of.
	More Link
	// Narrow lets a wide screen put two sections side by side.
	Narrow   bool
	Facts    []Fact
	Graph    *Graph
	Table    *Table
	Items    []Item
	Pairings []Pairing
	Bracket  []BracketRound
	Replay   *Replay
	// Empty stands for a list that has nothing.
	Empty string
	Pages Tabs
	Notes []string
}

// Fact is a figure under its name.
type Fact struct{ Name, Value string }

// Table has a row for each player, or the like. The places and names stay in sight while the rest scrolls.
type Table struct {
	// Label says what the table is, and Names heads its first column.
	Label, Names string
	Columns      []string
	Rows         []Row
}

// Row has a Cell for each column.
type Row struct {
	Place string
	Name  Link
	// Remark is written small, under the name.
	Remark string
	Cells  []Cell
}

// Cell is a figure, with a smaller one beside it.
type Cell struct {
	Text, Small string
	Tone        Tone
	// URL needs a Label, which says the cell in words.
	URL, Label string
}

// Tone is how a figure stands out. The names are the style sheet's.
type Tone string

// The tones.
const (
	Main Tone = "main"
	Won  Tone = "won"
	Drew Tone = "drew"
	Lost Tone = "lost"
)

// Item is a line of a list, such as an event.
type Item struct {
	Name   Link
	Status Status
	Notes  []string
}

// Pairing is two players and their score, in one game or several.
type Pairing struct {
	// Sides has only one for a bye.
	Sides  []Side
	Status Status
	Note   string
	// Diagram, if set, leads to a game, and Games to each of several.
	Diagram *Diagram
	Games   []Link
	// More leads from a bracket to its games.
	More Link
}

// Side is a player of a Pairing.
type Side struct {
	// Name is empty for a place in a bracket that nobody has yet.
	Name Link
	// Colour is "black", "white" or empty.
	Colour       string
	Small, Score string
	Won          bool
}

// BracketRound is a column of a bracket. Its pairings are spread evenly.
type BracketRound struct {
	Heading  string
	Pairings []Pairing
	// Merges is set if each two of its pairings lead to one of the next column.
	Merges bool
}

// Diagram is a small picture of a position.
type Diagram struct {
	URL, Label string
	// Black and White are SVG paths with a dot for each stone, on lines that are 1 apart.
	Black, White string
}

// Replay is a game that can be stepped through.
type Replay struct {
	Players Pairing
	// Position is a screen.Board as JSON.
	Position string
	// These label the controls.
	Moves, First, Back, Forward, Last string
}
