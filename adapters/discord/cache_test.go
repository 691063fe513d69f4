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
	r := newHarness(t, withIntent)
	early := r.guild.Role("Early", fakediscord.ManageServer, r.ann)
	asked := r.connect().send(question())
	want := func(when string, admin bool, roles ...*fakediscord.Role) {
		t.Helper()
		var ids []chat.RoleID
		for _, held := range roles {
			ids = append(ids, chat.RoleID(held.ID))
		}
		r.ann.Say(r.channel, "xobot mod")
		r.ann.Slash(r.channel, "mod log")
		r.ann.Press(asked, "Yes")
		for range 3 {
			event := next(t, r.events)
			same(t, when, []any{event.Admin, event.Roles}, []any{admin, ids})
		}
	}
	want("with a role from before the start", true, early)
	early.Permit(fakediscord.ManageMessages)
	want("once that role is weakened", false, early)
	late := r.guild.Role("Late", fakediscord.Administrator, r.ann)
	want("with a new role", true, early, late)
	early.Delete()
	late.Delete()
	want("without roles", false)
	r.guild.SetOwner(r.ann)
	want("as the owner", true)
	r.guild.SetOwner(r.server.User("Bob"))
	want("as the former owner", false)
	r.guild.Everyone().Permit(fakediscord.ManageServer)
	want("where everyone manages", true)
	r.ann.Say(r.server.Guild("Another club").Channel(), "xobot mod")
	same(t, "in another server", next(t, r.events).Admin, false)
}

func TestSubcommandsAndRoles(t *testing.T) {
	r := newHarness(t, withIntent)
	r.suggest = func(event chat.Event, focused string) []chat.Choice {
		return []chat.Choice{{Label: event.Command.Name, Value: focused}}
	}
	staff := r.connect().guild.Role("Staff", 0)
	r.ann.Slash(r.channel, "mod set", fakediscord.PickedRole("role", staff))
	same(t, "command", next(t, r.events).Command, &chat.Invocation{Name: "mod set", Arguments: []chat.Argument{{Name: "role", Value: staff.ID}}})
	same(t, "suggestions", r.ann.Complete(r.channel, "mod set", fakediscord.Text("zone", "Eu")), []fakediscord.Choice{{Name: "mod set", Value: "zone"}})

	r.ann.Say(r.channel, "role="+staff.Mention())
	text := next(t, r.events).Text
	same(t, "text", text, chat.Text{{Value: "role="}, {Kind: chat.Role, Value: "@Staff", Role: chat.RoleID(staff.ID)}})
	sent := r.send(chat.Message{Text: append(text, chat.Span{Kind: chat.Role, Value: " @everyone"})})
	same(t, "sent back", fmt.Sprint(sent.Text, sent.Markup, sent.PingedMany), "role=@Staff @everyone[role] false")
}

func TestAThreadKnowsItsChannel(t *testing.T) {
	r := newHarness(t, withIntent)
	early, archived := r.channel.Thread("Early"), r.channel.Thread("Archived")
	archived.Archive()
	r.connect().guild.Rename("New club")
	for in, parent := range map[*fakediscord.Channel]chat.ID{early: r.chat, archived: r.chat, r.channel.Thread("Late"): r.chat, r.channel: "", r.ann.Private(): ""} {
		r.ann.Say(in, "h8")
		r.ann.Slash(in, "play")
		same(t, "parents", []chat.ID{next(t, r.events).Chat.Parent, next(t, r.events).Chat.Parent}, []chat.ID{parent, parent})
	}
}

func TestOpeningAThread(t *testing.T) {
	r := newHarness(t, withIntent)
	same(t, "threads in a channel and in private", []bool{r.Abilities(r.chat).Threads, r.Abilities(chatID("", "1")).Threads}, []bool{true, false})
	id, err := r.OpenThread(t.Context(), r.chat, strings.Repeat("🀄", 100), []chat.UserID{"404", person(r.ann).ID})
	if err != nil {
		t.Fatal(err)
	}
	thread := r.channel.Threads()[0]
	same(t, "thread", []any{id, thread.Name, len(thread.Members)}, []any{chat.ID(thread.ID), strings.Repeat("🀄", 49) + "…", 1})

	r.chat, r.channel = id, thread.Channel
	board := chat.MessageID(r.send(plain("board")).ID)
	thread.Archive()
	same(t, "an edit while it is archived", verdict(r.Edit(t.Context(), id, board, plain("next"))), "gone")
	r.send(plain("next"))
	same(t, "an edit once it is open again", verdict(r.Edit(t.Context(), id, board, plain("old"))), "fine")
}

func TestAThreadThatCannotBeOpenedSaysWhy(t *testing.T) {
	r := newHarness(t, withIntent)
	open := func() error {
		_, err := r.OpenThread(t.Context(), r.chat, "Game", []chat.UserID{person(r.ann).ID})
		return err
	}
	for advice, restrictions := range map[string]fakediscord.Restrictions{
		"Create Public Threads": {NoThreads: true}, "Send Messages in Threads": {NoSendingInThreads: true}, "View Channel": {Hidden: true},
	} {
		r.channel.Restrict(restrictions)
		err := open()
		same(t, advice, verdict(err), "unreachable")
		holds(t, "error", fmt.Sprint(err), advice)
	}
	for _, code := range []int{160004, 160006, 200000} {
		r.server.FailNext(fakediscord.CreateThread, 1, fakediscord.Failure{Status: http.StatusBadRequest, Code: code})
		same(t, fmt.Sprint(code), verdict(open()), "rejected")
	}
}
