package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

// community is a server or group on a fake platform, with its people.
type community interface {
	network() string
	api() http.Handler
	people() []string
	moderator() string
	// command types a command, given without its slash, in the community's main chat.
	command(name, line string)
	// posts gives the bot's messages as they stand, each chat's oldest first.
	posts() []post
	mention(name string) string
	// askInPrivate has someone new ask for help in their private chat.
	askInPrivate() (answered func() bool)
	// askForLiveBoard has someone use /live in the main chat, and follow where it leads.
	askForLiveBoard(name string) awaited
	// heal cancels the failures that are in store.
	heal()
}

// stranger is in both communities, and never plays.
const stranger = "Mal"

// post is a message of the bot's as it was at one moment.
type post struct {
	// version differs for each message, and each edit of it.
	version string
	text    string
	// reader is empty where the whole community reads it.
	reader string
	// pinged has those whom this version has notified.
	pinged []string
	// command types a command in the message's chat.
	command func(name, line string)
	offers  func(label string) bool
	tap     func(name, label string)
	delete  func()
	// openLiveBoard taps the button for that.
	openLiveBoard func(name string) awaited
}

type discordCommunity struct {
	*fakediscord.Server
	channel *fakediscord.Channel
	users   map[string]*fakediscord.User
}

func newDiscordCommunity(t *testing.T, now func() time.Time) *discordCommunity {
	c := &discordCommunity{users: map[string]*fakediscord.User{}, Server: fakediscord.New(fakediscord.Config{
		Now: now, ContentIntent: true, MaxConcurrency: 2,
		Violation: func(fault string) { t.Errorf("Discord: %s", fault) },
	})}
	c.channel = c.Guild("Server").Channel()
	for _, name := range append(c.people(), stranger) {
		c.users[name] = c.User(name)
	}
	c.channel.Guild().SetOwner(c.users[c.moderator()])
	return c
}

func (*discordCommunity) network() string             { return "discord" }
func (c *discordCommunity) api() http.Handler         { return c.API() }
func (*discordCommunity) people() []string            { return []string{"Ann", "Bob", "Cat", "Dan"} }
func (c *discordCommunity) moderator() string         { return c.people()[0] }
func (c *discordCommunity) command(name, line string) { c.users[name].Say(c.channel, "xobot "+line) }
func (c *discordCommunity) heal()                     { c.CancelFailures() }

func (c *discordCommunity) mention(name string) string { return c.users[name].Mention() }

func (c *discordCommunity) askInPrivate() (answered func() bool) {
	u := c.User("Newcomer")
	u.Say(u.Private(), "xobot help")
	return func() bool { return len(c.postsOf(u.Private().Messages(), "")) > 0 }
}

// abandon drops the connection, session and open interactions of a bot that has stopped.
func (c *discordCommunity) abandon() {
	c.Disconnect(0)
	c.ForgetSession()
	c.ExpireInteractions()
}

func (c *discordCommunity) posts() []post {
	messages := c.channel.Messages()
	for _, thread := range c.channel.Threads() {
		messages = append(messages, thread.Messages()...)
	}
	posts := c.postsOf(messages, "")
	for _, name := range c.people() {
		posts = append(posts, c.postsOf(c.users[name].Private().Messages(), name)...)
	}
	return posts
}

func (c *discordCommunity) postsOf(messages []fakediscord.Message, reader string) (posts []post) {
	for _, m := range messages {
		if m.Author == c.Bot() {
			posts = append(posts, c.post(m, reader))
		}
	}
	return posts
}

func (c *discordCommunity) post(m fakediscord.Message, reader string) post {
	isButton := func(label string) bool {
		return slices.ContainsFunc(slices.Concat(m.Rows...), func(control fakediscord.Control) bool {
			return control.Label == label && control.Options == nil
		})
	}
	return post{
		version: fmt.Sprint("discord ", m.ID, " ", m.Edits), text: m.Text, reader: reader,
		command: func(name, line string) { c.users[name].Say(m.Channel, "xobot "+line) },
		offers: func(label string) bool {
			return isButton(label) || slices.ContainsFunc(slices.Concat(m.Rows...), func(control fakediscord.Control) bool {
				return slices.Contains(control.Options, label)
			})
		},
		tap: func(name, label string) {
			if isButton(label) {
				c.users[name].Press(m, label)
			} else {
				c.users[name].Choose(m, label)
			}
		},
		delete: func() { m.Channel.Delete(m) },
		pinged: slices.DeleteFunc(c.people(), func(name string) bool {
			return m.Edits > 0 || !slices.Contains(m.Pinged, c.users[name])
		}),
		openLiveBoard: func(name string) awaited { return linkIn(c.users[name].Press(m, liveButton)) },
	}
}

type telegramCommunity struct {
	*faketelegram.Server
	t          *testing.T
	group      *faketelegram.Chat
	users      map[string]*faketelegram.User
	hasMiniApp bool
}

func newTelegramCommunity(t *testing.T, now func() time.Time, hasMiniApp bool) *telegramCommunity {
	c := &telegramCommunity{
		t: t, users: map[string]*faketelegram.User{}, hasMiniApp: hasMiniApp,
		Server: faketelegram.New(faketelegram.Config{Now: now, MainApp: hasMiniApp}),
	}
	c.group = c.NewGroup("Group")
	for _, name := range append(c.people(), stranger) {
		c.users[name] = c.NewUser(name, "")
	}
	c.users[c.moderator()].Rank(c.group, c.users[c.moderator()], faketelegram.Owner)
	return c
}

func (c *telegramCommunity) close() {
	c.Close()
	for _, violation := range c.Violations() {
		c.t.Errorf("Telegram: %s", violation)
	}
}

func (*telegramCommunity) network() string             { return "telegram" }
func (c *telegramCommunity) api() http.Handler         { return c.API() }
func (*telegramCommunity) people() []string            { return []string{"Tom", "Una", "Vic", "Wes"} }
func (c *telegramCommunity) moderator() string         { return c.people()[0] }
func (c *telegramCommunity) command(name, line string) { c.commandIn(c.group, name, line) }
func (c *telegramCommunity) heal()                     { c.Heal() }

func (*telegramCommunity) mention(name string) string { return "@" + name + "_plays" }

func (c *telegramCommunity) askInPrivate() (answered func() bool) {
	u := c.NewUser("Newcomer", "")
	u.Say(u.Private(), "/help")
	return func() bool { return len(c.postsIn(u.Private(), "")) > 0 }
}

func (c *telegramCommunity) commandIn(in *faketelegram.Chat, name, line string) {
	command, arguments, _ := strings.Cut(line, " ")
	c.users[name].Say(in, "/"+command+"@"+faketelegram.BotName+" "+arguments)
}

func (c *telegramCommunity) posts() []post {
	posts := c.postsIn(c.group, "")
	for _, name := range c.people() {
		posts = append(posts, c.postsIn(c.users[name].Private(), name)...)
	}
	return posts
}

func (c *telegramCommunity) postsIn(in *faketelegram.Chat, reader string) []post {
	var posts []post
	for _, m := range in.Messages() {
		if !m.FromBot() {
			continue
		}
		posts = append(posts, post{
			version: fmt.Sprint("telegram ", in.ID(), m.ID, m.Edits), text: m.Text, reader: reader,
			command: func(name, line string) { c.commandIn(in, name, line) },
			offers:  func(label string) bool { _, ok := m.Button(label); return ok },
			tap: func(name, label string) {
				if _, err := c.users[name].Press(m, label); err != nil {
					c.t.Error(err)
				}
			},
			delete: func() { in.Delete(m) },
			pinged: slices.DeleteFunc(c.people(), func(name string) bool {
				return m.Edits > 0 || !slices.Contains(m.Pinged, strconv.FormatInt(c.users[name].ID, 10))
			}),
			openLiveBoard: func(name string) awaited { return c.openLiveBoard(name, m) },
		})
	}
	return posts
}

// communityOf gives nil for Xobot.
func (s *simulation) communityOf(name string) community {
	for _, c := range s.communities() {
		if slices.Contains(c.people(), name) {
			return c
		}
	}
	return nil
}
