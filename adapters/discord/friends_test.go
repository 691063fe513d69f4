package discord

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/live"
)

// friends is the real bot and two people who share no server with it. Ann has added it to her account, and Bob has nothing.
type friends struct{ *club }

// newFriends has them talk in their own DM.
func newFriends(t *testing.T) friends {
	c := (&club{t: t, liveBoard: live.Address("https://board.example/")}).open(withIntent)
	c.ann, c.bob = c.server.Stranger("Ann"), c.server.Stranger("Bob")
	c.ann.Install()
	c.channel = c.server.Conversation(c.ann, c.bob)
	t.Cleanup(func() {
		t.Logf("Bob sees:\n%s\nAnn's DM:\n%s", transcript(c.bob.Sees(c.channel)), transcript(c.ann.Private().Messages()))
	})
	return friends{c}
}

// message is the newest that both can see.
func (c friends) message() fakediscord.Message { return last(c.channel.Messages()) }

func (c friends) pressAndRead(u *fakediscord.User, label string) fakediscord.Response {
	return c.readAnswer(u, label, func() { u.Press(c.message(), label) })
}

func (c friends) pick(u *fakediscord.User, point string) {
	c.t.Helper()
	c.privately(u, c.chooseAndRead(u, c.message(), point[:1]), "Now choose the row")
	u.Choose(c.message(), point[1:])
	c.wait(actionPause)
	c.shows(c.message(), u.Name+" played "+point)
}

// begin starts a rated 30+0 game in which Ann is Black.
func (c friends) begin() {
	c.t.Helper()
	card := c.slash(c.ann, "play", fakediscord.Text("turn", "first"), fakediscord.Text("time", "30+0"))
	c.press(c.bob, card.Message, "Accept")
	c.shows(c.message(), "Ann to move")
}

func (c friends) play(points string) {
	c.t.Helper()
	for i, point := range strings.Fields(points) {
		c.pick(c.player(i%2), point)
	}
}

// annHasWon checks that the game has left one message, and is rated in the lobby.
func (c friends) annHasWon() {
	c.t.Helper()
	c.shows(c.message(), "Winner: Ann", "1216", "1184", "lobby")
	same(c.t, "public messages", len(c.channel.Messages()), 1)
	c.shows(c.slash(c.ann, "top").Message, "only to Ann", "1. Ann · 1216? · 1 game", "2. Bob · 1184? · 1 game")
}

var personalLink = regexp.MustCompile(`#link=([\w-]+)`)

// openLiveBoard follows the board's button, and gives a function that moves on the page.
func (c friends) openLiveBoard(u *fakediscord.User) (move func(point string)) {
	c.t.Helper()
	answer := c.pressAndRead(u, "⚡ Live board")
	link := personalLink.FindStringSubmatch(strings.Join(addresses(answer.Message), " "))
	if link == nil {
		c.t.Fatalf("no link in %s", answer)
	}
	for _, m := range c.channel.Messages() {
		same(c.t, "a personal link in public", slices.ContainsFunc(addresses(m), personalLink.MatchString), false)
	}
	signIn, err := c.bot.Load().SignIn(c.t.Context(), live.Credentials{Link: live.Token(link[1])}, "en")
	if err != nil {
		c.t.Fatal(err)
	}
	page, err := c.bot.Load().OpenPage(c.t.Context(), signIn.Token)
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { page.Close(false) })
	page.Handle(live.Request{Show: &live.Place{Screen: live.TableScreen, Table: signIn.Table}})
	c.wait(actionPause)
	return func(point string) {
		c.t.Helper()
		page.Handle(live.Request{Press: &live.Press{ID: 1, Line: "put #1 " + point}})
		c.wait(actionPause)
		if update, err := page.Take(); err != nil || strings.Contains(string(update), `"refusal"`) {
			c.t.Fatalf("%s on the live board gave %s, %v", point, update, err)
		}
	}
}

// addresses gives the content of a message, and where its buttons lead.
func addresses(m fakediscord.Message) []string {
	all := []string{m.Content}
	for _, control := range slices.Concat(m.Rows...) {
		all = append(all, control.URL)
	}
	return all
}

func TestFriendsFinishARatedGameAfterTheFirstTokenHasExpired(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]func(friends) *fakediscord.Channel{
		"DM": func(c friends) *fakediscord.Channel { return c.channel },
		"group DM": func(c friends) *fakediscord.Channel {
			return c.server.Conversation(c.ann, c.bob, c.server.Stranger("Cy"))
		},
		"server":                       func(c friends) *fakediscord.Channel { return c.server.ForeignGuild("Elsewhere").Channel() },
		"server that has the commands": func(c friends) *fakediscord.Channel { return c.server.GuildWithoutBot("Half").Channel() },
		"server without files": func(c friends) *fakediscord.Channel {
			channel := c.server.ForeignGuild("Strict").Channel()
			channel.Restrict(fakediscord.Restrictions{NoFiles: true})
			return channel
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newFriends(t)
			c.channel = place(c)
			c.begin()
			c.play("h8 a1 i8 a2")
			c.wait(16 * time.Minute)
			c.play("j8 a3 k8 a4 l8")
			c.annHasWon()
			same(t, "drawn as text", slices.Contains(c.message().Markup, "block"), name == "server without files")
		})
	}
}

func TestAClockWaitsWhileItsBoardCannotBeShown(t *testing.T) {
	t.Parallel()
	for name, elsewhere := range map[string]func(friends) func(point string){
		"live board": func(c friends) func(string) { return c.openLiveBoard(c.ann) },
		"the bot's DM": func(c friends) func(string) {
			return func(point string) {
				c.ann.Slash(c.ann.Private(), "move", fakediscord.Text("point", point))
				c.wait(actionPause)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newFriends(t)
			c.begin()
			c.play("h8 a1")
			move := elsewhere(c)
			c.wait(16 * time.Minute)
			move("i8")
			c.wait(8 * time.Minute)
			c.shows(c.message(), "Ann to move", "Bob (1200) · 29:56")
			c.chooseAndRead(c.bob, c.message(), "b")
			c.shows(c.message(), "Ann played i8", "Bob to move", "Bob (1200) · 29:56")
			c.wait(2 * time.Minute)
			c.pick(c.bob, "a2")
			c.shows(c.message(), "Bob (1200) · 27:5")
		})
	}
}

func TestAGameBetweenFriendsOutlastsARestart(t *testing.T) {
	c := newFriends(t)
	c.begin()
	c.play("h8 a1 i8 a2")
	stopped := c.now()
	c.stop()
	c.start(stopped.Add(time.Hour))
	c.privately(c.bob, c.chooseAndRead(c.bob, c.message(), "a"), "not your turn")
	c.shows(c.message(), "Ann (1200) · 29:")
	c.play("j8 a3 k8 a4 l8")
	c.annHasWon()
}

func TestFriendsResignAndPlayAgain(t *testing.T) {
	c := newFriends(t)
	c.begin()
	c.play("h8 a1 i8 a2")
	question := c.pressAndRead(c.bob, "Resign")
	c.privately(c.bob, question, "really resign")
	c.privately(c.bob, c.press(c.bob, question.Message, "Yes, resign"), "You resigned")
	c.annHasWon()

	c.wait(time.Hour)
	c.press(c.bob, c.message(), "Rematch")
	c.press(c.ann, c.message(), "Accept")
	c.shows(c.message(), "Game #2", "Bob to move")
	c.pick(c.bob, "h8")
	same(t, "public messages", len(c.channel.Messages()), 1)
}

func TestAChallengeToAFriendNotifiesThem(t *testing.T) {
	c := newFriends(t)
	cy := c.server.Stranger("Cy")
	c.channel = c.server.Conversation(c.ann, c.bob, cy)
	c.shows(c.slash(c.ann, "play", fakediscord.Person("opponent", c.bob)).Message, "Xobot, pinging Bob:")
	c.privately(cy, c.pressAndRead(cy, "Accept"), "Bob")
	c.press(c.bob, c.message(), "Accept")
	c.shows(c.message(), "Game #1", "Ann", "Bob")
}

func TestAUserInstallOffersNothingThatNeedsARoom(t *testing.T) {
	offered := newFriends(t).server.OfferedToUsers()
	for name, want := range map[string]bool{"play": true, "join": true, "live": true, "mod set": false, "tournament create": false} {
		same(t, name, slices.Contains(offered, name), want)
	}
}

func TestAGuestWithNothingInstalledPlaysOnTheLiveBoard(t *testing.T) {
	c := newFriends(t)
	c.begin()
	move := c.openLiveBoard(c.bob)
	blackWins(func(player int, point string) {
		if player == 0 {
			c.pick(c.ann, point)
		} else {
			move(point)
		}
	})
	c.annHasWon()
}

func TestNobodyLosesOnTimeToAMoveThatCouldNotBeShown(t *testing.T) {
	c := newFriends(t)
	c.begin()
	c.play("h8 a1")
	move := c.openLiveBoard(c.ann)
	c.wait(16 * time.Minute)
	move("i8")
	c.wait(3 * time.Hour)
	c.chooseAndRead(c.bob, c.message(), "b")
	c.shows(c.message(), "Ann played i8", "Bob to move", "Bob (1200) · 29:56")
}

func TestTheFirstChoiceAfterARestartIsKept(t *testing.T) {
	c := newFriends(t)
	c.begin()
	c.play("h8 a1")
	stopped := c.now()
	c.stop()
	c.start(stopped.Add(time.Hour))
	c.pick(c.ann, "i8")
}
