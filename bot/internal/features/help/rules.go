package help

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/render"
)

func rulesCommand() *command.Command {
	return &command.Command{Name: "rules", Section: command.Learning, OnPage: true, Run: rules, Params: []command.Param{
		{Name: "topic", Choices: list.Map(topics, func(t topic) string { return t.name }), Spellings: map[string]string{
			"gomoku": "classic", "foul": "renju", "fouls": "renju", "forbidden": "renju", "pass": "renju",
			"opening": "openings", "center": "centre", "elo": "ratings", "time": "clocks",
			"soosorv8": "soosyrv8", "soosorv": "soosyrv8", "soosyrv": "soosyrv8", "taraguchi": "taraguchi10",
			"igc-free": "igc", "igc-classic": "igc", "igc-classicopen": "igc",
		}},
		{Name: "point", Key: "judged_point",
			Read: func(word string) (string, bool) { _, ok := game.ParsePoint(word); return word, ok }},
		tableui.MarkedParam(),
	}}
}

func rules(c *command.Call) error {
	if point, ok := game.ParsePoint(c.Arg("point")); ok {
		return judge(c, point)
	}
	t := topics[max(0, slices.IndexFunc(topics, func(t topic) bool { return t.name == c.Arg("topic") }))]
	var buttons []chat.Button
	for _, other := range topics {
		if other.under == t.name || other.name == t.under {
			buttons = append(buttons, c.Button(text.ID("topic."+other.name), "rules "+other.name))
		}
	}
	c.Reply = command.NewReply(command.Private, c.Text(text.ID("rules."+t.name)), command.Rows(buttons, 3)...)
	if t.draw != nil {
		c.Reply.Figure = diagram.Figure(c.Printer, t.draw(c.Printer))
	}
	return nil
}

// judge explains what a black stone on a point would be in the speaker's game.
func judge(c *command.Call, point game.Point) error {
	t, err := tableui.ResolveGame(c, tableui.NoGameCode)
	if err != nil {
		return err
	}
	stones := t.Game.Board()
	switch {
	case !t.Settings.Rule.HasFouls(game.Black):
		return c.Refuse("no_fouls_here")
	case t.IsLiveWithoutHelp():
		return fairplay.ErrNoHelp
	case stones[point] == game.White:
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	}
	stones[point] = game.Empty
	words, board := diagram.Verdict(c.Printer, stones, point)
	c.Reply = diagram.Reply(c.Printer, command.Private, words, board)
	return nil
}

// topic is a page of /rules: the catalogue's "rules.NAME", with the button "topic.NAME".
type topic struct {
	name string
	// under is the page that leads to this one.
	under string
	draw  func(*text.Printer) render.Board
}

// topics has the first page first. The rules themselves work out each diagram's lines and zones.
var topics = []topic{
	{"basics", "", played(game.Classic, game.NoOpening, "h8 h9 i9 g9 g7 f9 j10 k11 f6")},
	{"classic", "basics", played(game.Classic, game.NoOpening, "e9 f6 f9 g6 g9 h6 i9 i6 j9 k11 h9 j6")},
	{"freestyle", "basics", played(game.Freestyle, game.NoOpening, "e9 f6 f9 g6 g9 h6 i9 j7 j9 k11 h9")},
	{"renju", "basics", played(game.Renju, game.NoOpening, "d11 c9 e11 g13 f12 h10 f13 b5 j5 i5 k5 m1 l5 h3 m4 n10 m3 l12 m2 e3")},
	{"3x3", "renju", judged("f8 g8 h9 h10", "h8")},
	{"4x4", "renju", judged("e8 f8 g8 h9 h10 h12", "h8")},
	{"overline", "renju", judged("e8 f8 g8 i8 j8", "h8")},
	{"falsethree", "renju", judged("f8 h8 i9 i10 g5 g6 g7 g9 g10", "i8")},
	{"openings", "basics", played(game.Renju, game.RIF, "h8 h9")},
	{"centre", "openings", played(game.Classic, game.CentreOpening, "")},
	{"pro", "openings", played(game.Classic, game.Pro, "h8 i9")},
	{"longpro", "openings", played(game.Classic, game.LongPro, "h8 i9")},
	{"swap", "openings", played(game.Classic, game.Swap, "d12 g10 k11")},
	{"swap2", "openings", played(game.Classic, game.Swap2, "d12 g10 k11 branch h8 f7")},
	{"rif", "openings", played(game.Renju, game.RIF, "h8 h9 i9 g7 i8 g9")},
	{"yamaguchi", "openings", played(game.Renju, game.Yamaguchi, "h8 i9 j7 3 i7 i8 g9 j8")},
	{"soosyrv8", "openings", played(game.Renju, game.Soosyrv8, "h8 h9 j10 i9 5 g9 j9 i8 g7 i7")},
	{"taraguchi10", "openings", played(game.Renju, game.Taraguchi10, "h8 i9 g6")},
	{"igc", "openings", played(game.Freestyle, game.IGCFree, "h8 j9")},
	{"twins", "openings", marked(played(game.Renju, game.RIF, "h8 h9 h10 h7 g9"), "i9")},
	{"names", "openings", played(game.Renju, game.RIF, "h8 h9 i9")},
	{"clocks", "basics", nil},
	{"ratings", "basics", nil},
	{"xobot", "basics", nil},
	{"fairplay", "basics", nil},
}

type drawing = func(*text.Printer) render.Board

func mustPoint(name string) game.Point {
	p, ok := game.ParsePoint(name)
	if !ok {
		panic("help: no point " + name)
	}
	return p
}

// played draws a game from its points, declared numbers and "branch". Every swap is declined.
func played(rule game.Rule, opening game.Opening, plays string) drawing {
	return func(*text.Printer) render.Board {
		g, err := game.New(game.Settings{Rule: rule, Opening: opening})
		for word := range strings.FieldsSeq(plays) {
			if err != nil {
				break
			}
			switch turn := g.Turn(); {
			case word == "branch":
				err = g.Apply(game.Action{Kind: game.TakeBranch, Seat: turn.Seat})
			case turn.Task == game.Declaring:
				err = g.Apply(game.Action{Kind: game.Declare, Seat: turn.Seat, Count: int(word[0] - '0')})
			default:
				err = g.Apply(game.Action{Kind: turn.OnPoint, Seat: turn.Seat, Point: mustPoint(word)})
			}
		}
		if err != nil {
			panic(err)
		}
		return diagram.Of(g, true)
	}
}

// judged draws the verdict on a black stone among others.
func judged(black, point string) drawing {
	return func(p *text.Printer) render.Board {
		var stones game.Board
		for name := range strings.FieldsSeq(black) {
			stones[mustPoint(name)] = game.Black
		}
		_, board := diagram.Verdict(p, stones, mustPoint(point))
		return board
	}
}

// marked crosses a point out.
func marked(draw drawing, point string) drawing {
	return func(p *text.Printer) render.Board {
		board := draw(p)
		board.Forbidden = append(board.Forbidden, mustPoint(point))
		return board
	}
}
