package discord

import (
	"net/http"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestOnlyModeratorsModerate(t *testing.T) {
	c := newClub(t, withIntent)
	server, cat, dan := c.channel.Guild(), c.server.User("Cat"), c.server.User("Dan")
	server.SetOwner(c.ann)
	server.Role("Managers", fakediscord.ManageServer, c.bob)
	staff := server.Role("Staff", fakediscord.ManageMessages, cat)
	c.say(c.ann, "xobot mod")
	menu := last(c.channel.Messages())
	want := func(words string, people ...*fakediscord.User) {
		t.Helper()
		for _, u := range people {
			c.privately(u, c.slash(u, "mod log"), words)
			c.privately(u, c.press(u, menu, "Log"), words)
			c.say(u, "xobot mod log")
			c.shows(last(c.channel.Messages()), words)
		}
	}
	const refused, allowed = "That is for this room's moderators", "The moderators' log"
	c.slash(c.ann, "mod set", fakediscord.Text("zone", "Europe/Prague"))
	want(allowed, c.ann, c.bob)
	want(refused, cat, dan)

	settings := c.slash(c.bob, "mod set", fakediscord.PickedRole("role", staff)).Message
	c.shows(settings, "admins, @Staff")
	same(t, "the role is pinged", settings.PingedMany, false)
	want(allowed, cat)
	want(refused, dan)
	c.privately(cat, c.slash(cat, "mod set", fakediscord.Person("moderator", dan)), "Only the admins")

	c.say(c.ann, "xobot mod set role="+server.Role("Helpers", 0, dan).Mention())
	want(allowed, dan)
	want(refused, cat)
}

func (c *club) wantThreads() {
	c.channel.Guild().SetOwner(c.ann)
	c.slash(c.ann, "mod set", fakediscord.Text("threads", "on"), fakediscord.Text("channels", "here"))
}

func (c *club) onlyThread() fakediscord.Thread {
	c.t.Helper()
	threads := c.channel.Threads()
	if len(threads) != 1 {
		c.t.Fatalf("the channel has %d threads, want 1", len(threads))
	}
	return threads[0]
}

func TestAGameInAThreadOfItsOwn(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.challenge(c.ann, c.bob)
	parent, thread := c.channel, c.onlyThread()
	same(t, "the thread, its members and the channel's boards",
		[]any{thread.Name, len(thread.Members), len(c.boards())}, []any{"#1 Ann – Bob", 2, 0})
	c.channel = thread.Channel
	blackWins(func(i int, point string) {
		if point == "a3" {
			c.stop()
			c.start(c.now())
		}
		c.say(c.player(i), point)
	})
	c.annHasWon("five in a row")
	t.Logf("the channel shows:\n%s", transcript(parent.Messages()))
}

func TestAMoveFromTheChannelReopensAnArchivedThread(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.challenge(c.ann, c.bob)
	thread := c.onlyThread()
	thread.Archive()
	c.slash(c.ann, "move", fakediscord.Text("point", "h8"))
	c.channel = thread.Channel
	c.shows(c.board(), "Ann played h8")
	c.pick(c.bob, "h9")
	c.shows(c.board(), "Bob played h9")
}

func TestAGameStaysInTheChannelWhenThreadsFail(t *testing.T) {
	t.Parallel()
	restrict := func(restrictions fakediscord.Restrictions) func(*club) {
		return func(c *club) { c.channel.Restrict(restrictions) }
	}
	for name, spoil := range map[string]func(*club){
		"none may be opened":     restrict(fakediscord.Restrictions{NoThreads: true}),
		"none may be written in": restrict(fakediscord.Restrictions{NoSendingInThreads: true}),
		"too many": func(c *club) {
			c.server.FailNext(fakediscord.CreateThread, 100, fakediscord.Failure{Status: http.StatusBadRequest, Code: 160006})
		},
		"a fault": func(c *club) {
			c.server.FailNext(fakediscord.CreateThread, 100, fakediscord.Failure{Status: http.StatusBadGateway, HTML: true})
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, withIntent)
			c.wantThreads()
			spoil(c)
			c.challenge(c.ann, c.bob)
			c.shows(c.board(), "Ann to move")
			c.say(c.ann, "h8")
			c.shows(c.board(), "Ann played h8")
		})
	}
}

func TestAGameInWords(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.channel = c.ann.Private()
	c.slash(c.ann, "settings", fakediscord.Text("text", "on"))
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.server.Bot()))
	for point := range strings.FieldsSeq("a1 o15 a15 o1 a4 o12 d15 l1 a7 o9 g15 i1") {
		if !strings.Contains(last(c.channel.Messages()).Text, "Winner") {
			c.say(c.ann, point)
		}
	}
	c.shows(last(c.channel.Messages()), "Winner: Xobot", "Row 1: black a")
	same(t, "pictures", len(c.boards()), 0)
}
