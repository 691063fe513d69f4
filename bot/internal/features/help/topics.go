package help

import (
	"strings"

	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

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
	{"badges", "ratings", nil},
	{"xobot", "basics", nil},
	{"tournaments", "basics", nil},
	{"swiss", "tournaments", nil},
	{"roundrobin", "tournaments", nil},
	{"knockout", "tournaments", nil},
	{"doubleknockout", "tournaments", nil},
	{"arena", "tournaments", nil},
	{"tiebreaks", "tournaments", nil},
	{"fairplay", "basics", nil},
	{"terms", "basics", nil},
	{"vcf", "terms", numbered(played(game.Classic, game.NoOpening, "h8 g8 i8 h9 j8 i7 k10 g10 k11 f6 k8 l8 k9"))},
	{friendsTopic, "terms", nil},
	{"matches", "terms", nil},
}

const friendsTopic = "friends"

// seeAlso has the pages that explain a page's terms, apart from those above and below it.
var seeAlso = map[string][]string{
	"renju": {"openings"}, "xobot": {"ratings"}, "fairplay": {"ratings"},
	"tournaments": {"swap2", "clocks", "ratings"}, "terms": {"swap2", "clocks", "ratings", "xobot"},
}

// topicSpellings has the other words that a page explains.
var topicSpellings = func() map[string]string {
	spellings := map[string]string{}
	for name, words := range map[string]string{
		"basics":         "howtoplay howdoiplay",
		"classic":        "gomoku standard six",
		"renju":          "foul fouls forbidden pass",
		"3x3":            "doublethree",
		"4x4":            "doublefour",
		"openings":       "opening",
		"centre":         "center",
		"soosyrv8":       "soosorv8 soosorv soosyrv",
		"taraguchi10":    "taraguchi",
		"igc":            "igc-free igc-classic igc-classicopen",
		"clocks":         "clock time increment untimed blitz bullet rapid",
		"ratings":        "elo rating rated friendly unrated",
		"badges":         "badge medal medals gain 🥇 🥈 🥉",
		"xobot":          "power ms level strength",
		"tournaments":    "tournament format formats seed noshow forfeit",
		"swiss":          "bye",
		"knockout":       "bracket",
		"doubleknockout": "doubleelimination doubleelim doubleko dko losersbracket winnersbracket secondfinal",
		"tiebreaks":      "tiebreak buchholz berger",
		"fairplay":       "cheating etiquette",
		"terms":          "term glossary three openthree four openfour straightfour 4x3 table room lobby",
		friendsTopic:     "friend link links challengelink invite invitation code share inline",
		"matches":        "match series bestof",
		"vcf":            "vct forcedwin",
	} {
		for word := range strings.FieldsSeq(words) {
			spellings[word] = name
		}
	}
	return spellings
}()

func topicNames() []string { return list.Map(topics, func(t topic) string { return t.name }) }

func (t topic) title(printer *text.Printer) string { return printer.Label(text.ID("topic." + t.name)) }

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

// numbered shows the order of the moves.
func numbered(draw drawing) drawing {
	return func(p *text.Printer) render.Board {
		board := draw(p)
		board.Numbered = true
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
