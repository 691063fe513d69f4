package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xobot/bot/internal/quota"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

// listed gives the tables in a lobby, such as "[#2 #1]".
func (p *tab) listed() string {
	var ids []table.ID
	for _, list := range p.look().Screen.Lists {
		for _, entry := range list.Entries {
			ids = append(ids, entry.Table)
		}
	}
	return fmt.Sprint(ids)
}

func TestAPageHasNoModeratorsRightsAndOnlyItsOwnCommands(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join", "boss: /mod set moderator=<@boss>")
	boss := r.visit("boss", atTable(1))
	for _, named := range r.bot.services.Commands {
		if named.OnPage && named.Moderators {
			t.Errorf("%s is for moderators, and on the page", named.Name)
		}
		for _, name := range append([]string{named.Name}, named.Aliases...) {
			// Some commands only share their first word with one that is on the page.
			if first := r.bot.services.Commands.Find(strings.Fields(name)[0]); first == nil || !first.OnPage {
				boss.isRefused(name, "only_in_chat")
			}
		}
	}
	for _, line := range []string{"", "/play", "h8", "mod void #1", "mod ban ann", "link", "forget", "live", "export #1"} {
		boss.isRefused(line, "only_in_chat")
	}
	boss.isRefused("put #1 nowhere", "stale_button")
	if answer := boss.press("abort #1", 0); answer.Refusal == "" {
		t.Error("a moderator has aborted other people's game")
	}
	r.steps("  SELECT state FROM tables -> live")
}

func TestAPageSharesItsPersonsBudgets(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	ann, bob := r.visit("ann", atTable(1)), r.visit("bob", atTable(1))
	r.spend(quota.Commands, quota.Payer{Person: 99, Room: firstRoom}, quota.Commands.Room)
	ann.isRefused("play", "commands_budget")
	ann.plays("h8")
	r.steps("+3m")
	for range quota.Commands.Person {
		ann.does("rules")
	}
	ann.isRefused("draw #1", "commands_budget")
	r.steps("ann: /draw", "  ! commands_budget")
	bob.plays("a1")
	r.steps("+1s")
	ann.plays("i8")
}

func TestAFloodFromAPageIsAnsweredAndIgnored(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", puzzlePlace)
	for range quota.Events.Person {
		if ann.press(strings.Repeat("nonsense ", 200), 0).Refusal == "commands_budget" {
			r.visit("bob", lobbyPlace).does("play")
			return
		}
	}
	t.Error("lines that name no command cost nothing")
}

func TestAPageBeginsNoGameInAChannelThatIsNotForGames(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	ann := r.visit("ann", atTable(1))
	r.steps("ann: /leave", "boss in side: /mod set channels=here")
	ann.isRefused("play", "wrong_channel")
	// As in the chat, the game that is there can be come back to and finished.
	ann.does("join #1")
	ann.plays("h8")
}

func TestASpectatorCannotAct(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first friendly", "bob: /join", "ann, bob: h8 | a1", "bob: /draw")
	cat := r.visit("cat", atTable(1))
	before := cat.look().Screen
	if before.Move != nil || before.Choices != nil || before.Tools != nil {
		t.Errorf("a spectator has controls: %+v", before)
	}
	for _, line := range []string{
		"put #1 i8", "put i8", "pass #1", "undo #1", "draw #1", "concede #1", "abort #1", "black #1", "swap #1", "offers 2 #1",
		"hint #1", "join #1", "decline #1 draw", "courtesy #1", "newcomer #1", "solo #1", "rematch #1",
	} {
		if answer := cat.press(line, before.Revision); answer.Refusal == "" || cat.look().Screen.Revision != before.Revision {
			t.Errorf("%s was taken: %+v", line, answer)
		}
	}
	r.steps("ann: i8")
	cat.sees("bh8 wa1 bi8")
}

func TestAMoveIsRefusedInAnyPositionButTheOneShown(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	ann := r.visit("ann", atTable(1))
	old := ann.look().Screen.Revision
	ann.plays("h8")
	r.steps("bob: a1")
	if answer := ann.press("put #1 i8", old); old == 0 || answer.Refusal == "" {
		t.Errorf("a move for revision %d got %+v", old, answer)
	}
	ann.sees("bh8 wa1")
}

func TestAStrangerSeesNoLockedTableAndNoOtherRooms(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first friendly locked", "bob: /join", "ann: h8", "dan: /play hidden",
		"eve: /play", "eve: /play <@dan>")
	cat, far, private := r.visit("cat", atTable(1)), r.visit("fay in far", atTable(3)), r.visit("gil in dm", atTable(3))
	cat.isKeptOut("table_locked")
	cat.isRefused("say #1 hello", "table_locked")
	r.visit("bob", atTable(1)).does("say #1 between us")
	cat.hasHeard()
	for _, stranger := range []*tab{far, private} {
		stranger.isKeptOut("no_such_table")
		stranger.isRefused("join #3", "no_such_table")
		if stranger.show(atTable(99)).isKeptOut("no_such_table"); stranger.show(lobbyPlace).listed() != "[]" {
			t.Errorf("a stranger's lobby has %s", stranger.listed())
		}
	}
	if got := cat.show(lobbyPlace).listed(); got != "[#3 #1]" || cat.look().Screen.Lists[1].Entries[0].Button != nil {
		t.Errorf("the lobby has %s: %+v", got, cat.look().Screen.Lists)
	}
	cat.show(atTable(1))
	r.steps("ann: /invite <@cat>")
	cat.sees("bh8")
}

func TestALobbyFollowsItsRoom(t *testing.T) {
	r := liveClub(t)
	cat := r.visit("cat", lobbyPlace)
	r.steps("dan: /play hidden", "fay in far: /play", "eve: /play")
	for cat.listed() == "[]" {
		<-cat.page.Ready()
	}
	if got := cat.listed(); got != "[#3]" {
		t.Errorf("the lobby has %s", got)
	}
}

func TestWhatShutsSomeoneOutHoldsOnAnOpenPage(t *testing.T) {
	for step, code := range map[string]string{
		"ann: /lock": "table_locked", "ann: /kick <@cat>": "kicked", "boss: /mod ban <@cat>": "banned", "cat: quits": "not_in_room",
	} {
		t.Run(code, func(t *testing.T) {
			r := liveClub(t)
			r.steps("ann: /play <@bob> first friendly", "bob: /join", "ann: h8")
			token := r.signIn("cat")
			cat, bob := r.openTab(token).show(atTable(1)), r.visit("bob", atTable(1))
			cat.sees("bh8")
			r.steps(step)
			cat.isKeptOut(code)
			bob.plays("a1")
			bob.does("say #1 at last")
			cat.isKeptOut(code)
			cat.hasHeard()
			cat.isRefused("say #1 hello", code)
			r.openTab(token).show(atTable(1)).isKeptOut(code)
			if code == "banned" || code == "not_in_room" {
				cat.show(lobbyPlace).isKeptOut(code)
				cat.isRefused("play", code)
			}
		})
	}
}

func TestABlockHoldsOnAnOpenPage(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first friendly", "bob: /join", "ann: /play")
	ann, bob, cat := r.visit("ann", atTable(1)), r.visit("bob", atTable(1)), r.visit("cat", atTable(1))
	cat.does("say #1 one")
	r.steps("ann: /block <@cat>")
	cat.does("say #1 two")
	ann.hasHeard("cat: one")
	bob.hasHeard("cat: one", "cat: two")
	cat.isRefused("play @ann", "invites_off")
	if answer := cat.press("join #2", 0); answer.Refusal == "" {
		t.Error("she is joined by someone whom she has blocked")
	}
}

func TestAGameInAnotherRoomStaysOutOfThisRoomsChat(t *testing.T) {
	r := liveClub(t)
	r.steps("ann in far: /top", "fay in far: /play <@ann> second friendly", "gil in far: /play")
	ann := r.visit("ann", lobbyPlace)
	before := len(r.stages["guild"].since(0))
	if games := ann.look().Games; len(games) != 1 || games[0].State != "challenged" {
		t.Errorf("her games are %+v", games)
	}
	ann.isRefused("join #1", "no_such_table")
	ann.show(atTable(2)).isKeptOut("no_such_table")
	ann.show(atTable(1)).does("join #1")
	ann.plays("h8")
	ann.does("say #1 hello", "concede #1", "rematch #1")
	r.steps("fay in far: /join", "  game id=3")
	for _, p := range r.stages["guild"].since(before) {
		if p.in != "far" {
			t.Errorf("%s got: %s", p.in, p.Text)
		}
	}
	r.steps("boss in far: /mod ban <@ann>")
	ann.isKeptOut("banned")
}

func TestAPrivateGameStaysPrivateOnAPageFromTheGroup(t *testing.T) {
	r := liveClub(t)
	r.steps("ann, bob: /room | /room", "bob in dm: /games", "ann in dm: /play <@bob> second locked hidden")
	bob := r.visit("bob", atTable(1))
	before := len(r.stages["guild"].since(0))
	bob.does("join #1")
	bob.plays("h8")
	bob.does("concede #1", "rematch #1")
	r.steps("ann in dm: /join", "  game id=2")
	for _, p := range r.stages["guild"].since(before) {
		if !strings.HasPrefix(string(p.in), "dm") {
			t.Errorf("%s got: %s", p.in, p.Text)
		}
	}
}

func TestAPageGivesNoHelpInARatedGame(t *testing.T) {
	for mode, helps := range map[string]bool{"rated": false, "friendly": true} {
		t.Run(mode, func(t *testing.T) {
			r := liveClub(t)
			// Black may not play at h8, which would make two threes.
			r.steps("ann: /play <@bob> first renju opening=none "+mode, "bob: /join", "ann, bob: f8 | a1 | g8 | a3 | h6 | a5 | h7 | a7")
			ann, cat := r.visit("ann", atTable(1)), r.visit("cat", atTable(1))
			for _, page := range []*tab{ann, cat} {
				if board := page.look().Screen.Board; slices.Contains(board.Forbidden, "h8") != helps || len(board.Marks) > 0 {
					t.Errorf("%s sees %+v", page.look().Me.Name, board)
				}
			}
			if slices.ContainsFunc(ann.look().Screen.Tools, func(b screen.Button) bool { return b.Icon == screen.HintIcon }) != helps ||
				(cat.look().Screen.Talk != "") != helps {
				t.Errorf("the player has %+v, and the spectator %+v", ann.look().Screen, cat.look().Screen)
			}
			if helps {
				ann.does("hint #1")
				cat.does("say #1 play i8")
			} else {
				ann.isRefused("hint #1", "no_help_in_rated")
				cat.isRefused("say #1 play i8", "watchers_keep_quiet")
			}
		})
	}
}

func TestAPageThatTakesNoAnswersIsClosed(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", puzzlePlace)
	for range 140 {
		ann.send(live.Request{Press: &live.Press{Line: "nonsense"}})
	}
	ann.isClosedBy(live.ErrTooSlow)
}
