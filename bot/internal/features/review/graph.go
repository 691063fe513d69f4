package review

import (
	"cmp"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/job"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/screen"
	"xobot/game"
	analysis "xobot/game/engine/review"
)

// graph reviews a line of the analysis board's tree, as far as it is legal.
func graph(c *command.Call) error {
	g, _ := notation.Replay(game.Rule(c.Page.Place.Analysis.Rule), c.Arg("record"))
	if g == nil || notation.Of(g) == "" {
		return c.Refuse("nothing_to_review")
	}
	s := subject{game: g, outcome: g.Outcome()}
	if _, err := s.withheld(c); err != nil {
		return err
	}
	answer := func(c *command.Call, findings analysis.Review) error {
		withheld, err := s.withheld(c)
		if err != nil {
			return err
		}
		r, shown := newReport(c, s, findings), screen.Graph{Moments: []screen.Moment{}}
		for move, stand := range r.Stands {
			if move < withheld {
				stand = analysis.Stand{}
			}
			shown.Leads, shown.Proved = append(shown.Leads, stand.Lead), append(shown.Proved, stand.Proved)
		}
		for _, m := range r.Moments {
			if m.Move >= withheld {
				shown.Moments = append(shown.Moments, screen.Moment{Move: m.Move, Text: r.headline(m).String()})
			}
		}
		return command.AnswerWith(c, shown)
	}
	if findings, ok := recall(c.Tx, g); ok {
		return answer(c, findings)
	}
	return examine(c, s, job.Progress{}, answer)
}

// withheld asks fair play about a line. Most lines pass through a live game's first stones, so that refuses none. It gives
// instead the first move about which something may be said, which is 0 unless they do.
func (s subject) withheld(c *command.Call) (firstShown int, err error) {
	check := func(g *game.Game) error {
		return fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Analysed})
	}
	for next := 1; next <= min(shape.KnownFrom, len(s.game.Moves())); next++ {
		if g, err := s.before(next); err != nil || check(g) != nil {
			firstShown = next + 1
		}
	}
	return firstShown, cmp.Or(check(s.game), fairplay.Check(c.Env, c.Speaker, s.question()))
}
