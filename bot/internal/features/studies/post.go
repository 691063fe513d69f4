package studies

import (
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
)

func tellHowToPost(c *command.Call, s savedstudy.Study) chat.Text {
	return c.Text("studies.how_to_post", text.Part("command", text.Code(fmt.Sprintf("/studies post=%d", s.ID))))
}

// post shares one of the speaker's studies, and shows it in the chat that they speak from.
func post(c *command.Call, study savedstudy.Study) error {
	if c.Chat.ID == 0 || c.Chat.IsShared() {
		return command.RefuseWith("cannot_post_here", c.Sentences(c.Text("refusal.cannot_post_here"), tellHowToPost(c, study)))
	}
	find := func(c *command.Call) (savedstudy.Study, error) { return savedstudy.Own(c, study.ID) }
	return atPosition(c, find, func(c *command.Call, s savedstudy.Study, at position) error {
		if err := c.Spend(quota.Posts, 1); err != nil {
			return err
		}
		s.Share(c.Tx)
		shown := view{Scope: c.In(c.Chat.ID), speaker: c.Speaker, study: s, at: at, byToken: true}
		shown.news = shown.Text("studies.posted_by", shown.NameArg("name", c.Room, c.Person))
		reply, err := shown.reply(command.Public)
		if err != nil {
			return err
		}
		if c.Page == nil && !c.Chat.Private {
			c.Reply = reply
			return nil
		}
		reply.Figure.Board.Look = room.LoadPreferences(c.Tx, c.Person).Look()
		outbox.Send(c.Env, c.Chat.ID, reply.Outgoing)
		if c.Chat.Private {
			return c.Answer(command.Private, c.Sentences(c.Text("studies.posted_privately"), tellHowToPost(c, s)))
		}
		return c.Answer(command.Private, c.Text("studies.posted"))
	})
}
