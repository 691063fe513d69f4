package play

import (
	"errors"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// act has the speaker act in this chat. The revision that a button was made for has been checked in finding the game.
func act(c *command.Call, t *table.Table, actions ...game.Action) error {
	return t.Act(c.Speaker, 0, actions...)
}

// move takes one point, or several that the speaker's turn has room for. It takes all or none.
func move(c *command.Call) error {
	takesNumber := func(t *table.Table) bool {
		turn := t.Game.Turn()
		return t.Mover().Person == c.Person && (turn.Task == game.Declaring || turn.InOpening && c.Arg("point") != "")
	}
	if c.Origin == command.Overheard && c.Arg("number") != "" && !slices.ContainsFunc(tableui.GamesHere(c), takesNumber) {
		return command.ErrNotForUs
	}
	t, err := tableui.OwnGame(c)
	if err != nil {
		return err
	}
	points, err := picker.Points(c, func(point string) chat.Button { return tableui.Button(t, point, "move "+point) })
	switch {
	case err != nil:
		return err
	case len(points) == 0 && c.Arg("number") == "":
		return visit(c, t)
	case len(points) == 0 && t.Game.Turn().Task != game.Declaring:
		return t.Refusal(game.NoDeclarationNow)
	}
	return placeOrAsk(c, t, points...)
}

// placeOrAsk asks first about a tapped point, if the speaker likes to be asked.
func placeOrAsk(c *command.Call, t *table.Table, points ...game.Point) error {
	if c.Origin == command.Pressed && len(points) == 1 && t.Mover().Person == c.Person &&
		t.Game.CheckPoint(points[0]) == nil && picker.WantsConfirmation(c) {
		return picker.Confirm(c, points[0],
			func(label string) chat.Button { return tableui.OwnButton(c, t, label, "put "+points[0].String()) })
	}
	var actions []game.Action
	// Two stones at Swap2's choice, or several offers at Taraguchi's, can only mean the branch.
	if t.Game.Turn().Branch != game.NoBranch && len(points) > 1 {
		actions = append(actions, game.Action{Kind: game.TakeBranch})
	}
	for _, p := range points {
		actions = append(actions, game.Action{Kind: game.Place, Point: p})
	}
	if c.Arg("number") != "" {
		actions = append(actions, game.Action{Kind: game.Declare, Count: command.NumberArg[int](c, "number")})
	}
	return act(c, t, actions...)
}

func swap(c *command.Call, t *table.Table) error {
	switch branch := game.Branch(c.Arg("instead")); {
	case branch == game.NoBranch:
		return act(c, t, game.Action{Kind: game.TakeColour, Colour: t.Game.ColourOf(t.SeatOf(c.Person)).Other()})
	case branch != t.Game.Turn().Branch:
		return t.Refusal(game.NoBranchNow)
	default:
		return act(c, t, game.Action{Kind: game.TakeBranch})
	}
}

func declare(c *command.Call, t *table.Table) error {
	switch count, turn := command.NumberArg[int](c, "number"), t.Game.Turn(); {
	case c.Arg("number") == "" && t.Mover().Person == c.Person && turn.Task == game.Declaring:
		return visit(c, t)
	case count == 10 && turn.Branch == game.OfferTen:
		return act(c, t, game.Action{Kind: game.TakeBranch})
	default:
		return act(c, t, game.Action{Kind: game.Declare, Count: count})
	}
}

// undo grants the opponent's request, corrects a half-entered step, or asks to take a move back.
func undo(c *command.Call, t *table.Table) error {
	grants := slices.Contains(t.AskedOf(c.Person), game.AskUndo)
	if !grants && t.Game.Turn().MayRetract && t.Mover().Person == c.Person {
		return act(c, t, game.Action{Kind: game.Retract})
	}
	return act(c, t, game.Action{Kind: game.AskUndo})
}

// openPoints lists the points that the mover may name. It hints at nothing, so fouls are among them.
func openPoints(g *game.Game) []game.Point {
	if g.Turn().InOpening {
		return diagram.PointsWhere(func(p game.Point) bool { return g.CheckPoint(p) == nil })
	}
	stones := g.Board()
	return diagram.PointsWhere(func(p game.Point) bool { return stones[p] == game.Empty })
}

// suggestPoints offers the open points, those nearest to the last move first.
func suggestPoints(c *command.Call, typed string) []chat.Choice {
	t, err := tableui.OwnGame(c)
	if err != nil || t.Mover().Person != c.Person {
		return nil
	}
	focus := game.Centre
	if stones := shape.Stones(t.Game); len(stones) > 0 {
		focus = stones[len(stones)-1].Point
	}
	return picker.Suggest(openPoints(t.Game), focus, typed)
}

// explain puts a refusal by the rules, or by fair play, into words.
func explain(c *command.Call, err error) *command.Refusal {
	r, ok := errors.AsType[*table.Refusal](err)
	if !ok {
		return nil
	}
	args, t := []text.Arg{text.Count(r.Count), text.Word("point", r.Point.String()), text.Word("twin", r.Twin.String())}, r.Table
	if t != nil {
		args = append(args, tableui.Number(t))
	}
	if t != nil && t.Game != nil {
		turn := t.Game.Turn()
		args = append(args, c.NameArg("mover", t.Room, t.Mover().Person), zoneArg(c.Printer, turn.Zone), text.Int("most", turn.Most),
			text.Part("offers", diagram.Points(c.Printer, t.Game.Offers())))
	}
	switch r.Code {
	case game.Forbidden3x3, game.Forbidden4x4, game.ForbiddenOverline:
		return diagram.RefuseFoul(c.Scope, t.Game.Board(), r.Point)
	case game.AlreadyAsked:
		return refuseRepeat(c, t)
	case game.GamePaused:
		return c.Refuse(command.Code(r.Code), args...).Offering(resumeButton(c.Scope, t))
	case table.NotInTournament:
		if c.Command.Name == "pause" {
			return command.RefuseWith(command.Code(r.Code), c.Text("pause.not_in_tournament"))
		}
		return c.Refuse(command.Code(r.Code))
	case table.UndoNotAllowed:
		return refuseHelp(c, r.Code, t)
	case fairplay.NoHelpInRated:
		if c.Command.Name == "hint" {
			return refuseHint(c)
		}
		return c.Refuse(command.Code(r.Code))
	// The chat gives these two under older codes, which programs rely on.
	case table.TooManyStones:
		return command.RefuseWith(command.Code(game.InvalidMove), c.Text("move.too_many", text.Count(r.Count)))
	case table.XobotWillNotAdvise:
		return command.RefuseWith(command.Code(fairplay.NoHelpInRated), c.Text("study.xobot_will_not_advise"))
	default:
		return c.Refuse(command.Code(r.Code), args...)
	}
}
