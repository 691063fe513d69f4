package browsertest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

// club is a running bot, with a channel on Discord and a group on Telegram. Both have their real rate limits.
type club struct {
	t        *testing.T
	dir      string
	program  program
	network  *network
	discord  *fakediscord.Server
	channel  *fakediscord.Channel
	telegram *faketelegram.Server
	group    *faketelegram.Chat
	// Ann owns the Discord server.
	ann, bob member
}

// newClub makes the test a parallel one.
func newClub(t *testing.T) *club {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the program and runs a browser")
	}
	_, err := chromiumPath()
	need(t, "Chromium", err)
	t.Parallel()
	c := &club{t: t, dir: t.TempDir(), network: newNetwork(t)}
	c.discord = fakediscord.Start(t, fakediscord.Config{ContentIntent: true})
	c.telegram = faketelegram.Start(t, faketelegram.Config{PrivacyOff: true, MainApp: true})
	c.channel, c.group = c.discord.Guild("Club").Channel(), c.telegram.NewGroup("Club")
	c.ann, c.bob = c.member("Ann"), c.member("Bob")
	c.channel.Guild().SetOwner(c.ann.User)
	c.start()
	c.discord.AwaitBot()
	return c
}

func (c *club) start() {
	c.t.Helper()
	c.program = startProgram(c.t, c.dir, []string{
		"XOBOT_DB=" + filepath.Join(c.dir, "xobot.db"), "XOBOT_WEB_URL=" + c.network.url(),
		"XOBOT_DISCORD_TOKEN=" + fakediscord.Token, "XOBOT_DISCORD_API=" + c.discord.URL(),
		"XOBOT_TELEGRAM_TOKEN=" + faketelegram.Token, "XOBOT_TELEGRAM_API=" + c.telegram.URL(),
	})
	c.network.connect(c.program.address)
}

func (c *club) kill() {
	c.network.connect("")
	c.program.kill()
}

// startGame has Ann begin a game with Bob in the channel, and gives her page of it.
func (c *club) startGame(on device, terms string) *tab {
	c.t.Helper()
	c.ann.command("play first " + terms)
	c.bob.command("join")
	ann := c.ann.open(on)
	ann.sees(ownTurn)
	return ann
}

// member is someone in the Discord channel.
type member struct {
	*fakediscord.User
	club *club
}

func (c *club) member(name string) member { return member{c.discord.User(name), c} }

func (m member) command(line string) { m.Say(m.club.channel, "xobot "+line) }

// act types a step of a game.
func (m member) act(step string) { m.command(commandFor(step)) }

// link asks for a personal link.
func (m member) link() string {
	m.club.t.Helper()
	response := m.Slash(m.club.channel, "live")
	if len(response.Links) != 1 {
		m.club.t.Fatalf("/live gives no link:\n%s", response.Message)
	}
	return response.Links[0]
}

// open follows a personal link in a browser that has never been to the page.
func (m member) open(on device) *tab {
	m.club.t.Helper()
	tab := newTab(m.club.t, m.Name, on)
	tab.visit(m.link())
	tab.sees(signedIn)
	return tab
}

func (c *club) channelShows(text string) {
	c.t.Helper()
	await(c.t, "Discord to show "+text, func() bool {
		return slices.ContainsFunc(c.channel.Messages(), func(m fakediscord.Message) bool { return strings.Contains(m.Text, text) })
	})
}

// groupMember is someone in the Telegram group.
type groupMember struct {
	*faketelegram.User
	club *club
}

func (c *club) groupMember(name string) groupMember {
	return groupMember{c.telegram.NewUser(name, strings.ToLower(name)+"_plays"), c}
}

func (m groupMember) command(line string) { m.Say(m.club.group, "/"+line) }
func (m groupMember) act(step string)     { m.command(commandFor(step)) }

// groupShows gives the newest of the bot's messages with a text.
func (c *club) groupShows(text string) (message faketelegram.Message) {
	c.t.Helper()
	await(c.t, "Telegram to show "+text, func() (found bool) {
		message, found = c.group.Newest(func(m faketelegram.Message) bool { return m.FromBot() && strings.Contains(m.String(), text) })
		return found
	})
	return message
}
