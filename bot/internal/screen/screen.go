// Package screen is what the live board is told to show, as the JSON that its pages read. All words in it are in the viewer's
// language, and are plain text. adapters/web/page/types.js has the same shapes.
package screen

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/live"
	"xobot/game"
)

// Viewer is whom a screen is composed for. Its transaction is a snapshot, off the event loop, so a composer writes nothing and
// uses neither the Bot's Rand nor its Quotas.
type Viewer struct {
	*command.Call
	Place live.Place
	// Load is table.State, which the viewers of one snapshot share. Its tables must not be changed.
	Load func(table.ID) *table.Table
	// Strengths is for the composer to keep each Player.Strength in. It is emptied at anything but a move.
	Strengths map[room.PersonID]string
}

// Composer gives a viewer's screen, or the *command.Refusal that keeps them from it.
type Composer func(Viewer) (Screen, error)

// Screen is one live.Place as one person sees it. A part that it lacks is left out.
type Screen struct {
	Place live.Place `json:"place"`
	// Refusal is the code of the reason why there is nothing to see but the Status.
	Refusal string `json:"refusal,omitempty"`
	// Revision changes with the position.
	Revision int    `json:"revision,omitempty"`
	Title    string `json:"title,omitempty"`
	// Status says who must do what, or how it has ended, and Notes say the rest.
	Status    string     `json:"status,omitempty"`
	Notes     []string   `json:"notes,omitempty"`
	Countdown *Countdown `json:"countdown,omitempty"`
	// LastTurn is for a screen reader.
	LastTurn string   `json:"lastTurn,omitempty"`
	Ending   Ending   `json:"ending,omitempty"`
	Board    *Board   `json:"board,omitempty"`
	Players  []Player `json:"players,omitempty"`
	// Move is set while the viewer can name a point.
	Move *Move `json:"move,omitempty"`
	// Choices are the buttons that call for the viewer's attention, and Tools those that are always at hand.
	Choices []Button `json:"choices,omitempty"`
	Tools   []Button `json:"tools,omitempty"`
	Fields  []Field  `json:"fields,omitempty"`
	Lists   []List   `json:"lists,omitempty"`
	// Talk, if set, is the line that a remark is added to.
	Talk string `json:"talk,omitempty"`
	// Invitation is shown only beside a Board.
	Invitation *Invitation `json:"invitation,omitempty"`
	Explorer   *Explorer   `json:"explorer,omitempty"`
}

// Countdown keeps true the words of a note that say how long it is until something happens.
type Countdown struct {
	// Words are that part of the note. The page shows Ticking in their place, with the time that is left for "{time}".
	Words   string `json:"words"`
	Ticking string `json:"ticking"`
	// Left is in milliseconds.
	Left int64 `json:"left"`
}

// Invitation is what the viewer can send to a friend.
type Invitation struct {
	// Text is what is copied: a URL or a command.
	Text string `json:"text"`
	// ShareURL, if set, is an https address that opens the platform's chooser of chats.
	ShareURL string `json:"shareURL,omitempty"`
}

// Ending is how a game or puzzle has ended for the viewer.
type Ending string

// The endings. Over is a draw, or any end for a spectator.
const (
	Won  Ending = "won"
	Lost Ending = "lost"
	Over Ending = "over"
)

// Player is one side of a game.
type Player struct {
	Name string `json:"name"`
	// Strength is a rating with any medals, or Xobot's power.
	Strength string `json:"strength"`
	Colour   Colour `json:"colour,omitempty"`
	IsViewer bool   `json:"isViewer,omitempty"`
	ToAct    bool   `json:"toAct,omitempty"`
	OnPage   bool   `json:"onPage,omitempty"`
	Clock    *Clock `json:"clock,omitempty"`
}

// Clock has its times in milliseconds.
type Clock struct {
	Left int64 `json:"left"`
	// Low is the time left from which the player is warned.
	Low     int64 `json:"low"`
	Running bool  `json:"running,omitempty"`
}

// Colour is "black" or "white".
type Colour string

// ColourOf gives the name of a stone's colour.
func ColourOf(colour game.Colour) Colour { return Colour(colour.String()) }

// Move says what naming a point does.
type Move struct {
	// Line is the command, to which the point is added. It is given with the screen's Revision.
	Line   string `json:"line"`
	Colour Colour `json:"colour"`
	// Kind is game.Place, game.Offer or game.Choose.
	Kind game.ActionKind `json:"kind"`
}

// Button gives a command, or else goes to a Place or an Address.
type Button struct {
	Label    string      `json:"label"`
	Line     string      `json:"line,omitempty"`
	Revision int         `json:"revision,omitempty"`
	Place    *live.Place `json:"place,omitempty"`
	// Address is another page's, relative to this one's.
	Address  string `json:"address,omitempty"`
	Icon     Icon   `json:"icon,omitempty"`
	Primary  bool   `json:"primary,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	// Question, if set, has to be agreed to first.
	Question string `json:"question,omitempty"`
	// ShowsReply is set if the command's reply is what the button is for. Otherwise only a refusal is shown.
	ShowsReply bool `json:"showsReply,omitempty"`
	// TakesFields adds the values of the screen's fields that have no Line of their own.
	TakesFields bool `json:"takesFields,omitempty"`
}

// Icon is a picture that the page has for a tool.
type Icon string

// The icons.
const (
	HelpIcon   Icon = "help"
	HintIcon   Icon = "hint"
	UndoIcon   Icon = "undo"
	PassIcon   Icon = "pass"
	PauseIcon  Icon = "pause"
	DrawIcon   Icon = "draw"
	AbortIcon  Icon = "abort"
	ResignIcon Icon = "resign"
)

// ButtonOf gives the button that does what one of the chat's does.
func ButtonOf(b chat.Button) Button {
	press := command.ParsePress(b.Data)
	return Button{Label: b.Label, Line: press.Line, Revision: press.Stamp, Primary: b.Style == chat.Primary}
}

// Field is a choice among a command's arguments.
type Field struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Value   string   `json:"value"`
	Options []Option `json:"options"`
	// Line, if set, is given with the value as soon as that is chosen.
	Line string `json:"line,omitempty"`
}

// Option is a value of a Field.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// List is some tables under a heading.
type List struct {
	Heading string  `json:"heading"`
	Entries []Entry `json:"entries"`
}

// Entry is a table in a List.
type Entry struct {
	Table   table.ID `json:"table"`
	Players string   `json:"players"`
	Terms   string   `json:"terms"`
	Button  *Button  `json:"button,omitempty"`
}

// Lines gives each line of some texts that is not empty.
func Lines(texts ...chat.Text) (lines []string) {
	for _, t := range texts {
		lines = append(lines, strings.Split(t.String(), "\n")...)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
