package telegram_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/internal/swisstest"
)

func TestOnlyGroupsAndTopicsLinkToThePrivateChat(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.received()
	const link = "https://t.me/" + fake.BotName + "?start="
	for in, want := range map[*fake.Chat]string{h.group: link, h.ann.NewTopic(h.group, "Games"): link, h.ann.Private(): ""} {
		if got := h.Abilities(idOf(in)).PrivateLink; got != want {
			t.Errorf("the link of %s is %q, want %q", idOf(in), got, want)
		}
	}
}

func TestASwissRunsToItsPodiumInPrivateChats(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.Rank(c.group, c.ann, fake.Admin)
	c.command(c.ann, c.group, "/"+swisstest.Create)
	names, people, card := swisstest.Names(t, 32), map[string]*fake.User{swisstest.Moderator: c.ann}, c.last(c.group)
	strangers, blocker, blocked := []string{names[2], names[8], names[11], names[12]}, names[6], false
	command := func(name, line string) {
		people[name].Say(c.group, "/"+strings.Replace(line, " ", "@"+fake.BotName+" ", 1))
	}
	for _, name := range names {
		people[name] = c.server.NewUser(name, "")
		if slices.Contains(strangers, name) {
			command(name, "tournament join")
		} else {
			must(t, people[name].Follow(card, "Join"))
		}
		c.wait(movePause)
	}
	postsIn := func(in *fake.Chat, readers ...string) (posts []swisstest.Post) {
		for _, m := range slices.DeleteFunc(in.Messages(), func(m fake.Message) bool { return !m.FromBot() }) {
			posts = append(posts, swisstest.Post{Text: visible(m.Text), Readers: readers, Move: func(name, point string) {
				people[name].Reply(m, point)
				if name == blocker && !blocked && strings.Contains(m.Text, "round 2") {
					blocked = true
					people[name].SetBotStatus(people[name].Private(), fake.Kicked)
				}
			}})
		}
		return posts
	}
	games := swisstest.Run(t, swisstest.Platform{
		Players: names, Database: c.database, Command: command, Wait: c.wait, Restart: c.restart,
		Posts: func() (posts []swisstest.Post) {
			for _, name := range names {
				posts = append(posts, postsIn(people[name].Private(), name)...)
			}
			return append(posts, postsIn(c.group)...)
		},
		LatestGame: func(name string) (json.RawMessage, error) {
			return c.bot.Load().LatestGame(t.Context(), "telegram", account(people[name]).ID)
		},
	})

	for _, name := range names {
		want := games[name]
		if name == blocker {
			want = 2
		} else if slices.Contains(strangers, name) {
			want = 0
		}
		if got := strings.Count(visible(people[name].Private().String()), "Cup, round "); got != want {
			t.Errorf("%s has %d boards in private, want %d", name, got, want)
		}
	}
	for _, post := range postsIn(c.group) {
		inGroup := func(name string) bool { return strings.Contains(post.Text, name) }
		if strings.Contains(post.Text, "Cup, round ") && !inGroup(blocker) && !slices.ContainsFunc(strangers, inGroup) {
			t.Errorf("the group has a board that nobody needs there:\n%s", post.Text)
		}
	}
	if throttled := c.server.Throttled(); throttled > 0 {
		t.Errorf("ran into the flood limit %d times", throttled)
	}
}

func TestACallToATournamentNotifiesEveryPlayer(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.Rank(c.group, c.ann, fake.Admin)
	c.command(c.ann, c.group, "/tournament create Cup start=14:00 zone=UTC")
	var players, notified []string
	for _, name := range swisstest.Names(t, 7) {
		player := c.server.NewUser(name, "")
		c.command(player, c.group, "/tournament join")
		players = append(players, decimal(player.ID))
	}
	c.wait(115 * time.Minute)
	for _, m := range c.group.Messages() {
		notified = append(notified, m.Pinged...)
	}
	if slices.Sort(notified); !slices.Equal(slices.Compact(notified), players) {
		t.Errorf("notified %q, want %q", notified, players)
	}
}
