package discord

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

// sharedHarness is a harness whose channel is a DM between Ann, who has installed the application, and Bob, who has not.
type sharedHarness struct {
	*harness
	bob *fakediscord.User
}

func newSharedHarness(t *testing.T, outcomeWait time.Duration) *sharedHarness {
	h := &sharedHarness{harness: newHarness(t, withIntent)}
	h.waits.outcome, h.bob = outcomeWait, h.server.Stranger("Bob")
	h.ann.Install()
	h.channel = h.server.Conversation(h.ann, h.bob)
	h.connect()
	return h
}

// start has someone act, and gives the event with the channel for its outcome.
func (h *sharedHarness) start(act func()) (chat.Event, chan<- chat.Outcome) {
	outcome, acted := h.plan(), make(chan bool)
	go func() {
		defer close(acted)
		act()
	}()
	h.t.Cleanup(func() { <-acted })
	return next(h.t, h.events), outcome
}

func (h *sharedHarness) play() { h.ann.Slash(h.channel, "play") }

func (h *sharedHarness) edit(message chat.Message) string {
	return errorKind(h.Edit(h.t.Context(), h.chat, "", message))
}

// post has Ann's command show a message, whose chat becomes the harness's.
func (h *sharedHarness) post(message chat.Message) fakediscord.Message {
	h.t.Helper()
	event, outcome := h.start(h.play)
	h.chat = event.Chat.ID
	outcome <- chat.Outcome{Shows: true}
	same(h.t, "the first edit", h.edit(message), "fine")
	return last(h.channel.Messages())
}

func (h *sharedHarness) awaitCallbacks(count int) {
	h.server.Await("a response", func() bool { return h.server.Stats().Calls[fakediscord.Callback] >= count })
}

func pictured(text string) chat.Message {
	message := plain(text)
	message.Picture = &chat.Picture{PNG: []byte("png"), Alt: "a board"}
	return message
}

func TestWhichInteractionsAreInASharedChat(t *testing.T) {
	h := newSharedHarness(t, time.Minute)
	h.ann.SetNick("Nick")
	for name, c := range map[string]struct {
		in   *fakediscord.Channel
		want chat.Kind
	}{
		"DM":                     {h.channel, chat.SharedChat},
		"group DM":               {h.server.Conversation(h.ann, h.bob, h.server.User("Cy")), chat.SharedChat},
		"foreign server":         {h.server.ForeignGuild("Elsewhere").Channel(), chat.SharedChat},
		"server with commands":   {h.server.GuildWithoutBot("Half").Channel(), chat.SharedChat},
		"server with the bot":    {h.guild.Channel(), chat.CommunityChat},
		"the bot's private chat": {h.ann.Private(), chat.PrivateChat},
	} {
		if guild := c.in.Guild(); guild != nil {
			guild.Role("Admins", fakediscord.Administrator, h.ann)
		}
		h.channel = c.in
		h.ann.Slash(c.in, "play", fakediscord.Person("opponent", h.ann))
		event := next(t, h.events)
		abilities := h.Abilities(event.Chat.ID)
		same(t, name, []any{event.Chat.Kind, abilities.OneMessage}, []any{c.want, c.want == chat.SharedChat})
		if c.want != chat.SharedChat {
			continue
		}
		same(t, name, event, chat.Event{
			ID: event.ID, Chat: chat.Chat{ID: event.Chat.ID, Kind: chat.SharedChat}, From: person(h.ann), Locale: "en-GB",
			Answering: chat.FullAnswer,
			Command:   &chat.Invocation{Name: "play", Arguments: []chat.Argument{{Name: "opponent", User: person(h.ann)}}},
		})
		same(t, name, abilities, chat.Abilities{Edits: true, OneMessage: true, LinkButtons: true, Limits: abilities.Limits})
		same(t, name+", an edit of nothing", errorKind(h.Edit(t.Context(), event.Chat.ID, "", question())), "unreachable")

		h.bob.Press(h.post(question()), "Yes")
		same(t, name+", the chat of a press", next(t, h.events).Chat, chat.Chat{ID: h.chat, Kind: chat.SharedChat})
		same(t, name+", one chat for two commands", h.chat == event.Chat.ID, false)
	}
}

// The order of an outcome and its Edit is not promised, and either may come too late for the first response.
func TestASharedChatsMessageIsPublicAndItsAnswerPrivate(t *testing.T) {
	t.Parallel()
	const note, offer = "Xobot, only to Ann: Psst", "Xobot, only to Ann: Sure?\n    [Column | a | b]\n    [Yes]"
	const board = "Xobot: Next\n    (picture: a board)"
	for name, c := range map[string]struct {
		press  bool
		answer *chat.Answer
		want   []string
	}{
		"command":                  {false, nil, []string{board}},
		"command, answer":          {false, &chat.Answer{Message: plain("Psst")}, []string{board, note}},
		"private press":            {true, nil, []string{offer, board}},
		"private press, answer":    {true, &chat.Answer{Message: plain("Psst")}, []string{offer, board, note}},
		"private press, replacing": {true, &chat.Answer{Message: plain("Psst"), Replace: true}, []string{note, board}},
	} {
		for _, timing := range []string{"prompt", "edit first", "response lost", "late outcome"} {
			t.Run(name+", "+timing, func(t *testing.T) {
				wait := time.Minute
				if timing == "late outcome" {
					wait = time.Millisecond
				}
				h := newSharedHarness(t, wait)
				act, callbacks := h.play, 1
				if c.press {
					h.answerWith(&chat.Answer{Message: question()})
					asked := h.ann.Slash(h.channel, "play").Message
					next(t, h.events)
					act, callbacks = func() { h.ann.Press(asked, "Yes") }, 2
				}
				event, outcome := h.start(act)
				h.chat = event.Chat.ID
				edited := make(chan string, 1)
				edit := func() { edited <- h.edit(question()) }
				switch timing {
				case "edit first":
					go edit()
				case "response lost":
					h.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{TakesEffect: true})
				case "late outcome":
					h.awaitCallbacks(callbacks)
				}
				outcome <- chat.Outcome{Shows: true, Answer: c.answer}
				if timing != "edit first" {
					edit()
				}
				same(t, "edits", []string{next(t, edited), h.edit(pictured("Next"))}, []string{"fine", "fine"})
				h.server.Await("all that Ann is to see", func() bool { return shows(h.ann.Sees(h.channel), c.want) })
				same(t, "Bob sees", transcript(h.bob.Sees(h.channel)), board)
				h.edit(question())
				h.bob.Press(last(h.channel.Messages()), "Yes")
				same(t, "the chat of a press", next(t, h.events).Chat.ID, h.chat)
			})
		}
	}
}

// shows reports whether there are exactly these messages, in any order.
func shows(messages []fakediscord.Message, want []string) bool {
	all := transcript(messages)
	for _, message := range want {
		if !strings.Contains(all, message) {
			return false
		}
	}
	return len(messages) == len(want)
}

func TestAPlaceholderGoesIfTheMessageNeverComes(t *testing.T) {
	h := &sharedHarness{harness: newHarness(t, withIntent)}
	h.waits.outcome, h.waits.firstEdit = time.Millisecond, time.Millisecond
	h.ann.Install()
	h.channel = h.connect().server.ForeignGuild("Elsewhere").Channel()
	h.plan() <- chat.Outcome{Shows: true}
	same(t, "the response", h.ann.Slash(h.channel, "play").String(), "(no message)")
	h.chat = next(t, h.events).Chat.ID
	same(t, "an edit", h.edit(question()), "unreachable")
}

func TestEachPressRenewsTheMeansToEdit(t *testing.T) {
	t.Parallel()
	for name, wait := range map[string]time.Duration{"prompt": time.Minute, "late": time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			h := newSharedHarness(t, wait)
			asked := h.post(question())
			h.elapsed.Add(int64(14 * time.Minute))
			same(t, "after 14 minutes", h.edit(question()), "fine")
			h.elapsed.Add(int64(time.Minute + time.Second))
			before := h.server.Stats().Calls
			same(t, "after 15 minutes", h.edit(question()), "unreachable")
			same(t, "calls with a dead token", h.server.Stats().Calls[fakediscord.EditFollowUp], before[fakediscord.EditFollowUp])
			same(t, "calls with a dead token", h.server.Stats().Calls[fakediscord.EditOriginal], before[fakediscord.EditOriginal])

			_, outcome := h.start(func() { h.bob.Press(asked, "Yes") })
			edited := make(chan string, 1)
			go func() { edited <- h.edit(pictured("Next")) }()
			if name == "late" {
				h.awaitCallbacks(2)
			}
			outcome <- chat.Outcome{Shows: true, Answer: &chat.Answer{Message: plain("Secret"), Replace: true}}
			same(t, "after a press", next(t, edited), "fine")
			const board = "Xobot: Next\n    (picture: a board)"
			h.awaitVisible(h.bob, board+"\nXobot, only to Bob: Secret")
			h.awaitVisible(h.ann, board)
		})
	}
}

func TestAnOlderTokenServesIfAPressGetsNoResponse(t *testing.T) {
	h := newSharedHarness(t, time.Minute)
	asked := h.post(question())
	_, outcome := h.start(func() { h.bob.Press(asked, "Yes") })
	h.elapsed.Add(int64(4 * time.Second))
	outcome <- chat.Outcome{Shows: true, Answer: &chat.Answer{Message: plain("For all?")}}
	same(t, "the edit", h.edit(plain("Next")), "fine")
	h.awaitLog("cannot answer")
	same(t, "Bob sees", transcript(h.bob.Sees(h.channel)), "Xobot: Next")
}

func TestWhatAFailedEditOfASharedChatMeans(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		failure fakediscord.Failure
		want    string
	}{
		"expired early": {fakediscord.Failure{Status: http.StatusUnauthorized, Code: 50027}, "unreachable"},
		"deleted":       {fakediscord.Failure{Status: http.StatusNotFound, Code: 10008}, "unreachable"},
		"bad gateway":   {fakediscord.Failure{Status: http.StatusBadGateway, HTML: true}, "fine"},
		"rate limit":    {fakediscord.Failure{Status: http.StatusTooManyRequests, RetryAfter: time.Second}, "fine"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newSharedHarness(t, time.Minute)
			h.post(question())
			h.server.FailNext(fakediscord.EditOriginal, 1, c.failure)
			err := h.Edit(t.Context(), h.chat, "", question())
			noToken(t, err.Error())
			same(t, "tried again", retryable(err), c.want == "fine")
			same(t, "gone", errorKind(err) == errorKind(chat.ErrMessageGone), false)
			same(t, "the next edit", h.edit(question()), c.want)
		})
	}
}

func TestTheMenusOfASharedChatAreClearedOnlyOnRequest(t *testing.T) {
	h := newSharedHarness(t, time.Minute)
	asked := h.post(question())
	h.answerWith(note("Now the row"))
	h.bob.Choose(asked, "a")
	first := next(t, h.events)
	h.awaitVisible(h.bob, shownQuestion+"\nXobot, only to Bob: Now the row")
	same(t, "the menu", h.bob.Chosen(asked), "a")

	h.answerWith(&chat.Answer{Message: plain("Taken"), Private: true, ClearsMenus: true})
	h.bob.Choose(asked, "b")
	second := next(t, h.events)
	h.awaitVisible(h.bob, shownQuestion+"\nXobot, only to Bob: Taken")
	same(t, "menu, edition, doubt", []any{h.bob.Chosen(asked), second.Edition, second.MenusDiffer}, []any{"", first.Edition, false})

	same(t, "an edit by the token that cleared them", h.edit(question()), "fine")
	h.bob.Choose(asked, "a")
	same(t, "the same edition", next(t, h.events).Edition == first.Edition, false)
}

func TestAMessageThatDiscordMakesPrivateIsUnreachable(t *testing.T) {
	t.Parallel()
	for name, wait := range map[string]time.Duration{"prompt": time.Minute, "late": time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			h := newSharedHarness(t, wait)
			h.channel = h.server.ForeignGuild("Strict").Channel()
			h.channel.Restrict(fakediscord.Restrictions{NoExternalApps: true})
			event, outcome := h.start(h.play)
			h.chat = event.Chat.ID
			if name == "late" {
				h.awaitCallbacks(1)
			}
			outcome <- chat.Outcome{Shows: true}
			for _, text := range []string{"Card", "Board", "Result"} {
				same(t, text, h.edit(plain(text)), "unreachable")
				h.awaitVisible(h.ann, "Xobot, only to Ann: "+text)
			}
		})
	}
}

func TestSomeoneWhoMayNotAttachFilesGetsADrawing(t *testing.T) {
	h := newSharedHarness(t, time.Minute)
	h.channel = h.server.ForeignGuild("Strict").Channel()
	h.channel.Restrict(fakediscord.Restrictions{NoFiles: true})
	drawn := plain("Board")
	drawn.Picture = &chat.Picture{Drawing: " a b\n1 X ``` *\n", Alt: "a board"}
	board := h.post(drawn)
	same(t, "form", h.Abilities(h.chat).Pictures, chat.PlainDrawing)
	same(t, "drawing", []any{board.Text, board.Markup}, []any{"Board\n a b\n1 X ˋˋˋ *\n", []string{"block"}})

	drawn.Picture.Drawing = strings.Repeat(". . .\n", maxContent)
	for what, message := range map[string]chat.Message{"too large a drawing": drawn, "a picture": pictured("Board")} {
		same(t, what, []string{h.edit(message), last(h.channel.Messages()).Text}, []string{"fine", "Board\n\na board"})
	}
	h.answerWith(&chat.Answer{Message: chat.Message{File: &chat.File{Name: "game-1.sgf", Content: []byte("(;)")}}})
	same(t, "a file", h.ann.Slash(h.channel, "play").Text, "(;)")
}
