package play

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// This file is for challenges that people post as their own messages, in chats that the bot is not in. The bot does not hear of
// that, so each offer is stored, and becomes a table when someone presses one of its buttons.

const (
	// offerLife is that of any challenge by link.
	offerLife = 24 * time.Hour
	// mostOffers is for one person, whose every keystroke may make a few.
	mostOffers = 200
	// typingGap is too short to post an offer and ask again, so those that a query follows within it are the first to go. Equal
	// offers cannot share a token, which is good for one message.
	typingGap = 3 * time.Second
)

func inlineCommands() command.Registry {
	const tokenLength = 26
	token := command.Param{Name: "token", Key: "challenge_code",
		Read: func(word string) (string, bool) { return word, len(word) == tokenLength }}
	return command.Registry{
		{Name: "take", Params: []command.Param{token}, Run: atOffer(accept)},
		{Name: "untake", Params: []command.Param{token}, Run: atOffer(declineAt)},
	}
}

// atOffer gives the handler of an offer's button. An offer that no longer stands loses its buttons.
func atOffer(handle func(*command.Call, *table.Table) error) command.Handler {
	return func(c *command.Call) error {
		t, err := offeredTable(c)
		if command.IsRefusal(err, "challenge_closed") {
			outbox.Close(c.Env, c.Chat.ID, command.Message(c.Text("inline.expired")))
			return c.RefuseAfterAll(err)
		} else if err != nil {
			return err
		}
		return handle(c, t)
	}
}

// offerInline reads a query as the options of /play. It offers those terms and, where the query leaves room, the usual others.
func offerInline(_ command.Scope, inline *feature.Inline) {
	c := inline.Call
	if room.IsBanned(c.Tx, c.Now, c.Room, c.Person) {
		c.Reply = c.Refuse("banned").Reply()
		return
	}
	asked, ok := withOptions(c, inline.Query)
	if asked == nil {
		// The last word may be half typed.
		asked, ok = withOptions(c, inline.Query[:strings.LastIndexByte(strings.TrimRight(inline.Query, " "), ' ')+1])
	}
	if refusal := refusePosition(asked); refusal != nil {
		c.Reply = refusal.Reply()
		return
	}
	if !ok {
		c.Reply = command.NewReply(command.Private, c.Text("inline.example"))
		return
	}
	variants := []string{""}
	if asked.Arg("mode")+asked.Arg("from") == "" {
		variants = append(variants, "friendly")
	}
	if asked.Arg("game")+asked.Arg("opening") == "" {
		variants = append(variants, "renju")
	}
	for _, variant := range variants {
		if varied, ok := withOptions(c, asked.Options()+" "+variant); ok && refusePosition(varied) == nil {
			inline.Results = append(inline.Results, offer(varied))
		}
	}
	c.Tx.Exec(`DELETE FROM inline_offers WHERE id IN (SELECT id FROM inline_offers WHERE at <= ? LIMIT 100)`, c.Now.Add(-offerLife))
	c.Tx.Exec(`DELETE FROM inline_offers WHERE id IN (
		SELECT id FROM inline_offers WHERE person_id = ?
		ORDER BY count(*) OVER (ORDER BY at RANGE BETWEEN 1 FOLLOWING AND ? FOLLOWING) > 0, id DESC LIMIT -1 OFFSET ?)`,
		c.Person, typingGap, mostOffers)
}

// refusePosition says why the position that a call from withOptions names cannot be offered, or gives nil.
func refusePosition(c *command.Call) *command.Refusal {
	if c == nil || c.Arg("from") == "" {
		return nil
	}
	terms, err := termsOf(c)
	if err == nil {
		err = checkPosition(c, terms)
	}
	if refusal, ok := errors.AsType[*command.Refusal](err); ok {
		return refusal
	}
	return explain(c, err)
}

// withOptions gives the call as if it were /play with some options. ok is false unless they are terms that anyone in a shared
// chat can be offered, and the call is nil if they cannot even be read.
func withOptions(c *command.Call, options string) (_ *command.Call, ok bool) {
	request, _ := c.Bot.Commands.Read(c.Printer, chat.Event{Text: text.Plain("/play " + options)}, command.OpenGate)
	if request == nil {
		return nil, false
	}
	call := *c
	call.Request = *request
	terms, err := termsOf(&call)
	return &call, err == nil && call.Arg("opponent")+call.Arg("level") == "" && !terms.Hidden && !terms.Locked
}

// offer stores the terms of a call from withOptions, and gives the message that offers them.
func offer(c *command.Call) chat.InlineResult {
	terms, _ := termsOf(c)
	token, words := strings.ToLower(rand.Text()), tableui.Terms(c.Printer, terms)
	c.Tx.Exec(`INSERT INTO inline_offers (token, person_id, terms, at) VALUES (?, ?, ?, ?)`, token, c.Person, c.Options(), c.Now)
	b := board{Scope: c.Scope, Table: table.New(c.Env, c.Room, terms, c.Speaker), in: c.Chat}
	host, position := text.Name("host", c.Name), chat.Text(nil)
	if terms.From != "" {
		// The message has no picture until it is a table's.
		position = text.Lines(text.Code(terms.From), b.sides(host))
	}
	card := command.NewReply(command.Public, text.Lines(c.Text("card.shared", host), words, position, b.score(), b.whereRated()),
		[]chat.Button{
			command.Styled(chat.Primary, c.Button("button.accept", "take "+token)), c.Button("button.cancel", "untake "+token),
		},
		[]chat.Button{c.Button("button.what_terms", explainLine(terms))})
	return chat.InlineResult{
		Title: words.String(), Description: c.Sentences(c.Text("inline.description"), b.score()).String(),
		Message: b.linkToPrivate(card.Outgoing).Message,
	}
}

// explainLine is short enough for a link.
func explainLine(terms table.Terms) string {
	line := "explain " + string(terms.Type) + " " + terms.Settings.Clock.String()
	if terms.Settings.Opening != terms.Type.Settings().Opening {
		line += " " + string(terms.Settings.Opening)
	}
	return line
}

// offeredTable gives the table that the pressed message shows, which the first press makes of its offer.
func offeredTable(c *command.Call) (*table.Table, error) {
	if !c.Abilities(c.Chat).OneMessage {
		return nil, c.Refuse("stale_button")
	}
	if t := table.State(c.Env, table.View.Subject(outbox.NewestView(c.Tx, c.Chat.ID))); t != nil {
		return t, nil
	}
	host := room.Speaker{Chat: c.Chat}
	var options string
	var at time.Time
	found := c.Tx.First(`DELETE FROM inline_offers WHERE token = ? AND at > ? RETURNING person_id, terms, at`,
		c.Arg("token"), c.Now.Add(-offerLife)).Scan(&host.Person, &options, &at)
	asked, ok := withOptions(c, options)
	if !found || !ok || room.IsBanned(c.Tx, c.Now, c.Room, host.Person) {
		return nil, c.Refuse("challenge_closed")
	}
	terms, err := termsOf(asked)
	t := table.New(c.Env, c.Room, terms, host)
	t.ByLink, t.Since = true, at
	t.Save()
	t.AddView(c.Chat.ID)
	return t, err
}
