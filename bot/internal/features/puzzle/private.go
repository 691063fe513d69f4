package puzzle

import (
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/game"
)

// A puzzle is kept from a group's eyes by a private answer where the platform has those, and otherwise by a
// link to the private chat.

const linkPrefix = "puzzle-"

// privateButton opens a puzzle for whoever presses it alone. which is a number, a rule or empty.
func privateButton(s command.Scope, in room.Chat, which string) chat.Button {
	button := command.Styled(chat.Primary, s.Button("button.puzzle_private", strings.TrimSpace("puzzle "+privately+" "+which)))
	if link := s.Host.Abilities(in).PrivateLink; link != "" {
		button.Data, button.URL = "", link+linkPrefix+which
	}
	return button
}

// FollowLink serves the puzzle whose button sent the speaker to this private chat. It reports whether the code
// was such a link's.
func FollowLink(c *command.Call, code string) (bool, error) {
	which, ours := strings.CutPrefix(strings.ToLower(code), linkPrefix)
	if !ours {
		return false, nil
	}
	var w wish
	if number, ok := readNumber(which); ok {
		w.number = number
	} else if rule := game.Rule(which); rule == game.Classic || rule == game.Renju {
		w.rule = rule
	}
	return true, serve(c, w)
}
