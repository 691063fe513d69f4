package fakediscord

import (
	"fmt"
	"slices"
	"strings"
)

// Argument is the value of a command's option.
type Argument struct {
	name, text string
	user       *User
	role       *Role
	file       *File
}

// Text is a value that was typed or chosen for the named option.
func Text(name, value string) Argument { return Argument{name: name, text: value} }

// Person is a user who was picked for the named option.
func Person(name string, user *User) Argument { return Argument{name: name, user: user} }

// PickedRole is a role that was picked for the named option.
func PickedRole(name string, role *Role) Argument {
	return Argument{name: name, text: role.ID, role: role}
}

// Upload is a file that was attached for the named option.
func Upload(name string, file File) Argument { return Argument{name: name, file: &file} }

// Slash uses a registered command, such as "play" or "mod set", and waits for the response.
func (u *User) Slash(c *Channel, name string, arguments ...Argument) Response {
	response, _ := u.invoke(kindCommand, c, name, arguments)
	return response
}

// Complete gives the suggestions that the app shows while the last of the arguments is being typed.
func (u *User) Complete(c *Channel, name string, arguments ...Argument) []Choice {
	_, choices := u.invoke(kindAutocomplete, c, name, arguments)
	return choices
}

func (u *User) invoke(kind int, c *Channel, name string, arguments []Argument) (Response, []Choice) {
	i := &interaction{kind: kind, channel: c}
	return u.interact(i, func() object {
		used, options, ok := u.server.usable(name)
		if !ok {
			u.server.violate("there is no command /%s", name)
			return nil
		}
		if i.owners = used.authorising(c.installsFor(u)); len(i.owners) == 0 {
			u.server.violate("no install offers %s /%s here", u.Name, name)
			return nil
		}
		used.Options = options
		data, err := used.invocation(c, arguments, kind == kindAutocomplete)
		if err != nil {
			u.server.violate("the app would not send /%s: %v", name, err)
			return nil
		}
		if _, sub, nested := strings.Cut(name, " "); nested {
			data["options"] = []object{{"name": sub, "type": optionSubcommand, "options": data["options"]}}
		}
		return object{"data": data}
	})
}

func (c command) invocation(in *Channel, arguments []Argument, typing bool) (object, error) {
	if !c.isOffered(in.context()) {
		return nil, fmt.Errorf("it is not offered in context %d", in.context())
	}
	for _, o := range c.Options {
		if o.Required && !typing && !slices.ContainsFunc(arguments, func(a Argument) bool { return a.name == o.Name }) {
			return nil, fmt.Errorf("%s is required", o.Name)
		}
	}
	options, users, members, files := []object{}, object{}, object{}, object{}
	for i, a := range arguments {
		focused := typing && i == len(arguments)-1
		at := slices.IndexFunc(c.Options, func(o option) bool { return o.Name == a.name && o.takes(a, focused) })
		if at < 0 {
			return nil, fmt.Errorf("no option %s takes this value", a.name)
		}
		value := a.text
		if a.user != nil {
			value = a.user.ID
		}
		if a.file != nil {
			file := in.server.host(*a.file)
			value, files[file.id] = file.id, in.server.describe(file)
		}
		// While an option is being typed, a user comes as a bare id.
		if a.user != nil && !typing {
			users[value] = a.user.wire()
			if in.guild != nil {
				members[value] = a.user.membership(in.guild)
			}
		}
		options = append(options, object{"name": a.name, "type": c.Options[at].Type, "value": value, "focused": focused})
	}
	resolved := object{"users": users, "members": members, "attachments": files}
	return object{"id": c.ID, "name": c.Name, "type": 1, "options": options, "resolved": resolved}, nil
}

func (o option) takes(a Argument, focused bool) bool {
	offered := len(o.Choices) == 0 || slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == a.text })
	return offered && (a.user != nil) == (o.Type == optionUser) && (a.file != nil) == (o.Type == optionFile) &&
		(a.role != nil) == (o.Type == optionRole) && within(a.text, 0, maxOptionText) && (o.Autocomplete || !focused)
}
