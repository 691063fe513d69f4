package faketelegram

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
)

const (
	maxCommands    = 100
	maxDescription = 256
)

var (
	commandName  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCode = regexp.MustCompile(`^(?:[a-z]{2})?$`)
)

// Command is an entry of the bot's menu.
type Command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}

// scope is whom a menu is for.
type scope struct {
	Type string `json:"type"`
	Chat int64  `json:"chat_id"`
	User int64  `json:"user_id"`
}

type menuKey struct {
	scope    scope
	language string
}

// Menu is the bot's default command menu, for a language that has none of its own.
func (s *Server) Menu() []Command { return s.MenuIn("") }

// MenuIn is the default command menu that an app set to a language shows.
func (s *Server) MenuIn(language string) []Command {
	defer s.read()()
	return s.firstMenu([]scope{{Type: "default"}}, language)
}

// Menu is the command menu that the person's app shows in a chat.
func (u *User) Menu(in *Chat) []Command {
	defer u.server.read()()
	scopes := []scope{{Type: "chat", Chat: in.ID()}, {Type: "all_private_chats"}, {Type: "default"}}
	if in.apiChat.isGroup() {
		scopes = []scope{
			{Type: "chat_member", Chat: in.ID(), User: u.ID}, {Type: "chat_administrators", Chat: in.ID()}, {Type: "chat", Chat: in.ID()},
			{Type: "all_chat_administrators"}, {Type: "all_group_chats"}, {Type: "default"},
		}
	}
	if status := in.apiChat.statusOf(u); status != Admin && status != Owner {
		scopes = slices.DeleteFunc(scopes, func(s scope) bool {
			return s.Type == "chat_administrators" || s.Type == "all_chat_administrators"
		})
	}
	return u.server.firstMenu(scopes, cmp.Or(u.Locale, "en"))
}

// firstMenu follows Telegram's order, in which a narrower scope in no language beats a wider one in the user's.
func (s *Server) firstMenu(scopes []scope, language string) []Command {
	for _, scope := range scopes {
		for _, language := range []string{language, ""} {
			if menu := s.menus[menuKey{scope, language}]; len(menu) > 0 {
				return slices.Clone(menu)
			}
		}
	}
	return nil
}

// setMyCommands serves deleteMyCommands too, which has no commands.
func (s *Server) setMyCommands(r *request) *Fault {
	menu, fault := decodeField[[]Command](r, "commands")
	if fault != nil {
		return fault
	}
	if len(menu) > maxCommands {
		return violation("BOT_COMMANDS_TOO_MUCH")
	}
	for _, command := range menu {
		if !commandName.MatchString(command.Name) {
			return violation("BOT_COMMAND_INVALID")
		}
		if command.Description == "" || utf16Length(command.Description) > maxDescription {
			return violation("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	language := r.values["language_code"]
	if !languageCode.MatchString(language) {
		return violation("invalid language code specified")
	}
	scope, fault := s.scopeOf(r)
	if fault == nil {
		s.menus[menuKey{scope, language}] = menu
	}
	return fault
}

func (s *Server) scopeOf(r *request) (scope, *Fault) {
	given, fault := decodeField[scope](r, "scope")
	if fault != nil {
		return scope{}, fault
	}
	given.Type = cmp.Or(given.Type, "default")
	switch given.Type {
	case "default", "all_private_chats", "all_group_chats", "all_chat_administrators":
		return scope{Type: given.Type}, nil
	case "chat", "chat_administrators", "chat_member":
	default:
		return scope{}, violation("can't parse BotCommandScope: unsupported type specified")
	}
	in, fault := s.chatWithID(given.Chat)
	switch who := s.users[given.User]; {
	case fault != nil:
		return scope{}, fault
	case given.Type != "chat" && !in.isGroup():
		return scope{}, violation("can't use specified scope in private chats")
	case given.Type == "chat_member" && (who == nil || in.statusOf(who) == Absent || in.statusOf(who) == Kicked):
		return scope{}, refuse(http.StatusBadRequest, "USER_ID_INVALID")
	}
	return given, nil
}
