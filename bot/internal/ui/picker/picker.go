// Package picker takes points from people: typed, or tapped as a column and a row in either order, which costs one
// update of the board.
package picker

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/game"
)

// lookAlikes are the Cyrillic letters that can mean only one column. "н" is not among them: it looks like H and sounds like N.
var lookAlikes = strings.NewReplacer("а", "a", "в", "b", "с", "c", "е", "e", "һ", "h", "і", "i", "ј", "j", "к", "k", "м", "m",
	"о", "o")

const ambiguousColumn = "н"

var (
	pointShape  = regexp.MustCompile(`[a-zн]\d{1,2}`)
	pointsShape = regexp.MustCompile(`^(?:[a-zн]\d{1,2})+$`)
	halfShape   = regexp.MustCompile(`^(?:[a-o]|[1-9]|1[0-5])$`)
)

// PointParam is the parameter that Points reads. It takes whatever is shaped like points, on the board or off it, so
// that "h16" can be refused with its cause.
func PointParam() command.Param {
	return command.Param{Name: "point", Read: func(word string) (string, bool) {
		word = lookAlikes.Replace(word)
		return word, pointsShape.MatchString(word)
	}}
}

// HalfParam is the parameter that Pick reads: a column or a row.
func HalfParam() command.Param {
	return command.Param{Name: "half", Read: func(word string) (string, bool) { return word, halfShape.MatchString(word) }}
}

// Points gives the points that a call names. play gives the button for each reading of one that is ambiguous.
func Points(c *command.Call, play func(point string) chat.Button) ([]game.Point, error) {
	var points []game.Point
	for _, word := range pointShape.FindAllString(c.Arg("point"), -1) {
		if row, ambiguous := strings.CutPrefix(word, ambiguousColumn); ambiguous {
			return nil, command.RefuseWith(command.Code(game.InvalidMove),
				c.Text("move.ambiguous", text.Name("word", word), text.Word("row", row))).
				Offering(play("h"+row), play("n"+row))
		}
		p, ok := game.ParsePoint(word)
		if !ok && c.Origin == command.Overheard && word[0] > 'p' {
			return nil, command.ErrNotForUs
		}
		if !ok {
			return nil, command.RefuseWith(command.Code(game.InvalidMove), c.Text("move.off_board", text.Name("word", word)))
		}
		points = append(points, p)
	}
	return points, nil
}

func isColumn(half string) bool { return half >= "a" }

// Pick adds a call's half of a point to the one chosen so far. It gives the point if that makes one, and otherwise
// acknowledges the call. Even a point that is then refused uses the first choice up: left standing, that would turn
// the first half of the next try into a move. So would a choice that its menu no longer shows, which is why chosen
// also holds the menu's edition. If the menus may show something else, both they and the bot start afresh.
func Pick(c *command.Call, chosen *string) (point game.Point, whole bool) {
	if c.MenusDiffer {
		*chosen, c.Reply = "", command.RefuseWith("stale_button", c.Text("picker.again")).Reply()
		c.Reply.ClearsMenus = true
		return 0, false
	}
	column, edition, _ := strings.Cut(*chosen, " ")
	row := c.Arg("half")
	if column == "" || edition != c.Edition || isColumn(column) == isColumn(row) {
		id := text.ID("picker.row_chosen")
		*chosen = strings.TrimSpace(row + " " + c.Edition)
		if isColumn(row) {
			id = "picker.column_chosen"
		}
		c.Reply = command.NewReply(command.Acknowledgement, c.Text(id, text.Word("half", row)))
		return 0, false
	}
	*chosen = ""
	if isColumn(row) {
		column, row = row, column
	}
	return game.ParsePoint(column + row)
}

// UseUp ends a call that has tried a point from the picker, with the error of that try. A refusal does not bring the first
// half back, so the menus are cleared.
func UseUp(c *command.Call, err error) error {
	if err = c.RefuseAfterAll(err); err == nil && c.Reply != nil {
		c.Reply.ClearsMenus = true
	}
	return err
}

// mostListedPoints is how many points are offered by name, for one tap, instead of by column and row.
const mostListedPoints = 24

// Menus offers some points: each as a whole if they are few, and else by column and row.
func Menus(printer *text.Printer, points []game.Point, whole, half func(string) chat.Button) []chat.Menu {
	if len(points) <= mostListedPoints {
		return []chat.Menu{{Prompt: printer.Label("picker.point"), Options: list.Map(list.Map(points, game.Point.String), whole)}}
	}
	columns, rows := chat.Menu{Prompt: printer.Label("picker.column")}, chat.Menu{Prompt: printer.Label("picker.row")}
	for i := range game.Size {
		if column := string(rune('a' + i)); slices.ContainsFunc(points, func(p game.Point) bool { return p.Column() == i }) {
			columns.Options = append(columns.Options, half(column))
		}
		if row := strconv.Itoa(i + 1); slices.ContainsFunc(points, func(p game.Point) bool { return p.Row() == i }) {
			rows.Options = append(rows.Options, half(row))
		}
	}
	return []chat.Menu{columns, rows}
}

// WantsConfirmation reports whether the speaker likes to be asked about a point that they have tapped.
func WantsConfirmation(c *command.Call) bool {
	return room.LoadPreferences(c.Tx, c.Person).Has(room.Confirm)
}

// Confirm asks about a tapped point. yes gives the button that plays it.
func Confirm(c *command.Call, point game.Point, yes func(label string) chat.Button) error {
	named := text.Word("point", point.String())
	return UseUp(c, c.Answer(command.Private, c.Text("move.sure", text.Name("name", c.Name), named),
		[]chat.Button{command.Styled(chat.Primary, yes(c.Label("button.put", named))), c.Dismiss("button.cancel")}))
}

// Confirmed does away with the question of Confirm.
func Confirmed(c *command.Call, point game.Point) {
	if c.OnPage {
		return
	}
	c.Reply = command.NewReply(command.Dismissing, c.Text("move.done", text.Word("point", point.String())))
}

// HowToMove says how a point is given in a chat that sees plain messages.
func HowToMove(p *text.Printer, abilities chat.Abilities, example game.Point) chat.Text {
	if abilities.Pictures != chat.PNG && abilities.Pictures != chat.LinkedPNG {
		return p.Text("board.type", text.Word("point", example.String()))
	}
	return p.Text("board.tap_or_type", text.Word("point", example.String()))
}

// SortNear puts the points nearest to one first.
func SortNear(points []game.Point, focus game.Point) {
	distance := func(p game.Point) int {
		columns, rows := p.Column()-focus.Column(), p.Row()-focus.Row()
		return columns*columns + rows*rows
	}
	slices.SortStableFunc(points, func(a, b game.Point) int { return cmp.Compare(distance(a), distance(b)) })
}

// Suggest completes a half-typed point from some, those nearest to a focus first.
func Suggest(points []game.Point, focus game.Point, typed string) (choices []chat.Choice) {
	const most = 25
	typed = lookAlikes.Replace(strings.ToLower(strings.Join(strings.Fields(typed), "")))
	SortNear(points, focus)
	for _, p := range points {
		if choice := (chat.Choice{Label: p.String(), Value: p.String()}); choice.Value == typed {
			choices = slices.Insert(choices, 0, choice)
		} else if strings.HasPrefix(choice.Value, typed) {
			choices = append(choices, choice)
		}
	}
	return list.UpTo(choices, most)
}
