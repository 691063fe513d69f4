package command

import (
	"cmp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Who is the person that an argument names.
type Who struct {
	// Person is 0 if nobody was named, or nobody that the room knows.
	Person room.PersonID
	// Handle is what was typed after "@", if anything.
	Handle string
	// OtherBot is set for a bot that is not Xobot.
	OtherBot bool
}

// Who looks up the person that an argument names.
func (c *Call) Who(name string) Who {
	arg := c.args[name]
	handle := strings.TrimPrefix(arg.value, "@")
	switch {
	case arg.user != chat.User{}:
		return c.WhoIs(arg.user)
	case strings.EqualFold(handle, botName):
		return Who{Person: room.Xobot}
	default:
		return Who{Person: cmp.Or(room.ByHandle(c.Tx, c.Speaker, handle), c.onOtherPlatform(handle)), Handle: handle}
	}
}

// onOtherPlatform gives the one member of a name who cannot be mentioned here, or 0.
func (c *Call) onOtherPlatform(name string) room.PersonID {
	if name == "" {
		return 0
	}
	if namesakes := room.ByName(c.Tx, c.Room, name); len(namesakes) == 1 && room.Account(c.Tx, c.Chat.Network, namesakes[0]) == "" {
		return namesakes[0]
	}
	return 0
}

// WhoIs gives the person behind an account.
func (c *Call) WhoIs(user chat.User) Who {
	switch {
	case user.Self:
		return Who{Person: room.Xobot}
	case user.Bot:
		return Who{OtherBot: true}
	default:
		return Who{Person: room.Introduce(c.Tx, c.Speaker, user)}
	}
}

// Anyone gives the person that an argument names, or else the author of the message replied to. It
// refuses the call if that is nobody, or a bot.
func (c *Call) Anyone(name string) (room.PersonID, error) {
	who := c.Who(name)
	if c.Arg(name) == "" && c.ReplyAuthor.ID != "" {
		who = c.WhoIs(c.ReplyAuthor)
	}
	if who.Person == 0 && who.Handle != "" {
		if namesakes := room.ByName(c.Tx, c.Room, who.Handle); len(namesakes) == 1 {
			return namesakes[0], nil
		}
		return 0, c.Refuse("unknown_handle", text.Name("name", c.Arg(name)))
	}
	if !who.Person.IsReal() {
		return 0, c.Refuse("name_someone", text.Part("command", Name(c.Command.Name)))
	}
	return who.Person, nil
}

// Someone is Anyone but the speaker.
func (c *Call) Someone(name string) (room.PersonID, error) {
	person, err := c.Anyone(name)
	if err == nil && person == c.Person {
		return 0, c.Refuse("not_yourself")
	}
	return person, err
}

// AnyoneOrSelf is Anyone, or the speaker if the argument is not given.
func (c *Call) AnyoneOrSelf(name string) (room.PersonID, error) {
	if c.Arg(name) == "" {
		return c.Person, nil
	}
	return c.Anyone(name)
}
