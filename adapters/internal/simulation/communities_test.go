package simulation

import (
	"fmt"
	"net/http"
	"slices"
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
	// heal cancels the failures that are in store.
	heal()
}

// post is a message of the bot's as it was at one moment.
type post struct {
	// version differs for each message, and each edit of it.
	version string
	text    string
	// reader is empty where the whole community reads it.
	reader string
	// command types a command in the message's chat.
	command func(name, line string)
	offers  func(label string) bool
	tap     func(name, label string)
	delete  func()
}

type discordCommunity struct {
	*fakediscord.Server
	channel *fakediscord.Channel
	users   map[string]*fakediscord.User
}

func newDiscordCommunity(t *testing.T, now func() time.Time) *discordCommunity {
	v := &discordCommunity{users: map[string]*fakediscord.User{}, Server: fakediscord.New(fakediscord.Config{
		Now: now, ContentIntent: true, Violation: func(fault string) { t.Errorf("Discord: %s", fault) },
	})}
	v.channel = v.Guild("Server").Channel()
	for _, name := range v.people() {
		v.users[name] = v.User(name)
	}
	v.channel.Guild().SetOwner(v.users[v.moderator()])
	return v
}

func (*discordCommunity) network() string             { return "discord" }
func (v *discordCommunity) api() http.Handler         { return v.API() }
func (*discordCommunity) people() []string            { return []string{"Ann", "Bob", "Cat", "Dan"} }
func (v *discordCommunity) moderator() string         { return v.people()[0] }
func (v *discordCommunity) command(name, line string) { v.users[name].Say(v.channel, "xobot "+line) }
func (v *discordCommunity) heal()                     { v.CancelFailures() }

// abandon drops the connection, session and open interactions of a bot that has stopped.
func (v *discordCommunity) abandon() {
	v.Disconnect(0)
	v.ForgetSession()
	v.ExpireInteractions()
}

func (v *discordCommunity) posts() []post {
	messages := v.channel.Messages()
	for _, thread := range v.channel.Threads() {
		messages = append(messages, thread.Messages()...)
	}
	var posts []post
	for _, m := range messages {
		if m.Author == v.Bot() {
			posts = append(posts, v.post(m))
		}
	}
	return posts
}

func (v *discordCommunity) post(m fakediscord.Message) post {
	isButton := func(label string) bool {
		return slices.ContainsFunc(slices.Concat(m.Rows...), func(c fakediscord.Control) bool { return c.Label == label && c.Options == nil })
	}
	return post{
		version: fmt.Sprint("discord ", m.ID, " ", m.Edits), text: m.Text,
		command: func(name, line string) { v.users[name].Say(m.Channel, "xobot "+line) },
		offers: func(label string) bool {
			return isButton(label) || slices.ContainsFunc(slices.Concat(m.Rows...), func(c fakediscord.Control) bool { return slices.Contains(c.Options, label) })
		},
		tap: func(name, label string) {
			if isButton(label) {
				v.users[name].Press(m, label)
			} else {
				v.users[name].Choose(m, label)
			}
		},
		delete: func() { m.Channel.Delete(m) },
	}
}

type telegramCommunity struct {
	*faketelegram.Server
	t     *testing.T
	group *faketelegram.Chat
	users map[string]*faketelegram.User
}

func newTelegramCommunity(t *testing.T, now func() time.Time) *telegramCommunity {
	v := &telegramCommunity{t: t, users: map[string]*faketelegram.User{}, Server: faketelegram.New(faketelegram.Config{Now: now})}
	v.group = v.NewGroup("Group")
	for _, name := range v.people() {
		v.users[name] = v.NewUser(name, "")
	}
	v.users[v.moderator()].Rank(v.group, v.users[v.moderator()], faketelegram.Owner)
	return v
}

func (v *telegramCommunity) close() {
	v.Close()
	for _, violation := range v.Violations() {
		v.t.Errorf("Telegram: %s", violation)
	}
}

func (*telegramCommunity) network() string             { return "telegram" }
func (v *telegramCommunity) api() http.Handler         { return v.API() }
func (*telegramCommunity) people() []string            { return []string{"Tom", "Una", "Vic", "Wes"} }
func (v *telegramCommunity) moderator() string         { return v.people()[0] }
func (v *telegramCommunity) command(name, line string) { v.commandIn(v.group, name, line) }
func (v *telegramCommunity) heal()                     { v.Heal() }

func (v *telegramCommunity) commandIn(in *faketelegram.Chat, name, line string) {
	command, arguments, _ := strings.Cut(line, " ")
	v.users[name].Say(in, "/"+command+"@"+faketelegram.BotName+" "+arguments)
}

func (v *telegramCommunity) posts() []post {
	posts := v.postsIn(v.group, "")
	for _, name := range v.people() {
		posts = append(posts, v.postsIn(v.users[name].Private(), name)...)
	}
	return posts
}

func (v *telegramCommunity) postsIn(in *faketelegram.Chat, reader string) []post {
	var posts []post
	for _, m := range in.Messages() {
		if !m.FromBot() {
			continue
		}
		posts = append(posts, post{
			version: fmt.Sprint("telegram ", in.ID(), m.ID, m.Edits), text: m.Text, reader: reader,
			command: func(name, line string) { v.commandIn(in, name, line) },
			offers:  func(label string) bool { _, ok := m.Button(label); return ok },
			tap: func(name, label string) {
				if _, err := v.users[name].Press(m, label); err != nil {
					v.t.Error(err)
				}
			},
			delete: func() { in.Delete(m) },
		})
	}
	return posts
}

// communityOf gives nil for Xobot.
func (s *simulation) communityOf(name string) community {
	for _, v := range s.communities() {
		if slices.Contains(v.people(), name) {
			return v
		}
	}
	return nil
}
