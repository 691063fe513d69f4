package tableui

import (
	"encoding/json"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/render"
)

// Hint is what Xobot would do in the mover's place, and why. It is stored with the table until the next play.
type Hint struct {
	Actions []game.Action
	// Win is the mover's forced win, and Threat the one by fours that the opponent would have if it were
	// their turn. Each has no Line if none was found.
	Win, Threat solve.Win
}

// Show puts the hint on the table's boards. One that was asked for in words brings the board down to them.
func (h Hint) Show(c *command.Call, t *table.Table) error {
	encoded, err := json.Marshal(h)
	if err != nil {
		return err
	}
	t.Hint = string(encoded)
	t.Save()
	t.Show()
	if c.Origin != command.Pressed {
		t.AddView(c.Chat.ID).Repost(c.Env, 0)
	}
	return nil
}

// HintAt gives the hint that a live game's boards show, if there is one.
func HintAt(t *table.Table) (_ Hint, given bool) {
	if t.Hint == "" || t.Stage != table.Live {
		return Hint{}, false
	}
	var h Hint
	given = json.Unmarshal([]byte(t.Hint), &h) == nil
	return h, given
}

func isOnPoint(a game.Action) bool {
	return a.Kind == game.Place || a.Kind == game.Offer || a.Kind == game.Choose
}

func markLabel(before int) string { return string(rune('A' + before)) }

// Marks gives the hint's points, lettered in order.
func (h Hint) Marks() (marks []render.Mark) {
	for _, action := range h.Actions {
		if isOnPoint(action) {
			marks = append(marks, render.Mark{Point: action.Point, Label: markLabel(len(marks))})
		}
	}
	return marks
}

// Text gives the hint in words.
func (h Hint) Text(s command.Scope, t *table.Table) chat.Text {
	lines := []chat.Text{s.Text("hint.heading", s.NameArg("name", t.Room, t.Mover().Person), Number(t)), h.reason(s.Printer)}
	marked := 0
	for _, action := range h.Actions {
		if action.Kind != game.TakeBranch {
			lines = append(lines, s.Text(text.ID("hint."+action.Kind), text.Word("point", action.Point.String()),
				text.Word("mark", markLabel(marked)), diagram.Colour(s.Printer, action.Colour), text.Int("number", action.Count)))
		}
		if isOnPoint(action) {
			marked++
		}
	}
	return text.Lines(lines...)
}

// Buttons has the one with which the mover follows a hint of a single point.
func (h Hint) Buttons(s command.Scope, t *table.Table) []chat.Button {
	if len(h.Actions) != 1 || !isOnPoint(h.Actions[0]) {
		return nil
	}
	point := h.Actions[0].Point.String()
	press := command.Press{Line: "move " + point + " " + t.ID.String(), Stamp: t.Revision(), Owner: t.Mover().Person}
	return []chat.Button{press.Button(s.Label("button.put", text.Word("point", point)))}
}

func (h Hint) reason(p *text.Printer) chat.Text {
	switch {
	case h.Win.Moves == 1 && !h.Win.ByFoul:
		return p.Text("hint.five")
	case h.Win.Moves > 0:
		return p.Text(text.ID("hint."+h.Win.Kind), text.Count(h.Win.Moves))
	case h.Threat.Moves == 1 && !h.Threat.ByFoul:
		return p.Text("hint.four_against")
	case h.Threat.Moves > 0:
		return p.Text("hint.threat_against", text.Word("point", h.Threat.Line[0].String()))
	default:
		return nil
	}
}
