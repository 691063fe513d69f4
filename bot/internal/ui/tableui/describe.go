package tableui

import (
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/record"
)

// Number fills {table} with a table's number.
func Number(t *table.Table) text.Arg { return text.Word("table", t.ID.String()) }

// Button runs a command on a table, as it stands now and no later.
func Button(t *table.Table, label, line string) chat.Button {
	return command.Press{Line: line + " " + t.ID.String(), Stamp: t.Revision()}.Button(label)
}

// OwnButton is Button for the speaker alone.
func OwnButton(c *command.Call, t *table.Table, label, line string) chat.Button {
	return command.Press{Line: line + " " + t.ID.String(), Stamp: t.Revision(), Owner: c.Person}.Button(label)
}

// StartButtons offer a game with Xobot, and an open table.
func StartButtons(s command.Scope) []chat.Button {
	return []chat.Button{command.Styled(chat.Primary, s.Button("button.play_xobot", "play xobot")),
		s.Button("button.open_table", "play")}
}

// Name gives what a player is called. A guest whom the room does not know yet goes by their handle.
func Name(s command.Scope, t *table.Table, p *table.Player) string {
	if p.Person == 0 {
		return "@" + t.GuestHandle
	}
	return s.NameOf(t.Room, p.Person)
}

// Summary gives a table in one line, as a person sees it.
func Summary(s command.Scope, t *table.Table, viewer room.PersonID) chat.Text {
	id := text.ID("summary.their_turn")
	switch {
	case t.Game == nil && t.IsOpen():
		id = "summary.open"
	case t.Game == nil:
		id = "summary.challenge"
	case !t.Seats(viewer):
		id = "summary.others"
	case t.IsPaused():
		id = "summary.paused"
	case t.Mover().Person == viewer:
		id = "summary.your_turn"
	}
	return s.Text(id, Number(t), text.Part("terms", TermsOf(s.Printer, t)), text.Name("host", Name(s, t, &t.Host)),
		text.Name("guest", Name(s, t, &t.Guest)), text.Name("opponent", Name(s, t, t.OpponentOf(viewer))))
}

// Result tells how a game ended.
func Result(s command.Scope, t *table.Table) chat.Text {
	outcome := t.Outcome()
	switch {
	case t.Ruling.IsUnplayed():
		outcome.Reason = game.Reason(t.Ruling)
	case t.Ruling == table.Expelled:
		outcome.Reason = game.Reason(table.Excluded)
	}
	return diagram.Result(s.Printer, outcome,
		func(colour game.Colour) chat.Text { return text.Quote(Name(s, t, t.WithColour(colour))) })
}

const titlePrefix = "Xobot "

// Record gives a table's game as a record.
func Record(s command.Scope, t *table.Table) record.Record {
	r := record.Of(t.Game)
	r.Black, r.White = Name(s, t, t.WithColour(game.Black)), Name(s, t, t.WithColour(game.White))
	r.Date, r.Title = t.StartedAt, titlePrefix+t.ID.String()
	if t.Outcome().Reason != t.Game.Outcome().Reason {
		r.Result, r.Reason = t.Outcome().Result(), ""
	}
	return r
}

// TableOf gives the table that a record says it was made of by Record, or 0.
func TableOf(r record.Record) table.ID {
	number, ours := strings.CutPrefix(r.Title, titlePrefix+"#")
	if id, err := strconv.ParseInt(number, 10, 64); ours && err == nil {
		return table.ID(id)
	}
	return 0
}

// Stake is what a game is played for: the end of the catalogue's "terms.STAKE" and "explain.STAKE".
type Stake string

// StakeOf calls a game rated only if Elo is at stake in it.
func StakeOf(t *table.Table) Stake {
	switch {
	case t.Tutored:
		return "practice"
	case t.StakesElo():
		return "rated"
	case t.Rated:
		return "levelling"
	default:
		return "friendly"
	}
}

// TermsOf is Terms for a table that may have Xobot at it.
func TermsOf(p *text.Printer, t *table.Table) chat.Text {
	return termsFor(p, t.Terms, p.Text(text.ID("terms."+StakeOf(t))))
}

// Terms gives the terms of a game between people in a few words: "Renju · Swap2 · 5+3 · rated".
func Terms(p *text.Printer, t table.Terms) chat.Text { return termsFor(p, t, Mode(p, t.Rated)) }

func termsFor(p *text.Printer, t table.Terms, stake chat.Text) chat.Text {
	parts, usual := []chat.Text{p.Text(text.ID("game." + t.Type))}, t.Type.Settings()
	if t.From != "" {
		parts = append(parts, p.Text("terms.from_position"))
	} else if t.Settings.Opening != usual.Opening || t.Type.Openings() != nil {
		parts = append(parts, p.Text(text.ID("opening."+t.Settings.Opening)))
	}
	switch {
	case t.Settings.RefuseFouls:
		parts = append(parts, p.Text("terms.fouls_refused"))
	case usual.RefuseFouls:
		parts = append(parts, p.Text("terms.fouls_lose"))
	}
	parts = append(parts, Clock(p, t.Settings.Clock), stake)
	if t.Undo != "" {
		parts = append(parts, p.Text(text.ID("terms."+t.Undo)))
	}
	if t.Locked {
		parts = append(parts, p.Text("terms.locked"))
	}
	if t.Hidden {
		parts = append(parts, p.Text("terms.hidden"))
	}
	return text.Join(" · ", parts...)
}

// Clock gives a clock as Terms does.
func Clock(p *text.Printer, clock game.Clock) chat.Text {
	switch {
	case !clock.Timed():
		return p.Text("terms.untimed")
	case clock.PerTurn:
		return p.Text("terms.days", text.Count(int(clock.Total.Hours()/24)))
	default:
		return text.Plain(clock.String())
	}
}

// Mode says whether a game is rated.
func Mode(p *text.Printer, rated bool) chat.Text {
	if rated {
		return p.Text("terms.rated")
	}
	return p.Text("terms.friendly")
}
