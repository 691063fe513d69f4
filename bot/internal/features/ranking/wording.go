package ranking

import (
	"cmp"
	"fmt"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/ratings"
)

func rankingArg(s command.Scope, r ladder.Ranking) text.Arg {
	return text.Part("ranking", s.Text(text.ID("ranking."+r)))
}

// scoreArg writes a score in a ranking's unit.
func scoreArg(s command.Scope, r ladder.Ranking, score float64) text.Arg {
	n := int(score)
	var written chat.Text
	switch r {
	case ladder.ByXobot:
		written = s.Power(ratings.Power(score))
	case ladder.ByElo:
		written = text.Plain(strconv.Itoa(n))
	case ladder.ByGain:
		written = text.Plain(map[int]string{-1: "−", 1: "+"}[cmp.Compare(n, 0)] + strconv.Itoa(max(n, -n)))
	case ladder.ByPoints, ladder.ByTournaments:
		written = text.Plain(text.Halves(n))
	}
	return text.Part("score", written)
}

func isoMonth(m ratings.Month) string {
	year, number := m.Date()
	return fmt.Sprintf("%04d-%02d", year, number)
}

func monthName(s command.Scope, m ratings.Month) string {
	year, number := m.Date()
	return s.Label(text.ID("ranking.month_"+strconv.Itoa(int(number))), text.Int("year", year))
}

func monthArg(s command.Scope, m ratings.Month) text.Arg { return text.Word("month", monthName(s, m)) }

func medalArg(s command.Scope, place int) text.Arg { return text.Part("medal", badge.Medal(s, place)) }
