package telegram_test

import (
	"slices"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

func names(menu []fake.Command) (all []string) {
	for _, command := range menu {
		all = append(all, command.Name)
	}
	return all
}

// wantMenu expects a player's menu in the person's language, with the moderators' commands after it for one of them.
func (c *club) wantMenu(who *fake.User, in *fake.Chat, moderates bool) {
	c.t.Helper()
	got, players := who.Menu(in), c.server.MenuIn(who.Locale)
	want := names(players)
	if moderates {
		want = append(want, "defaults", "director", "mod")
	}
	if !slices.Equal(names(got), want) || got[0] != players[0] {
		c.t.Errorf("%s has the menu %v, want %v", who.Name, got, want)
	}
}

func TestAPlayersMenuIsShortAndTheRestStillWorks(t *testing.T) {
	c := newClub(t, fake.Config{})
	menu := names(c.ann.Menu(c.ann.Private()))
	if len(menu) > 15 || menu[0] != "play" || !slices.Contains(menu[:3], "puzzle") || !slices.Contains(menu, "help") ||
		slices.Contains(menu, "mod") || slices.Contains(menu, "draw") {
		t.Errorf("the menu is %v", menu)
	}
	c.challenge(c.group)
	c.command(c.ann, c.group, "/move h8")
	c.wantText(c.board(c.group).Text, "Ann played h8")
}

func TestModeratorsGetTheirMenuByScope(t *testing.T) {
	c := newClub(t, fake.Config{})
	other := c.server.NewGroup("Other")
	c.ann.Locale, c.bob.Locale = "cs", "ja"
	c.ann.Rank(c.group, c.ann, fake.Admin)
	c.command(c.bob, c.group, "/games")
	c.wantMenu(c.ann, c.group, true)
	c.wantMenu(c.ann, c.ann.Private(), false)
	c.wantMenu(c.bob, c.group, false)

	c.command(c.ann, c.group, "/mod set moderator=@bob_plays")
	c.wantMenu(c.bob, c.group, true)
	c.wantMenu(c.bob, other, false)
	c.command(c.ann, c.group, "/mod set demote=@bob_plays")
	c.wantMenu(c.bob, c.group, false)

	c.server.Fail("setMyCommands", 1, fake.Fault{Code: 502})
	c.command(c.ann, c.group, "/mod set moderator=@bob_plays")
	c.wantMenu(c.bob, c.group, false)
	c.restart(time.Minute)
	c.wantMenu(c.bob, c.group, true)
}
