package puzzle

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/game"
)

// A puzzle is kept from a group's eyes by a private answer where the platform has those, and otherwise by a
// link to the private chat.

const linkPrefix = "puzzle-"

// privateButton opens a puzzle for whoever presses it alone. which is a number, a rule or empty.
func privateButton(s command.Scope, in room.Chat, which string) chat.Button {
	button := command.Styled(chat.Primary, s.Button("button.puzzle_private", strings.TrimSpace("puzzle "+privately+" "+which)))
	if link := s.Abilities(in).PrivateLink; link != "" {
		button.Data, button.URL = "", link+linkPrefix+which
	}
	return button
}

// followLink serves the puzzle whose button sent the speaker to this private chat.
func followLink(_ command.Scope, link *feature.DeepLink) error {
	which, ours := strings.CutPrefix(link.Code, linkPrefix)
	if !ours {
		return nil
	}
	link.Known = true
	var w wish
	if number, ok := readNumber(which); ok {
		w.number = number
	} else if rule := game.Rule(which); slices.Contains(rules, rule) {
		w.rule = rule
	}
	return serve(link.Call, w)
}
