// Package settings is each person's own choices: /settings, /block and /unblock. A room's are /mod set, in package moderation.
package settings

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Feature gives the feature.
func Feature() feature.Feature {
	someone := []command.Param{{Name: "person", Kind: command.Person}}
	return feature.Feature{Commands: command.Registry{
		{
			Name: "settings", Everyday: true, Section: command.Oneself, OnPage: true,
			Run: settings, EvenBanned: true, NamedByParams: true, Params: preferenceParams(),
		},
		{Name: "block", Section: command.Oneself, Run: setBlock(true, "block.done"), Params: someone},
		{Name: "unblock", Section: command.Oneself, Run: setBlock(false, "block.lifted"), Params: someone},
	}}
}

func setBlock(on bool, done text.ID) command.Handler {
	return func(c *command.Call) error {
		person, err := c.Someone("person")
		if err != nil {
			return err
		}
		room.Block(c.Tx, c.Person, person, on)
		if on {
			feature.Blocked.Fire(c.Env, feature.Block{Call: c, Person: person})
		}
		return c.Answer(command.Private, c.Text(done, c.NameArg("name", c.Room, person)))
	}
}
