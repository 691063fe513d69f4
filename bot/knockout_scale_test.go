package bot

import (
	"encoding/json"
	"fmt"
	"testing"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/game/sharedtest"
)

// fillKnockout gives the club a knockout of 512, in which pN is seed N, and the higher seeds have won so many rounds.
func (r *reading) fillKnockout(format pairing.Format, rounds int) {
	r.fillSwiss()
	r.steps("boss: /tournament set format="+string(format), "p512: /tournament join")
	r.exec(`UPDATE entrants SET seed = person_id - 100`)
	r.exec(`UPDATE tournaments SET state = 'running', listed_round = 99`)
	event, everyone := pairing.Event{Format: format, Games: 1, Ratings: make([]int, 512)}, make([]pairing.Seed, 512)
	for i := range everyone {
		everyone[i] = pairing.Seed(i + 1)
	}
	for number := 1; number <= rounds; number++ {
		round, err := event.Pair(everyone)
		r.must(err)
		var rows [][]int
		for i := range round {
			m := &round[i]
			if m.Done, m.Points = true, [2]pairing.Halves{0, 2}; m.First < m.Second {
				m.Points = [2]pairing.Halves{2, 0}
			}
			rows = append(rows, []int{int(m.First), int(m.Second), int(m.Points[0]), int(m.Slot)})
		}
		event.Rounds = append(event.Rounds, round)
		data, err := json.Marshal(rows)
		r.must(err)
		r.exec(fmt.Sprintf(`INSERT INTO matches (tournament_id, round, first, second, kind, first_points, second_points, slot, done,
			short, long, walkover, games_over, playing) SELECT 1, %d, value ->> 0, value ->> 1, 'played', value ->> 2, 2 - (value ->> 2),
			value ->> 3, 1, 0, 0, 0, 1, 0 FROM json_each('%s')`, number, data))
	}
	r.steps("boss: /tournament pause | /tournament resume")
}

func TestRulingsInABigKnockoutCostTheWriterLittle(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for _, c := range []struct {
		format pairing.Format
		rounds int
		ruling string
	}{
		{pairing.Knockout, 2, "<@p512> round=1"},
		{pairing.Knockout, 9, "<@p4> round=8"},
		{pairing.DoubleKnockout, 2, "<@p512> round=1"},
		{pairing.DoubleKnockout, 18, "<@p3>"},
	} {
		t.Run(fmt.Sprint(c.format, "/", c.rounds), func(t *testing.T) {
			var inHandler uint64
			measure := func(c *command.Call, next command.Handler) (err error) {
				inHandler = allocationsOf(func() { err = next(c) })
				return err
			}
			r := &reading{club: newClub(t, nil, feature.Feature{Intercepts: map[string]feature.Intercept{
				"tournament result": measure, "mod confirm": measure,
			}})}
			r.fillKnockout(c.format, c.rounds)
			r.steps("boss: /mod ban <@p300>", "p1: /help")
			help := allocationsOf(func() { r.say("p1", "/help") })
			for _, step := range [][]string{
				{"boss: /tournament result winner=" + c.ruling, "  buttons Confirm | Confirm and pair again | Cancel"},
				{"boss: /mod confirm again", "  = paired again"},
			} {
				r.steps(step...)
				if t.Logf("%5.1f times /help: %s", float64(inHandler)/float64(help), step[0]); inHandler > 30*help {
					t.Errorf("%q makes %d allocations in the writer, and /help %d in all", step[0], inHandler, help)
				}
			}
		})
	}
}
