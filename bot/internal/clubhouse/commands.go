// Package clubhouse is life around the tables: the lobby, who is here, and each person's settings and accounts.
package clubhouse

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
)

// Commands gives the commands about the room and about oneself.
func Commands() command.Registry {
	someone := []command.Param{{Name: "person", Person: true}}
	return command.Registry{
		{Name: "lobby", Aliases: []string{"tables"}, Section: command.Club, Run: lobby},
		{Name: "who", Section: command.Club, Run: who, Params: []command.Param{
			{Name: "order", Choices: []string{"name", "rank"}, Spellings: map[string]string{"elo": "rank"}},
		}},
		{Name: "room", Section: command.Club, Run: chooseRoom, EvenBanned: true, Params: []command.Param{{Name: "name", Key: "room", Rest: true}}},
		{Name: "settings", Section: command.Oneself, Run: settings, EvenBanned: true, Params: preferenceParams()},
		{Name: "block", Section: command.Oneself, Run: block, Params: someone},
		{Name: "unblock", Section: command.Oneself, Run: unblock, Params: someone},
		{Name: "link", Section: command.Oneself, Run: link, Params: []command.Param{{Name: "code", Key: "link_code", Read: room.ReadCode, Invalid: "invalid_code"}}},
		{Name: "forget", Section: command.Oneself, Run: forget, EvenBanned: true, Params: []command.Param{
			{Name: "answer", Choices: []string{"confirm"}, Spellings: map[string]string{"yes": "confirm"}},
		}},
	}
}
