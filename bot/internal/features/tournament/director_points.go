package tournament

import (
	"regexp"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

type pointsTerms struct {
	inEvent
	Entrant int64
	By      pairing.Halves
}

var (
	pointsRuling = directing("event_points", adjustPoints)
	pointsShape  = regexp.MustCompile(`^[+-]?(\d{1,2}(\.[05])?|\.5)$`)
	// A word comes with "½" spelt out, around a fraction slash.
	plainFigures = strings.NewReplacer("−", "-", "–", "-", ",", ".", "1⁄2", ".5", "1/2", ".5")
)

func pointsParam() command.Param {
	return command.Param{Name: "points", Key: "adjustment", Leading: true, Once: true, NumbersApart: true,
		Read: func(word string) (string, bool) {
			word = plainFigures.Replace(word)
			return word, pointsShape.MatchString(word)
		}}
}

func proposePoints(c *command.Call, t *tournament, n *entrant) error {
	by, err := strconv.ParseFloat(c.Arg("points"), 64)
	if err != nil || by == 0 || text.Tidy(c.Arg("reason"), modlog.DetailLength) == "" {
		return c.Refuse("name_the_points")
	}
	p := ruling.Proposal[pointsTerms]{About: n.person, Reason: c.Arg("reason"),
		Terms: pointsTerms{inEvent{t.id}, n.id, pairing.Halves(2 * by)}}
	if strings.ContainsAny(c.Arg("points"), "+-") {
		return pointsRuling.Propose(c, p)
	}
	// A number without a sign is as likely a penalty.
	number, err := pointsRuling.Hold(c, p)
	if err != nil {
		return err
	}
	line, amount := "ruledpoints "+strconv.FormatInt(number, 10), text.Word("points", text.Halves(p.Terms.By))
	return c.Answer(command.Private, text.Lines(t.rulingHeading(0), c.Text("director.which_sign", t.playerArg(n))),
		[]chat.Button{c.Button("button.add_points", line, amount), c.Button("button.take_points", line+" minus", amount)})
}

// pointsAnswerCommand is that of the buttons which give points their sign.
func pointsAnswerCommand() *command.Command {
	return &command.Command{Name: "ruledpoints", Moderators: true,
		Params: []command.Param{heldParam(), {Name: "sign", Choices: []string{"minus"}}},
		Run: func(c *command.Call) error {
			p, err := pointsRuling.Held(c, command.NumberArg[int64](c, "held"))
			if err != nil {
				return err
			}
			if c.Arg("sign") != "" {
				p.Terms.By = -p.Terms.By
			}
			return pointsRuling.Propose(c, p)
		}}
}

func adjustPoints(d *direction, p ruling.Proposal[pointsTerms]) error {
	n := d.entry(p.Terms.Entrant)
	switch {
	case n == nil:
		return d.refuseNotEntered(p.About)
	case d.options.format().IsKnockout():
		return d.Refuse("points_in_knockout", d.numberArg())
	case d.state == open:
		// Until then, whoever leaves and joins again is a new entrant, and would be rid of a penalty.
		return d.Refuse("event_not_begun", text.Part("status", d.summary()))
	}
	if d.options.boards() > 0 {
		d.say("team.director_points")
	}
	defer d.watchPoints(n)()
	n.adjustment += p.Terms.By
	d.saveEntrant(n)
	d.logged = modlog.Entry{Kind: "event_points", About: n.person, Amount: signedHalves(p.Terms.By)}
	return nil
}

func signedHalves(h pairing.Halves) string {
	if h > 0 {
		return "+" + text.Halves(h)
	}
	return text.Halves(h)
}

// describePoints gives a player's points in the standings, and says how many of them are a moderator's.
func (w whole) describePoints(s pairing.Standing) chat.Text {
	if by := w.seeded(s.Seed).adjustment; by != 0 {
		return w.Text("event.adjusted_points", text.Word("points", text.Halves(s.Points)), text.Word("amount", signedHalves(by)))
	}
	return text.Plain(text.Halves(s.Points))
}
