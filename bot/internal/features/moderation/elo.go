package moderation

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

// eloRuling corrects a rating. Its terms are the new one.
var eloRuling = ruling.Kind[int]{Name: "elo", Make: setElo}

func eloParam() command.Param {
	return command.Param{Name: "elo", Key: "new_elo", Leading: true, Read: func(word string) (string, bool) {
		elo, err := strconv.ParseUint(word, 10, 16)
		return word, err == nil && elo >= ladder.LowestElo && elo <= ladder.HighestElo
	}}
}

func proposeElo(c *command.Call) error {
	person, err := c.Anyone("person")
	switch {
	case err != nil:
		return err
	case c.Arg("elo") == "":
		return c.Refuse("name_an_elo", text.Int("lowest", ladder.LowestElo), text.Int("highest", ladder.HighestElo))
	}
	elo := command.NumberArg[int](c, "elo")
	return eloRuling.Propose(c, ruling.Proposal[int]{About: person, Reason: c.Arg("reason"), Terms: elo})
}

func setElo(c *command.Call, p ruling.Proposal[int]) (ruling.Made, error) {
	m := room.LoadMember(c.Tx, c.Room, p.About)
	switch {
	case m.Person == 0:
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	case m.Elo == p.Terms && m.IsRanked():
		return ruling.Made{}, c.Refuse("elo_stands", text.Name("name", m.Name), text.Int("elo", m.Elo))
	}
	ladder.SetElo(c.Env, c.Room, m.Person, p.Terms)
	feature.PagesOutdated.Fire(c.Env, m.Person)
	return ruling.Made{
		Entry: modlog.Entry{Kind: "elo", About: m.Person, Amount: strconv.Itoa(p.Terms)}, Chats: ruling.RoomChats(c),
		Effects: func(s command.Scope) chat.Text {
			change := s.Text("ruling.elo", text.Name("name", m.Name), text.Int("before", m.Elo), text.Int("after", p.Terms))
			return text.Lines(change, s.Text("ruling.no_gain"))
		},
	}, nil
}
