package play

import (
	"fmt"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/render"
)

// caption is the text under a board.
func (b board) caption(look room.Preferences, advice chat.Text) chat.Text {
	players := text.Lines(b.heading(),
		b.Text("board.heading", tableui.Number(b.Table), text.Part("terms", tableui.TermsOf(b.Printer, b.Table))),
		b.playerLine(game.Black, look), b.playerLine(game.White, look), b.score())
	if b.ByLink && (b.Game.Over() || len(b.OwnPlays()) < 2) {
		players = text.Lines(players, b.whereRated())
	}
	if b.Game.Over() {
		return text.Paragraphs(players,
			text.Lines(b.lastTurn(), tableui.Result(b.Scope, b.Table), b.whyVoid(), b.powerChange(), b.whyUncounted(), advice,
				b.courtesies()),
			badge.Explain(b.Scope, b.Table))
	}
	if b.IsPaused() {
		return text.Paragraphs(players, text.Lines(b.lastTurn(), b.requestLines(), b.absences(), advice, b.pauseLines()))
	}
	return text.Paragraphs(players, text.Lines(
		b.pauseOver(), b.whoResumed(), b.courtesies(), b.openingName(), b.lastTurn(), b.requestLines(), b.absences(), b.prompt(),
		advice, b.timeLimit(), b.howToMove()), b.foulLine())
}

func (b board) heading() chat.Text {
	switch name := text.Name("event", b.Match.Tournament); {
	case b.Match.ID == 0:
		return nil
	case b.Match.Round == 0:
		return b.Text("board.occasion_arena", name)
	default:
		return b.Text("board.occasion", name, text.Int("round", b.Match.Round))
	}
}

// showsElo is false in a game with Xobot that cannot move it.
func (b board) showsElo() bool { return !b.WithXobot() || b.StakesElo() }

// strength gives a player's Elo, with what the game has done to it, or Xobot's power. It is nil where the game needs neither.
func (b board) strength(p *table.Player) chat.Text {
	switch {
	case b.Tutored:
		return nil
	case p.Person == room.Xobot:
		return b.Text("board.power", text.Part("power", b.Power(b.XobotPower)))
	case !b.showsElo():
		return nil
	}
	elo := p.Elo
	if b.Stage != table.Over || elo == 0 {
		elo = room.EloOf(b.Tx, b.Room, p.Person)
	}
	if b.Recorded && (!b.WithXobot() || p.EloChange != 0) {
		return b.Text("board.elo_change", text.Int("elo", elo+p.EloChange), text.Word("change", fmt.Sprintf("%+d", p.EloChange)))
	}
	return text.Plain(strconv.Itoa(elo))
}

func (b board) playerLine(colour game.Colour, look room.Preferences) chat.Text {
	p := b.WithColour(colour)
	id, strength := text.ID("board.player"), b.strength(p)
	if strength == nil {
		id = "board.player_alone"
	}
	abilities := b.Abilities(b.in)
	if abilities.Pictures == chat.LinkedPNG && b.Bot.LiveBoard == nil {
		// Without a web address such a chat gets the board as text.
		abilities.Pictures = chat.PlainDrawing
	}
	line := b.Text(id, diagram.Stone(b.Printer, colour, abilities, look), b.pinged("name", p), text.Part("strength", strength))
	line = text.Join(" ", line, badge.Held(b.Scope, b.Room, p.Person))
	if !b.Settings.Clock.Timed() {
		return line
	}
	return text.Join(" · ", line, text.Plain(b.ClockFace(b.TimeLeft(b.Game.SeatOf(colour)))))
}

func (b board) timeLimit() chat.Text {
	switch when := text.Part("when", b.Countdown(b.MoveBy(), b.Now)); {
	case !b.Settings.Clock.Timed() || b.Mover().Person == room.Xobot:
		return nil
	case b.AwaitsFirstAction() && b.IsSilent(b.OpponentOf(b.Mover().Person)):
		return text.Lines(b.Text("board.first_action", when), b.Text("board.say_here", b.name("name", b.OpponentOf(b.Mover().Person))))
	case b.AwaitsFirstAction():
		return b.Text("board.first_action", when)
	default:
		return b.Text("board.time_limit", when)
	}
}

// For so many moves the board says how to move, where any way works, and names the opening.
const movesWithHint, movesWithOpeningName = 4, 8

func (b board) howToMove() chat.Text {
	switch turn := b.Game.Turn(); {
	case b.Mover().Person == room.Xobot || turn.Task == game.Declaring || turn.Task == game.Swapping:
		return nil
	case b.Abilities(b.in).OneMessage && b.OwnMoves() < movesWithHint:
		return b.Text("puzzle.tap")
	case !b.Abilities(b.in).OneMessage && !b.Abilities(b.in).SeesTalk:
		return b.Text("board.tap_or_reply")
	case b.OwnMoves() >= movesWithHint:
		return nil
	}
	// The example is the point nearest to h8, so that it is no advice.
	points := openPoints(b.Game)
	picker.SortNear(points, game.Centre)
	return picker.HowToMove(b.Printer, b.Abilities(b.in), points[0])
}

// lastTurn tells what was played last, with any verdict on it.
func (b board) lastTurn() chat.Text { return text.Lines(b.lastPlays(), b.verdict()) }

// verdict tells why a move was a foul, or only looked like a foul or a win.
func (b board) verdict() chat.Text {
	return text.Lines(diagram.LastMove(b.Printer, b.Game), diagram.Overlines(b.Printer, b.Game))
}

func (b board) lastPlays() chat.Text {
	return diagram.LastTurn(b.Printer, b.OwnPlays(),
		func(seat game.Seat) chat.Text { return text.Quote(b.NameOf(b.Room, b.At(seat).Person)) })
}

func (b board) openingName() chat.Text {
	if len(b.Game.Moves()) > movesWithOpeningName {
		return nil
	}
	return diagram.OpeningName(b.Printer, b.Game)
}

// whyVoid gives the cause of a void game.
func (b board) whyVoid() chat.Text {
	switch {
	case b.Outcome().Reason != game.Voided || b.Ruling == table.BothAbsent:
		return nil
	case b.Purged:
		return b.Text("void.purge")
	case b.Ruling == table.Voided:
		return b.Text("void.ruling")
	case b.WithXobot():
		return b.Text("void.xobot")
	case b.VisitOf(b.Guest.Person) == table.Kicked:
		return b.Text("void.kicked", b.name("name", &b.Guest))
	default:
		return b.Text("void.host_gone", b.name("name", &b.Host))
	}
}

// powerChange says what a game with Xobot has done to its power, and why Elo may not have moved.
func (b board) powerChange() chat.Text {
	id := text.ID("power.stays")
	switch {
	case !b.WithXobot() || b.Tutored || b.Ruling != "" || b.Outcome().Result() == game.NoResult:
		return nil
	case b.NextPower == 0:
		return b.Text("power.friendly")
	case b.NextPower > b.XobotPower:
		id = "power.rises"
	case b.NextPower < b.XobotPower:
		id = "power.falls"
	}
	change := b.Text(id, text.Part("power", b.Power(b.NextPower)))
	if b.Host.EloChange == 0 && b.Outcome().Winner != game.Empty && !b.isNew(&b.Host) {
		return b.Sentences(change, b.Text("power.elo_later"))
	}
	return change
}

func (b board) absences() chat.Text {
	var lines []chat.Text
	for _, p := range b.Players() {
		if !p.BackBy.IsZero() {
			lines = append(lines, b.Text("board.away", b.name("name", p), text.Part("when", b.Countdown(p.BackBy, b.Now))))
		}
	}
	return text.Lines(lines...)
}

func (b board) advice() (chat.Text, []render.Mark) {
	if hint, given := tableui.HintAt(b.Table); given {
		return hint.Text(b.Scope, b.Table), hint.Marks()
	}
	switch {
	case b.Game.Over():
		return b.nextStep(), nil
	case b.Tutored && b.Mover() == &b.Host && fairplay.LetsXobotSpeak(b.Env, b.Table):
		return diagram.Coach(b.Printer, b.Game)
	default:
		return nil, nil
	}
}

// prompt says who must do what.
func (b board) prompt() chat.Text {
	switch task := b.Game.Turn().Task; {
	case b.Mover().Person == room.Xobot:
		return b.Text("prompt.xobot")
	case b.Abilities(b.in).OneMessage && (task == game.Swapping || task == game.Declaring):
		// The usual words name commands, which cannot be typed here.
		return b.Text("prompt.by_taps", b.name("name", b.Mover()),
			text.Part("task", b.Text(text.ID("screen.task_"+b.task()), b.promptArgs()...)))
	default:
		return b.Text(text.ID("prompt."+b.task()), b.promptArgs()...)
	}
}

// task gives the end of the ids that say what the mover must do.
func (b board) task() string {
	switch turn := b.Game.Turn(); {
	case turn.Task == game.Swapping && turn.Branch != game.NoBranch:
		return "swap_or_" + string(turn.Branch)
	case turn.Task == game.Swapping && turn.OnPoint == game.Offer:
		return "swap_before_offers"
	case turn.Task == game.Swapping:
		return "swap"
	case turn.Task == game.Declaring:
		return "declare"
	case turn.Task == game.Offering:
		return "offer"
	case turn.Task == game.Choosing:
		return "choose"
	case turn.InOpening && (turn.Left > 1 || turn.Stone != b.Game.ColourOf(turn.Seat) || b.placedInThisTurn()):
		return "set_up"
	case turn.Zone != game.Zone{}:
		return "move_in_zone"
	default:
		return "move"
	}
}

func (b board) promptArgs() []text.Arg {
	turn, mover := b.Game.Turn(), b.Mover()
	return []text.Arg{
		b.name("name", mover), b.name("opponent", b.OpponentOf(mover.Person)), diagram.Colour(b.Printer, turn.Stone),
		text.Count(turn.Left), text.Int("most", turn.Most), zoneArg(b.Printer, turn.Zone),
	}
}

func (b board) placedInThisTurn() bool {
	plays := b.Game.Plays()
	return b.Game.Turn().MayRetract && plays[len(plays)-1].Kind == game.Place
}

func zoneArg(p *text.Printer, zone game.Zone) text.Arg {
	half := zone.Side / 2
	from, _ := game.PointAt(game.Centre.Column()-half, game.Centre.Row()-half)
	to, _ := game.PointAt(game.Centre.Column()+half, game.Centre.Row()+half)
	id := text.ID("zone.inside")
	switch {
	case zone.Side == 0:
		id = "zone.anywhere"
	case zone.Outside:
		id = "zone.outside"
	case zone.Side == 1:
		id = "zone.centre"
	}
	return text.Part("zone", p.Text(id, text.Int("side", zone.Side), text.Word("from", from.String()), text.Word("to", to.String())))
}
