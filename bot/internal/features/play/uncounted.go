package play

import (
	"xobot/bot/chat"
	"xobot/bot/internal/ladder"
)

// whyUncounted tells which limit against farming keeps a finished game out of the monthly rankings.
func (b board) whyUncounted() chat.Text {
	if !b.Recorded || b.Match.ID != 0 {
		return nil
	}
	switch over := ladder.LimitsOn(b.Tx, int64(b.ID)); {
	case (over[0]|over[1])&ladder.PairInMonth != 0:
		return b.Text("uncounted.month")
	case (over[0]|over[1])&ladder.PairInDay != 0:
		return b.Text("uncounted.day")
	case over[0]&ladder.NewcomerWins != 0:
		return b.Text("uncounted.newcomers", b.name("name", &b.Host))
	case over[1]&ladder.NewcomerWins != 0:
		return b.Text("uncounted.newcomers", b.name("name", &b.Guest))
	default:
		return nil
	}
}
