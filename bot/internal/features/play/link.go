package play

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// This file is a challenge as a link. Its code is shown to its host alone, who sends it to a friend.

// linkParam is the parameter of /play that asks for a link.
const linkParam = "invite"

// sharePrefix goes before a table's number in the link by which a group's host comes to the private chat for its code.
const sharePrefix = "share-"

func linkCommands() command.Registry {
	only := []command.Param{tableui.Param()}
	return command.Registry{
		{Name: "share", OnPage: true, Params: only, Run: command.On(ownChallenge, share)},
		{Name: "unshare", OnPage: true, Params: only, Run: command.On(ownChallenge, unshare)},
	}
}

// joinParams let a code be given in the place of a table's number too, which is the option that Discord offers first.
func joinParams() []command.Param {
	readCode := func(word string) (string, bool) {
		code, ok := table.ReadCode(word)
		return string(code), ok
	}
	number := tableui.Param()
	readNumber := number.Read
	number.Read = func(word string) (string, bool) {
		if code, ok := readCode(word); ok {
			return code, true
		}
		return readNumber(word)
	}
	return []command.Param{number, {Name: "code", Key: "challenge_code", Read: readCode}}
}

// codeAlone recognises a message that is a challenge's code. A whole link is left to /start, which knows every kind.
func codeAlone(words []string) (string, bool) {
	code, ok := table.ReadCode(words[0])
	return string(code), ok && len(words) == 1 && !strings.Contains(words[0], "=")
}

// offeringLink gives a way to invite by a link to someone who has named nobody.
func offeringLink(invite command.Handler) command.Handler {
	return func(c *command.Call) error {
		err := invite(c)
		refusal, refused := errors.AsType[*command.Refusal](err)
		if !refused || c.Arg("person") != "" || !command.IsRefusal(err, "name_someone") && !command.IsRefusal(err, tableui.NoGameCode) {
			return err
		}
		if t := list.Find(tableui.HostedBy(c), (*table.Table).IsOpen); t != nil {
			return refusal.Offering(c.Button("button.get_link", "share "+t.ID.String()))
		}
		isLink := func(b chat.Button) bool { return command.ParsePress(b.Data).Line == "play link" }
		if slices.ContainsFunc(slices.Concat(refusal.Buttons...), isLink) {
			return refusal
		}
		return refusal.Offering(c.Button("button.by_link", "play link"))
	}
}

func ownChallenge(c *command.Call) (*table.Table, error) {
	t, err := tableui.Named(c)
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, c.Refuse("stale_button")
	}
	return t, checkMayShare(c, t)
}

func checkMayShare(c *command.Call, t *table.Table) error {
	if t.Stage != table.Waiting || !t.IsOpen() {
		return c.Refuse("table_not_open", tableui.Number(t))
	}
	return checkHost(c, t)
}

// postWithLink is /play link.
func postWithLink(c *command.Call, t *table.Table) error {
	if err := post(c, t); err != nil {
		return err
	}
	t.Share()
	if c.Chat.Private {
		// The card has the link.
		return nil
	}
	return showLink(c, t)
}

func share(c *command.Call, t *table.Table) error {
	t.Share()
	t.Show()
	if err := showLink(c, t); err != nil || c.Reply != nil || c.OnPage || c.Chat.Private {
		return err
	}
	return c.Answer(command.Private, c.Text("shared.sent_privately"))
}

// showLink gets a challenge's code to its host, by the most direct way that nobody else can see. If there is none, a button on
// the card leads to one.
func showLink(c *command.Call, t *table.Table) error {
	switch private := room.AccountOn(c.Tx, c.Chat.Network, c.Person).PrivateChat; {
	case c.OnPage:
		// The screen has it.
	case c.Chat.Private, c.Answering != chat.FullAnswer && private != 0:
		t.AddView(private).Repost(c.Env, 0)
	case c.Answering == chat.FullAnswer:
		b := board{Scope: c.Scope, Table: t, in: c.Chat}
		return c.Answer(command.Secret, text.Paragraphs(b.invitation(), b.whereRated()), b.linkButtons()...)
	case c.Answering == chat.Toast:
		return c.Answer(command.Secret, c.Text("invitation.code_only", text.Part("command", text.Code(joinLine(t.Code())))))
	}
	return nil
}

// unshare withdraws the link. A table that is only for its holder goes with it.
func unshare(c *command.Call, t *table.Table) error {
	if t.Unshare(); t.ByLink && !room.LoadChat(c.Tx, t.Host.Chat).IsShared() {
		t.Withdraw(c.Person)
	} else {
		t.Show()
	}
	if c.Chat.Private || c.OnPage {
		return nil
	}
	return c.Answer(command.Dismissing, c.Text("invitation.withdrawn"))
}

// followLink answers the deep links that have a challenge's code, or that ask for it.
func followLink(_ command.Scope, link *feature.DeepLink) error {
	c := link.Call
	// The other deep links have a hyphen, and without it some would pass for a code.
	if code, ours := table.ReadCode(link.Code); ours && (!strings.Contains(link.Code, "-") || table.WithCode(c.Env, code) != nil) {
		link.Known = true
		return joinByCode(c, code)
	}
	number, ours := strings.CutPrefix(link.Code, sharePrefix)
	id, err := strconv.ParseInt(number, 10, 64)
	if isShare := ours && err == nil; !isShare {
		return nil
	}
	link.Known = true
	t := table.State(c.Env, table.ID(id))
	if t == nil || !t.IsKnownTo(c.Speaker) {
		// The words must not tell a stranger whether there is such a table, or whose.
		return command.RefuseWith("not_host", c.Text("invitation.host_only"))
	}
	if err := checkMayShare(c, t); err != nil {
		return err
	}
	return share(c, t)
}

// joinByCode seats the holder of a code, who may never have met the bot.
func joinByCode(c *command.Call, code table.Code) error {
	payer := quota.Payer{Person: c.Person}
	if wait := c.Bot.Quotas.Wait(c.Now, quota.Guesses, payer, 1); wait > 0 {
		return c.Refuse("guesses_budget", text.Part("time", c.Duration(wait)))
	}
	t := table.WithCode(c.Env, code)
	switch {
	case t == nil:
		c.Bot.Quotas.Owe(c.Now, quota.Guesses, payer, 1)
		return c.Refuse("unknown_challenge").Offering(tableui.StartButtons(c.Scope)...)
	case t.Game != nil && t.Seats(c.Person):
		return visit(c, t)
	case t.Game != nil:
		return c.Refuse("challenge_taken").Offering(tableui.StartButtons(c.Scope)...)
	case t.Stage != table.Waiting:
		return c.Refuse("challenge_closed").Offering(tableui.StartButtons(c.Scope)...)
	case t.Host.Person == c.Person:
		return c.Refuse("own_link")
	case t.VisitOf(c.Person) == table.Kicked:
		return c.Refuse("kicked", tableui.Number(t))
	case room.IsBanned(c.Tx, c.Now, t.Room, c.Person), room.Blocks(c.Tx, c.Person, t.Host.Person):
		return c.Refuse("challenge_barred")
	}
	if err := checkGuest(c, t); err != nil {
		return err
	}
	if c.Chat.Private && c.Answering == chat.NoAnswer {
		// As the reply, this would come after the board.
		outbox.Send(c.Env, c.Chat.ID, command.Message(c.Text("invitation.welcome", c.NameArg("name", t.Room, t.Host.Person))))
	}
	return cmp.Or(t.AcceptByCode(c.Speaker, c.Bot.Rand), checkBans(c, t))
}

// checkBans follows the taking of a challenge, by which a game by link may have moved to the Lobby, which has its own bans.
func checkBans(c *command.Call, t *table.Table) error {
	if t.ByLink && (room.IsBanned(c.Tx, c.Now, t.Room, c.Person) || room.IsBanned(c.Tx, c.Now, t.Room, t.Host.Person)) {
		return c.Refuse("challenge_barred")
	}
	return nil
}

func joinLine(code table.Code) string { return "/join " + code.Spelt() }

// startURL gives the link that seats whoever opens it, and the URL that lets its host choose a chat for it. It prefers the
// board's own platform. Either is "" if no platform has such links.
func (b board) startURL() (start, chooser string) {
	networks := slices.Sorted(maps.Keys(b.Bot.Platforms))
	for _, network := range slices.Insert(networks, 0, b.in.Network) {
		abilities := b.Abilities(room.Chat{Network: network})
		if abilities.StartLink == "" {
			continue
		}
		start = abilities.StartLink + strings.ToUpper(string(b.Code()))
		if abilities.ShareLink != "" && network == b.in.Network {
			words := b.Label("invitation.words", text.Part("terms", tableui.Terms(b.Printer, b.Terms)))
			// Not every client takes a plus for a space.
			chooser = abilities.ShareLink + strings.ReplaceAll("url="+url.QueryEscape(start)+"&text="+url.QueryEscape(words), "+", "%20")
		}
		break
	}
	return start, chooser
}

// invitation tells the host what to send to a friend.
func (b board) invitation() chat.Text {
	typed := text.Part("command", text.Code(joinLine(b.Code())))
	expiry := b.Text("invitation.expires", text.Part("when", b.Countdown(b.Expiry(), b.Now)))
	start, _ := b.startURL()
	if start == "" {
		return text.Lines(b.Text("invitation.send_code", typed), expiry)
	}
	return text.Lines(b.Text("invitation.send"), chat.Text{{Kind: chat.Link, Value: start}},
		b.Text("invitation.or_code", typed), expiry)
}

// linkButtons go with the invitation.
func (b board) linkButtons() [][]chat.Button {
	var row []chat.Button
	if _, chooser := b.startURL(); chooser != "" {
		row = append(row, chat.Button{Label: b.Label("button.send_link"), URL: chooser, Style: chat.Primary})
	}
	return [][]chat.Button{append(row, b.button("button.withdraw_link", "unshare"))}
}

// shareButton is for a card that others can see too.
func (b board) shareButton(label text.ID) chat.Button {
	if private := b.Abilities(b.in).PrivateLink; private != "" {
		return chat.Button{Label: b.Label(label), URL: private + sharePrefix + strconv.FormatInt(int64(b.ID), 10)}
	}
	return b.button(label, "share")
}

// whereRated says in which room a game by link counts, where that is not the one in which it is seen.
func (b board) whereRated() chat.Text {
	switch {
	case !b.Rated || b.WithXobot():
		return nil
	case b.Room != room.Lobby && b.IsOpen():
		return b.Text("invitation.rated_in_either", text.Name("room", room.LoadSettings(b.Tx, b.Room).Name))
	case b.Room != room.Lobby:
		return b.Text("invitation.rated_in_room", text.Name("room", room.LoadSettings(b.Tx, b.Room).Name))
	default:
		return b.Text("invitation.rated_in_lobby")
	}
}
