package play

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/engine"
	"xobot/ratings"
)

// startWithXobot begins a game at the level that is named, or else at the speaker's power. Unless the terms say who starts, the
// games alternate.
func startWithXobot(c *command.Call, t *table.Table) error {
	if c.Origin == command.Pressed && len(anyway(c).Button("").Data) <= command.MostButtonData {
		if going := rivalGames(c); len(going) > 0 {
			return askToContinue(c, going)
		}
	}
	if err := cmp.Or(checkStart(c, t), tableui.CheckRoomForXobot(c)); err != nil {
		return err
	}
	m, chosen := room.LoadMember(c.Tx, t.Room, c.Person), chosenPower(c, t)
	switch wantsRated := c.Arg("mode") == "rated"; {
	case chosen != 0 && wantsRated:
		return c.Refuse("level_is_friendly").Offering(c.Button("button.play_xobot", "play xobot "+c.Arg("level")))
	case chosen != 0:
		t.Rated, t.PowerChosen = false, true
	case m.GuestPower != 0 && wantsRated:
		return c.Refuse("guest_power_is_friendly").Offering(c.Button("button.power_auto", "power auto"))
	case m.GuestPower != 0:
		t.Rated, t.ModeForced = false, t.Rated
	}
	if t.From == "" {
		if t.HostTurn == table.ByLot && m.XobotStarts {
			t.HostTurn = table.HostSecond
		}
		t.HostTurn = cmp.Or(t.HostTurn, table.HostFirst)
		room.SetXobotStarts(c.Tx, t.Room, c.Person, t.HostTurn == table.HostFirst)
	}
	return t.StartWithXobot(cmp.Or(chosen, m.GuestPower, m.Power))
}

// rivalGames gives the speaker's games with Xobot, the newest first, beside which another may be unintended. It gives none for
// the button of askToContinue, which alone has an owner, or on the live board, which keeps games apart.
func rivalGames(c *command.Call) []*table.Table {
	if c.Owner != 0 || c.OnPage {
		return nil
	}
	games := list.Filter(tableui.Known(c, table.Of(c.Env, c.Person, table.Live)), (*table.Table).WithXobot)
	slices.Reverse(games)
	return games
}

// askToContinue offers some games that are going on, and then to do what the call asks all the same.
func askToContinue(c *command.Call, going []*table.Table) error {
	lines := []chat.Text{c.Text("refusal.playing_xobot")}
	var buttons []chat.Button
	for _, t := range going {
		lines = append(lines, tableui.Summary(c.Scope, t, c.Person))
		show := c.Button("button.continue_game", "board "+t.ID.String(), tableui.Number(t))
		buttons = append(buttons, command.Styled(chat.Primary, show))
	}
	return command.RefuseWith("playing_xobot", text.Lines(lines...)).
		Asking(append(buttons, anyway(c).Button(c.Label("button.second_game"))), 2)
}

// anyway repeats a call that would begin a game with Xobot. With a position it may be too long for a button.
func anyway(c *command.Call) command.Press {
	line := c.Command.Name
	if c.Arg("opponent") != "" {
		line += " xobot"
	}
	return command.Press{Line: strings.TrimSpace(line + " " + c.Options()), Owner: c.Person}
}

// playXobotInstead is the button on an open table. Its host gets Xobot at that table, and anyone else at one of their own.
func playXobotInstead(c *command.Call, t *table.Table) error {
	switch {
	case t == nil || t.Stage != table.Waiting || !t.IsOpen():
		return c.Refuse("stale_button")
	case t.Host.Person != c.Person:
		t = table.New(c.Env, t.Room, t.Terms, c.Speaker)
		t.HostTurn, t.Locked, t.Hidden = table.ByLot, false, false
		if t.From != "" {
			t.HostTurn = table.HostIn(t.SeatToMove())
		}
	}
	return startWithXobot(c, t)
}

// think has Xobot search for its turn if it is to move, and otherwise stops any search for the table.
func think(s command.Scope, t *table.Table) error {
	id, key := t.ID, "Xobot at "+t.ID.String()
	if t.Stage != table.Live || t.Mover().Person != room.Xobot {
		job.Cancel(s, key)
		return nil
	}
	search := engine.Job{
		Game: t.Game.Clone(), Power: t.XobotPower.Duration(), Clock: t.TimeLeft(t.Game.Turn().Seat),
		Seed: s.Bot.Rand.Uint64(), Repeatable: s.Bot.Repeatable,
	}
	s.Bot.Quotas.Owe(s.Now, quota.Thinking, quota.Payer{Person: t.Host.Person, Room: t.Room}, int(search.Power.Milliseconds()))
	turn, cancelled := table.XobotsTurn{Revision: t.Revision()}, false
	// The thinker waits for a core or a worker by itself, ahead of every lane.
	return job.Go(s, job.Spec{Key: key}, func(ctx context.Context, _ job.Worker) {
		thought, err := s.Bot.Thinker.Think(ctx, search)
		turn.Actions, turn.Waited, turn.Err, cancelled = thought.Actions, thought.Waited, err, err != nil && ctx.Err() != nil
		if err == nil {
			s.Bot.Metrics.ThinkingWait(thought.Waited)
		}
	}, func(s command.Scope) error {
		if !cancelled {
			s.Bot.Loop.Report("Xobot failed", table.PlayXobot(s.Env, id, turn))
		}
		return nil
	})
}

func setPower(c *command.Call) error {
	m := room.LoadMember(c.Tx, c.Room, c.Person)
	say := func(id text.ID, power ratings.Power) chat.Text {
		return c.Text(id, text.Name("name", c.Name), text.Part("power", c.Power(power)), text.Part("adaptive", c.Power(m.Power)))
	}
	play := tableui.StartButtons(c.Scope)[:1]
	said, fixed := text.ID("power.now_adaptive"), ratings.Power(0)
	switch asked := c.Arg("power"); asked {
	case "":
		said = "power.is_adaptive"
		if m.GuestPower != 0 {
			said = "power.is_fixed"
		}
		levels := list.Map(tableui.PowerLevels(), func(l tableui.PowerLevel) chat.Button {
			return c.Button(l.Label, "power "+l.Argument())
		})
		levels = append(levels, c.Button("button.power_auto", "power auto"))
		return c.Answer(command.Public, say(said, m.GuestPower), append(command.Rows(levels, 3), play)...)
	case tableui.AutoPower:
	default:
		ms, _ := strconv.ParseFloat(asked, 64)
		said, fixed = "power.now_fixed", ratings.Power(ms)
		if most := room.LoadSettings(c.Tx, c.Room).MaxPower; fixed < ratings.MinPower || fixed > most {
			return c.Refuse("invalid_power", text.Part("least", c.Power(ratings.MinPower)), text.Part("most", c.Power(most)))
		}
	}
	room.SetGuestPower(c.Tx, c.Room, c.Person, fixed)
	power := cmp.Or(fixed, m.Power)
	if effects := applyPower(c, power); len(effects) > 0 {
		return c.Answer(command.Public, text.Lines(say(said, power), effects))
	}
	return c.Answer(command.Public, say(said, power), play)
}

// applyPower brings a new power to the speaker's friendly games with Xobot, and says what it did.
// A rated game keeps its power, or a lost one could be dodged.
func applyPower(c *command.Call, power ratings.Power) (effects chat.Text) {
	for _, t := range table.Of(c.Env, c.Person, table.Live) {
		switch {
		case !t.WithXobot() || t.Room != c.Room || t.XobotPower == power:
		case t.Rated:
			effects = text.Lines(effects, c.Text("power.not_in_rated", tableui.Number(t), text.Part("power", c.Power(t.XobotPower))))
		default:
			t.XobotPower, t.PowerChosen = power, false
			t.Save()
			t.Show()
			effects = text.Lines(effects, c.Text("power.in_friendly", tableui.Number(t)))
		}
	}
	return effects
}

func xobotCommands() command.Registry {
	kind := tableui.GameParam()
	kind.Unnamed = nil
	return command.Registry{
		{
			Name: "practice", Aliases: []string{"practise"}, Section: command.Starting, OnPage: true, Params: []command.Param{kind},
			KindOf: "play", Run: practise,
		},
		{Name: "newcomer", OnPage: true, Params: []command.Param{tableui.Param()}, Run: command.On(tableui.OwnGame, becomePractice)},
		explainCommand(),
	}
}
