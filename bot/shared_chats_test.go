package bot

import (
	"bytes"
	"encoding/base32"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/live"
)

// secretsClub has three hidden tables of ann's in the lobby, of which she is a moderator: one over, one live and one waiting
// for its link.
func secretsClub(t *testing.T) *reading {
	t.Helper()
	r := &reading{club: newClub(t, withLiveBoard)}
	r.steps(
		"ann in dm: /link", "ann in group-dm: /link CODE",
		"ann in dm: /play <@vip> hidden first", "vip in dm: /join", "ann, vip in dm: h8 | h9 | /resign",
		"ann in dm: /play <@vip> hidden first friendly", "vip in dm: /join", "ann, vip in dm: h8 | h9",
		"ann in dm: /play link hidden",
		`INSERT INTO moderators SELECT 1, person_id FROM accounts WHERE network = 'guild' AND key = 'ann'`,
	)
	return r
}

// secretPattern finds a personal link, a code of any kind, and a hidden table by its number, its terms or its guest.
var secretPattern = regexp.MustCompile(`#link=|` + codePattern.String() + `|` + invitationPattern.String() +
	`|start=[A-Z2-7]{10}|start%3D|#[123]\b|hidden|` + vipName)

func TestNoCommandShowsASecretInASharedChat(t *testing.T) {
	t.Parallel()
	for _, named := range allCommands() {
		t.Run(named.Name, func(t *testing.T) {
			t.Parallel()
			r := secretsClub(t)
			for i, arguments := range []string{"#1", "#3", "h10 #2", "#2", "", "link", "hidden"} {
				for _, event := range r.waysToGive(named.Name+" "+arguments, strconv.Itoa(i)) {
					s, _ := r.place(string(event.Chat.ID), "ann")
					r.submit(s, event)
				}
			}
			var toldPrivately, shown bool
			for _, p := range r.allPosts() {
				switch secret := secretPattern.FindString(fmt.Sprint(p.Text, controlsOf(p.Message))); {
				case p.isForOne() && secret != "" && !strings.Contains(string(p.in), "dm-"):
					toldPrivately = true
				case p.isForOne():
				case secret != "" || p.File != nil:
					t.Errorf("%s is shown %q: %s", p.in, secret, p.Text)
				case p.how == "edited":
					shown = true
				}
			}
			if named.Name == "play" && (!toldPrivately || !shown) {
				t.Errorf("the search is blind: it saw a secret %t, and a card %t", toldPrivately, shown)
			}
		})
	}
}

// waysToGive has ann give a command line in each kind of shared chat: typed, as a slash command, and as the data of a button.
func (r *reading) waysToGive(line, suffix string) (events []chat.Event) {
	for _, where := range []string{"shared", "group-shared", "app" + suffix} {
		s, in := r.place(where, "ann")
		events = append(events, r.typed(s, in, "ann", "/"+line))
	}
	for _, where := range []string{"inline" + suffix, "app-pressed" + suffix, "group-shared"} {
		s, in := r.place(where, "ann")
		event := r.event(in, "ann")
		event.Message, event.Press, event.Answering = onlyMessage, line, chat.FullAnswer
		if s.network == "group" {
			event.Answering = chat.Toast
		}
		events = append(events, event)
	}
	return events
}

func TestAnInlineQueryOffersWhatItLeavesOpen(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	for query, want := range map[string][]string{
		"":                     {"Classic · 10+10 · rated", "Classic · 10+10 · friendly", "Renju · Swap2 · 10+10 · rated"},
		"friendly renju 5":     {"Renju · Swap2 · 10+10 · friendly"},
		"renju 5+3":            {"Renju · Swap2 · 5+3 · rated", "Renju · Swap2 · 5+3 · friendly"},
		"swap2 friendly":       {"Swap2 · 10+10 · friendly"},
		"classic fouls=refuse": nil,
	} {
		got := list.Map(r.askInline("ann", query).Results, func(result chat.InlineResult) string { return result.Title })
		if !slices.Equal(got, want) {
			t.Errorf("%q offers %q, want %q", query, got, want)
		}
	}
	for range 80 {
		r.askInline("ann", "")
	}
	r.steps("  SELECT count(*) FROM inline_offers -> 200")
}

func TestTypingDoesNotExpireAPostedOffer(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in inline: posts", "+4s")
	for range 80 {
		r.askInline("ann", "")
		r.steps("+2s")
	}
	r.steps("bob in inline: [Accept]", "  game id=1")
}

func TestAnInlineBoardHasAnAddressOnlyWhereThereIsASite(t *testing.T) {
	t.Parallel()
	board := func(r *reading) chat.Picture {
		return *list.Find(r.fresh, func(p post) bool { return p.Picture != nil }).Picture
	}
	plain, served := &reading{club: newClub(t, nil)}, &reading{club: newClub(t, withLiveBoard)}
	for _, r := range []*reading{plain, served} {
		r.steps("ann in inline: posts first", "bob in inline: [Accept]")
	}
	if picture := board(plain); picture.URL != "" || picture.Drawing == "" || picture.PNG != nil {
		t.Errorf("without a site the picture is %+v", picture)
	}
	first := board(served).URL
	served.steps("ann in inline: [h] | [8]")
	name, ours := strings.CutPrefix(board(served).URL, liveAddress+live.PicturesPath)
	if _, err := png.Decode(bytes.NewReader(served.bot.Picture(name))); !ours || err != nil || strings.HasSuffix(first, name) {
		t.Errorf("the address %q follows %q, and gives %v", board(served).URL, first, err)
	}
	if served.bot.Picture("1.png") != nil {
		t.Error("a made-up name has a picture")
	}
}

func TestALinkToThePrivateChatOnlyLooks(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	follow := func(line string) string {
		return "ann in group-dm: /start look-" + base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString([]byte(line))
	}
	r.steps("ann in group-dm: /play xobot first", follow("resign"), "  game result=",
		follow("rules swap2"), "  = The starter places three stones",
		// Without their hyphens these have the shape of a challenge's code.
		"ann in group-dm: /start look-orxxa2", "  = Hello", "ann in group-dm: /start share-23456", "  ! not_host")
}

func TestAHostSendsTheLinkFromTheLiveBoard(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", lobbyPlace)
	ann.does("play link first")
	invitation := ann.show(atTable(1)).look().Screen.Invitation
	if other := r.visit("cat", atTable(1)).look().Screen; invitation == nil || other.Invitation != nil || other.Choices != nil {
		t.Fatalf("the host has %v, and another has %+v", invitation, other)
	}
	r.steps("gus in group-dm: /start " + strings.TrimPrefix(invitation.Text, privateLink))
	ann.plays("h8")
	r.steps("gus in group-dm: h9")
	ann.sees("bh8 wh9")
}
