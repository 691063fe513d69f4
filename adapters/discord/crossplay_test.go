package discord

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
	"xobot/adapters/internal/utf16text"
)

// twoPlatformClub is one bot in a Discord channel, whose server is Ann's, and in a Telegram group, which is Tom's.
type twoPlatformClub struct {
	*club
	group *faketelegram.Chat
	tom   *faketelegram.User
	// public is all that either chat has ever shown of the bot's to everyone.
	public strings.Builder
}

func newTwoPlatformClub(t *testing.T) *twoPlatformClub {
	c := &twoPlatformClub{club: &club{t: t}}
	c.telegram = faketelegram.Start(t, faketelegram.Config{Now: c.now})
	c.group, c.tom = c.telegram.NewGroup("Group"), c.telegram.NewUser("Tom", "tom_plays")
	c.tom.Rank(c.group, c.tom, faketelegram.Owner)
	c.open(withoutIntent).channel.Guild().SetOwner(c.ann)
	t.Cleanup(func() {
		t.Logf("the group shows:\n%s", c.group)
		same(t, "calls over a flood limit", c.telegram.Throttled(), 0)
	})
	return c
}

// pause is long enough for a group's flood limit.
func (c *twoPlatformClub) pause() {
	c.t.Helper()
	c.wait(7 * time.Second)
	c.public.WriteString(transcript(c.channel.Messages()))
	for _, m := range c.group.Messages() {
		if m.FromBot() {
			c.public.WriteString(m.String())
		}
	}
}

// command sends a slash command on Telegram, and gives the bot's latest message there.
func (c *twoPlatformClub) command(who *faketelegram.User, in *faketelegram.Chat, line string) faketelegram.Message {
	c.t.Helper()
	name, arguments, _ := strings.Cut(line, " ")
	who.Say(in, strings.TrimSpace(name+"@"+faketelegram.BotName+" "+arguments))
	c.pause()
	latest, _ := in.Newest(faketelegram.Message.FromBot)
	return latest
}

func (c *twoPlatformClub) tap(who *faketelegram.User, on faketelegram.Message, label string) faketelegram.Answer {
	c.t.Helper()
	press, err := who.Press(on, label)
	if err != nil {
		c.t.Fatal(err)
	}
	c.pause()
	return press.Answer()
}

func (c *twoPlatformClub) groupBoard() faketelegram.Message {
	board, _ := c.group.Newest(func(m faketelegram.Message) bool { return m.Photo != nil })
	return board
}

// visible drops the characters that take no space.
func visible(text string) string {
	return strings.NewReplacer("\u2060", "", "\u2068", "", "\u2069", "").Replace(text)
}

// bothShow looks for words in all that the channel and the group show.
func (c *twoPlatformClub) bothShow(words ...string) {
	c.t.Helper()
	for _, want := range words {
		holds(c.t, "the channel", transcript(c.channel.Messages()), want)
		holds(c.t, "the group", visible(c.group.String()), want)
	}
}

var linkCode = regexp.MustCompile(`\b[A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4}\b`)

// codeIn finds a link code, and has the test fail if the bot ever shows it to a whole chat.
func (c *twoPlatformClub) codeIn(text string) string {
	c.t.Helper()
	code := linkCode.FindString(text)
	if code == "" {
		c.t.Fatalf("no code in %q", text)
	}
	c.t.Cleanup(func() {
		bare := strings.NewReplacer("-", "", "\u2060", "")
		if strings.Contains(bare.Replace(strings.ToUpper(c.public.String())), bare.Replace(code)) {
			c.t.Errorf("a whole chat saw the code %s", code)
		}
	})
	return code
}

func (c *twoPlatformClub) linkRooms() {
	c.t.Helper()
	c.command(c.tom, c.group, "/mod link "+c.codeIn(c.slash(c.ann, "mod link").Text))
	c.bothShow("are now one club")
}

// pair starts a rated game in the linked rooms, with Black on Discord and White on Telegram.
func (c *twoPlatformClub) pair(black *fakediscord.User, white *faketelegram.User) {
	c.t.Helper()
	c.slash(black, "play", fakediscord.Text("turn", "first"), fakediscord.Text("time", "30+0"))
	c.pause()
	card, _ := c.group.Newest(faketelegram.Message.FromBot)
	c.tap(white, card, "Join")
}

func (c *twoPlatformClub) playOut(black *fakediscord.User, white *faketelegram.User) {
	c.t.Helper()
	blackWins(func(i int, point string) {
		if i == 0 {
			c.move(black, point)
			c.pause()
		} else {
			c.tap(white, c.groupBoard(), point[:1])
			c.tap(white, c.groupBoard(), point[1:])
		}
		c.bothShow("played " + point)
	})
}

func TestAGameBetweenDiscordAndTelegram(t *testing.T) {
	c := newTwoPlatformClub(t)
	c.linkRooms()
	c.pair(c.bob, c.tom)
	c.slash(c.bob, "say", fakediscord.Text("remark", "Hello over there"))
	c.command(c.tom, c.group, "/say Hello yourself")
	holds(t, "the group", c.group.String(), "Bob: Hello over there")
	holds(t, "the channel", transcript(c.channel.Messages()), "Tom: Hello yourself")
	c.playOut(c.bob, c.tom)
	c.bothShow("Winner: Bob", "Bob (1216, +16)", "Tom (1184, -16)")
	same(t, "boards", []int{len(c.boards()), strings.Count(c.group.String(), "(photo)")}, []int{1, 1})

	// Bob's other account takes up his rating, by a code that a group gives only to whoever asked.
	robert := c.telegram.NewUser("Robert", "")
	offer := c.command(robert, c.group, "/link")
	same(t, "the code that someone else gets", linkCode.FindString(c.tap(c.tom, offer, "Show me the code").Text), "")
	secret := c.tap(robert, offer, "Show me the code")
	same(t, "the code stays on the screen", secret.Alert, true)
	code := fakediscord.Text("code", c.codeIn(secret.Text))
	c.shows(c.slash(c.bob, "link", code).Message, "now one player")
	c.privately(c.ann, c.slash(c.ann, "link", code), "wrong, used or too old")
	holds(t, "Robert's profile", c.command(robert, c.group, "/profile").Text, "1216")
}

func TestCodesThatAreAskedForInPublicComeInPrivate(t *testing.T) {
	c := newTwoPlatformClub(t)
	c.say(c.bob, c.server.Bot().Mention()+" link")
	c.pause()
	secret := c.press(c.bob, last(c.channel.Messages()), "Show me the code")
	c.privately(c.bob, secret, "/link")
	holds(t, "the answer", c.command(c.tom, c.tom.Private(), "/link "+c.codeIn(secret.Text)).Text, "now one player")

	c.tom.Send(c.group, faketelegram.Draft{Text: "/mod@" + faketelegram.BotName + " link", Anonymous: true})
	c.pause()
	offer, _ := c.group.Newest(faketelegram.Message.FromBot)
	holds(t, "a member's answer", c.tap(c.telegram.NewUser("Una", ""), offer, "Show me the code").Text, "moderators")
	c.slash(c.ann, "mod link", fakediscord.Text("code", c.codeIn(c.tap(c.tom, offer, "Show me the code").Text)))
	c.pause()
	c.bothShow("are now one club")
}

func TestQuittingTheGroupLosesTheGameAfterThreeMinutes(t *testing.T) {
	c := newTwoPlatformClub(t)
	c.linkRooms()
	c.tom.SetBotStatus(c.group, faketelegram.Admin)
	una := c.telegram.NewUser("Una", "")
	c.pair(c.bob, una)
	c.move(c.bob, "h8")
	c.command(una, c.group, "/move h9")
	una.Leave(c.group)
	c.wait(3*time.Minute - time.Second)
	c.bothShow("Una left, and loses")
	c.wait(2 * time.Second)
	c.bothShow("Winner: Bob, as Una left the game")
}

func TestNamesAndTalkStayTextOnBothPlatforms(t *testing.T) {
	t.Parallel()
	for _, words := range []string{
		"@everyone @here", "<b>x</b> <@&1> &amp;", "*_[x](y) `z` ||", "/resign t.me/x #tag",
		"\u202eשלום عليكم", strings.Repeat("👩‍👩‍👧", 9),
	} {
		t.Run(words, func(t *testing.T) {
			c := newTwoPlatformClub(t)
			c.channel.Guild().Rename(words)
			c.linkRooms()
			black, white := c.server.User("B "+words), c.telegram.NewUser("W "+words, "")
			shown := strings.TrimPrefix(words, "\u202e")
			shown = utf16text.Prefix(shown, min(utf16text.Len(shown), 24))
			check := func(what, onDiscord, onTelegram string) {
				t.Helper()
				for _, name := range []string{"B " + shown, "W " + shown} {
					holds(t, what+" on Discord", onDiscord, name)
					holds(t, what+" on Telegram", visible(onTelegram), name)
				}
				c.wantNothingLive(black, white)
			}
			list := func(command string) {
				t.Helper()
				check(command, c.slash(black, command).Text, c.command(white, c.group, "/"+command).Text)
			}

			c.pair(black, white)
			check("the board", c.board().Text, c.groupBoard().Text)
			list("lobby")
			list("who")
			c.slash(black, "say", fakediscord.Text("remark", "Said "+words))
			c.pause()
			heard := c.command(white, c.group, "/say Said "+words)
			holds(t, "talk on Telegram", visible(heard.Text), ": Said "+shown)
			holds(t, "talk on Discord", last(c.channel.Messages()).Text, ": Said "+shown)
			for _, pair := range [][2]string{{"h8", "h9"}, {"i8", "i9"}} {
				c.move(black, pair[0])
				c.command(white, c.group, "/move "+pair[1])
			}
			c.command(white, c.group, "/resign")
			check("the result", c.board().Text, c.groupBoard().Text)
			list("top")

			c.slash(c.ann, "mod set", fakediscord.Text("threads", "on"))
			c.pair(black, white)
			thread := c.onlyThread()
			check("the thread's name", thread.Name, c.groupBoard().Text)
			same(t, "an override in the thread's name", strings.Contains(thread.Name, "\u202e"), false)
		})
	}
}

// wantNothingLive checks that the bot's messages have only its own markup, and ping only the players.
func (c *twoPlatformClub) wantNothingLive(black *fakediscord.User, white *faketelegram.User) {
	c.t.Helper()
	for _, m := range black.Sees(c.channel) {
		stray := slices.ContainsFunc(m.Markup, func(kind string) bool {
			return !slices.Contains([]string{"bold", "code", "command", "mention", "time"}, kind)
		})
		others := slices.ContainsFunc(m.Pinged, func(u *fakediscord.User) bool { return u != black })
		if stray || others || m.PingedMany || strings.Contains(m.Content, "\u202e") {
			c.t.Errorf("markup %v, a ping or an override in %s", m.Markup, m)
		}
	}
	for _, m := range c.group.Messages() {
		live := slices.ContainsFunc(m.Entities, func(e faketelegram.Entity) bool {
			own := slices.Contains([]string{"bold", "code", "date_time", "bot_command"}, e.Type) || e.User == white.ID
			return !own || e.Text == "x" || strings.HasPrefix(e.Text, "/resign")
		})
		if m.FromBot() && (live || strings.Contains(m.Text, "\u202e")) {
			c.t.Errorf("entities %+v or an override in %s", m.Entities, m)
		}
	}
}
