package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestRightsAreTheSameTypedSlashedAndPressed(t *testing.T) {
	h := newHarness(t, withIntent)
	early := h.guild.Role("Early", fakediscord.ManageServer, h.ann)
	asked := h.connect().send(question())
	want := func(when string, admin bool, roles ...*fakediscord.Role) {
		t.Helper()
		var ids []chat.RoleID
		for _, held := range roles {
			ids = append(ids, chat.RoleID(held.ID))
		}
		h.ann.Say(h.channel, "xobot mod")
		h.ann.Slash(h.channel, "mod log")
		h.ann.Press(asked, "Yes")
		for range 3 {
			event := next(t, h.events)
			same(t, when, []any{event.Admin, event.Roles}, []any{admin, ids})
		}
		isAdmin, err := h.IsAdmin(t.Context(), chat.CommunityID(h.guild.ID), chat.UserID(h.ann.ID))
		same(t, "asked "+when, []any{isAdmin, err}, []any{admin, nil})
	}
	want("with a role from before the start", true, early)
	early.Permit(fakediscord.ManageMessages)
	want("once that role is weakened", false, early)
	late := h.guild.Role("Late", fakediscord.Administrator, h.ann)
	want("with a new role", true, early, late)
	early.Delete()
	late.Delete()
	want("without roles", false)
	h.guild.SetOwner(h.ann)
	want("as the owner", true)
	h.guild.SetOwner(h.server.User("Bob"))
	want("as the former owner", false)
	h.guild.Everyone().Permit(fakediscord.ManageServer)
	want("where everyone manages", true)
	h.ann.Say(h.server.Guild("Another club").Channel(), "xobot mod")
	same(t, "in another server", next(t, h.events).Admin, false)
}

func TestSubcommandsAndRoles(t *testing.T) {
	h := newHarness(t, withIntent)
	h.suggest = func(event chat.Event, focused string) []chat.Choice {
		return []chat.Choice{{Label: event.Command.Name, Value: focused}}
	}
	staff := h.connect().guild.Role("Staff", 0)
	h.ann.Slash(h.channel, "mod set", fakediscord.PickedRole("role", staff))
	same(t, "command", next(t, h.events).Command,
		&chat.Invocation{Name: "mod set", Arguments: []chat.Argument{{Name: "role", Value: staff.ID}}})
	same(t, "suggestions", h.ann.Complete(h.channel, "mod set", fakediscord.Text("zone", "Eu")),
		[]fakediscord.Choice{{Name: "mod set", Value: "zone"}})

	h.ann.Say(h.channel, "role="+staff.Mention())
	text := next(t, h.events).Text
	same(t, "text", text, chat.Text{{Value: "role="}, {Kind: chat.Role, Value: "@Staff", Role: chat.RoleID(staff.ID)}})
	sent := h.send(chat.Message{Text: append(text, chat.Span{Kind: chat.Role, Value: " @everyone"})})
	same(t, "sent back", fmt.Sprint(sent.Text, sent.Markup, sent.PingedMany), "role=@Staff @everyone[role] false")
}

func TestAThreadKnowsItsChannel(t *testing.T) {
	h := newHarness(t, withIntent)
	early, archived := h.channel.Thread("Early"), h.channel.Thread("Archived")
	archived.Archive()
	h.connect().guild.Rename("New club")
	for in, parent := range map[*fakediscord.Channel]chat.ID{
		early: h.chat, archived: h.chat, h.channel.Thread("Late"): h.chat, h.channel: "", h.ann.Private(): "",
	} {
		h.ann.Say(in, "h8")
		h.ann.Slash(in, "play")
		same(t, "parents", []chat.ID{next(t, h.events).Chat.Parent, next(t, h.events).Chat.Parent}, []chat.ID{parent, parent})
	}
}

func TestOpeningAThread(t *testing.T) {
	h := newHarness(t, withIntent)
	same(t, "threads in a channel and in private",
		[]bool{h.Abilities(h.chat).Threads, h.Abilities(chatID("", "1")).Threads}, []bool{true, false})
	id, err := h.OpenThread(t.Context(), h.chat, strings.Repeat("🀄", 100), []chat.UserID{"404", person(h.ann).ID})
	if err != nil {
		t.Fatal(err)
	}
	thread := h.channel.Threads()[0]
	same(t, "thread", []any{id, thread.Name, len(thread.Members)}, []any{chat.ID(thread.ID), strings.Repeat("🀄", 49) + "…", 1})

	h.chat, h.channel = id, thread.Channel
	board := chat.MessageID(h.send(plain("board")).ID)
	thread.Archive()
	same(t, "an edit while it is archived", errorKind(h.Edit(t.Context(), id, board, plain("next"))), "gone")
	h.send(plain("next"))
	same(t, "an edit once it is open again", errorKind(h.Edit(t.Context(), id, board, plain("old"))), "fine")
}

func TestAThreadThatCannotBeOpenedSaysWhy(t *testing.T) {
	h := newHarness(t, withIntent)
	open := func() error {
		_, err := h.OpenThread(t.Context(), h.chat, "Game", []chat.UserID{person(h.ann).ID})
		return err
	}
	for advice, restrictions := range map[string]fakediscord.Restrictions{
		"Create Public Threads": {NoThreads: true}, "Send Messages in Threads": {NoSendingInThreads: true},
		"View Channel": {Hidden: true},
	} {
		h.channel.Restrict(restrictions)
		err := open()
		same(t, advice, errorKind(err), "unreachable")
		holds(t, "error", fmt.Sprint(err), advice)
	}
	for _, code := range []int{160004, 160006, 200000} {
		h.server.FailNext(fakediscord.CreateThread, 1, fakediscord.Failure{Status: http.StatusBadRequest, Code: code})
		same(t, fmt.Sprint(code), errorKind(open()), "rejected")
	}
}
