package discord

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/swisstest"
	"xobot/bot/chat"
)

func TestATournamentIsCreatedWithTypedOptions(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.channel.Guild().SetOwner(c.ann)
	var want []string
	for name := range strings.FieldsSeq("cancel checkin create export join leave list pairings pause " +
		"remove result resume season set standings start tiebreaks") {
		want = append(want, "tournament "+name)
	}
	got := slices.DeleteFunc(c.server.Commands(), func(name string) bool { return !strings.HasPrefix(name, "tournament") })
	same(t, "subcommands", got, want)

	options := []fakediscord.Argument{fakediscord.Text("name", "Friday Cup"), fakediscord.Text("start", "fri 7pm")}
	for option := range strings.FieldsSeq(`format=swiss rounds=3 game=renju opening=swap2 time=3+2 games=2 rated=off double=off
		players=16 minelo=1000 maxelo=2000 tiebreaks=berger checkin=10m pause=2m noshow=1m round=off duration=1h
		repeat=weekly zone=Europe/Prague`) {
		name, value, _ := strings.Cut(option, "=")
		options = append(options, fakediscord.Text(name, value))
	}
	c.slash(c.ann, "tournament create", options...)
	c.privately(c.bob, c.press(c.bob, last(c.channel.Messages()), "Join"), "Bob is entered for Friday Cup")
	c.shows(last(c.channel.Messages()),
		"3 rounds", "3+2", "2 games a pairing", "up to 16 players", "every week", "Friday 2027-01-15 19:00 Europe/Prague")
	c.shows(c.slash(c.ann, "tournament remove", fakediscord.Person("person", c.bob)).Message, "Ann removed Bob")
}

// swiss plays a whole tournament, and gives the number of its games.
func (c *club) swiss(players int) (games int) {
	c.channel.Guild().SetOwner(c.ann)
	c.say(c.ann, "xobot "+swisstest.Create)
	names, card := swisstest.Names(c.t, players), last(c.channel.Messages())
	people := map[string]*fakediscord.User{swisstest.Moderator: c.ann}
	for _, name := range names {
		people[name] = c.server.User(name)
		c.press(people[name], card, "Join")
	}
	postsIn := func(in *fakediscord.Channel, readers []string) (posts []swisstest.Post) {
		for _, m := range in.Messages() {
			if m.Author == c.server.Bot() {
				move := func(name, point string) { people[name].Say(in, point) }
				posts = append(posts, swisstest.Post{Text: m.Text, Readers: readers, Move: move})
			}
		}
		return posts
	}
	for _, count := range swisstest.Run(c.t, swisstest.Platform{
		Players: names, Database: c.database, Wait: c.wait,
		Posts: func() []swisstest.Post {
			posts := postsIn(c.channel, nil)
			for _, thread := range c.channel.Threads() {
				members := []string{}
				for _, member := range thread.Members {
					members = append(members, member.Name)
				}
				posts = append(posts, postsIn(thread.Channel, members)...)
			}
			return posts
		},
		Command: func(name, line string) { people[name].Say(c.channel, "xobot "+line) },
		Restart: func(gap time.Duration) {
			c.stop()
			c.start(c.now().Add(gap))
		},
		LatestGame: func(name string) (json.RawMessage, error) {
			return c.bot.Load().LatestGame(c.t.Context(), "discord", chat.UserID(people[name].ID))
		},
	}) {
		games += count
	}
	c.t.Logf("%d calls over a rate limit", c.server.Stats().Throttled)
	return games / 2
}

func gameBoards(in *fakediscord.Channel) int {
	return strings.Count(transcript(in.Messages()), "Cup, round ")
}

func TestASwissRunsToItsPodiumInThreads(t *testing.T) {
	c := newClub(t, withIntent)
	games, inThreads := c.swiss(32), 0
	for _, thread := range c.channel.Threads() {
		inThreads += gameBoards(thread.Channel)
	}
	same(t, "threads, their boards, and boards in the channel",
		[]int{len(c.channel.Threads()), inThreads, gameBoards(c.channel)}, []int{16, games, 0})
}

func TestASwissRunsToItsPodiumWithoutThreads(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Restrict(fakediscord.Restrictions{NoThreads: true})
	games := c.swiss(14)
	same(t, "threads, and boards in the channel", []int{len(c.channel.Threads()), gameBoards(c.channel)}, []int{0, games})
}
