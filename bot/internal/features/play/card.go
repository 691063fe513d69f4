package play

import (
	"cmp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// card is the message that shows a challenge.
func (b board) card() outbox.Outgoing {
	host, guest := b.pinged("host", &b.Host), b.pinged("guest", &b.Guest)
	heading := b.Text("card.heading", tableui.Number(b.Table), text.Part("terms", tableui.Terms(b.Printer, b.Terms)))
	invitation := text.ID("card.challenge")
	switch {
	case b.Stage != table.Waiting:
		return b.closedCard(text.Lines(heading, b.Text(text.ID("card."+b.Stage), host, guest)))
	case b.IsOpen() && isHostsSharedChat(b.Table, b.in) && !b.Locked:
		invitation = "card.shared"
	case b.AwaitsLink():
		invitation = "card.link"
	case b.IsOpen() && b.Locked:
		invitation = "card.locked"
	case b.IsOpen():
		invitation = "card.open"
	case b.continuesMatch():
		invitation = "card.next_game"
	case b.RematchOf != 0:
		invitation = "card.rematch"
	}
	elo := text.Int("elo", room.EloOf(b.Tx, b.Room, b.Host.Person))
	lines := []chat.Text{heading, b.Text(invitation, host, guest, elo), b.score()}
	if b.showsLink() {
		lines[1] = b.invitation()
	}
	if b.ByLink || b.showsLink() {
		lines = append(lines, b.whereRated())
	}
	lines = append(lines, b.whoStarts())
	if b.missesGuest() {
		lines = append(lines, b.Text("table.out_of_reach", b.name("name", &b.Guest)))
	}
	if b.Warned && !b.showsLink() {
		lines = append(lines, b.Text("card.expiring", text.Part("when", b.Countdown(b.Expiry(), b.Now))))
	}
	card := command.NewReply(command.Public, text.Lines(lines...), b.cardButtons()...).Outgoing
	// On the live board a friend could only look at such a table.
	if !b.AwaitsLink() || b.showsLink() {
		b.addLiveButton(&card.Message)
	}
	return card
}

// whoStarts is nil if lots are to be drawn.
func (b board) whoStarts() chat.Text {
	switch {
	case b.From != "":
		return b.sides(b.name("host", &b.Host))
	case b.HostTurn != table.ByLot:
		return b.Text(text.ID("card."+b.HostTurn), b.name("host", &b.Host))
	default:
		return nil
	}
}

// closedCard gives back the score and the buttons of the game before, where the offer of a rematch has taken that game's message.
func (b board) closedCard(words chat.Text) outbox.Outgoing {
	if b.RematchOf == 0 || !b.in.IsShared() {
		return command.Message(words)
	}
	before, again := " "+b.RematchOf.String(), text.ID("button.rematch")
	if b.continuesMatch() {
		again = "button.match_next"
	}
	return command.Message(text.Lines(words, b.score()),
		b.Button(again, "rematch"+before), b.Button("button.review", "review"+before))
}

// showsLink reports whether the challenge has a code, and the chat is one that only its host can read.
func (b board) showsLink() bool {
	return b.IsOpen() && b.in.Private && b.in.ID == room.AccountOn(b.Tx, b.in.Network, b.Host.Person).PrivateChat && b.Code() != ""
}

// missesGuest reports whether a challenge to one person is shown nowhere that they may look.
func (b board) missesGuest() bool {
	return !b.IsOpen() && !b.IsOnPage(b.Guest.Person) && !slices.ContainsFunc(b.Views(), func(v outbox.View) bool {
		return v.Chat != b.Host.Chat || mayBeIn(b.Scope, room.LoadChat(b.Tx, v.Chat), b.Guest.Person)
	})
}

func (b board) cardButtons() [][]chat.Button {
	// A guest who declines and a host who withdraws give the same command, but no two buttons may have the same data.
	cancel := b.onTurn("button.cancel", "abort")
	switch {
	case b.RematchOf != 0:
		return [][]chat.Button{{b.joinButton(), b.onTurn("button.decline", "decline"), cancel}}
	case !b.IsOpen():
		return b.withTermButtons([]chat.Button{b.joinButton(), b.onTurn("button.decline", "decline"), cancel})
	case b.showsLink() && b.ByLink:
		return b.withTermButtons(b.linkButtons()[0])
	case isHostsSharedChat(b.Table, b.in) && !b.Locked:
		return b.withTermButtons([]chat.Button{b.joinButton(), cancel, b.shareButton("button.share")})
	case b.ByLink:
		return b.withTermButtons([]chat.Button{command.Styled(chat.Primary, b.shareButton("button.get_link")), cancel})
	}
	sharing := []chat.Button{b.shareButton("button.share")}
	if b.showsLink() {
		sharing = b.linkButtons()[0]
	}
	first := []chat.Button{b.joinButton(), b.onTurn("button.play_xobot", "solo"), b.onTurn("button.cancel", "decline")}
	return append(b.withTermButtons(first), sharing)
}

func (b board) joinButton() chat.Button {
	label := text.ID("button.accept")
	if b.IsOpen() && !b.ByLink {
		label = "button.join"
	}
	return command.Styled(chat.Primary, b.onTurn(label, "join"))
}

// withTermButtons puts under a row the buttons with which the host sets the terms without typing. Each steps to the next usual
// value, and the last explains them.
func (b board) withTermButtons(first []chat.Button) [][]chat.Button {
	change := func(now chat.Text, argument string) chat.Button {
		return b.onTurn("button.change", "amend "+argument, text.Part("now", now))
	}
	clock, opening := b.Settings.Clock, b.Settings.Opening
	nextClock := change(tableui.Clock(b.Printer, clock), "time="+command.After(clock.String(), tableui.UsualClocks()...))
	if b.From != "" {
		// A position goes with its rule, and is never rated.
		return [][]chat.Button{first, {nextClock, b.button("button.what_terms", "explain")}}
	}
	terms := []chat.Button{
		change(b.Text(text.ID("game."+b.Type)), "game="+command.After(b.Type, gametype.Common()...)), nextClock,
		change(tableui.Mode(b.Printer, b.Rated), map[bool]string{true: "friendly", false: "rated"}[b.Rated]),
	}
	var last []chat.Button
	if openings := b.Type.Openings(); openings != nil {
		last = append(last, change(b.Text("button.opening_rule", text.Part("name", b.Text(text.ID("opening."+opening)))),
			"game="+string(b.Type)+" opening="+command.After(opening, openings...)))
	}
	return [][]chat.Button{first, terms, append(last, b.button("button.what_terms", "explain"))}
}

func (b liveBoard) addChallenge(s *screen.Screen) {
	host, guest := b.name("host", &b.Host), b.name("guest", &b.Guest)
	s.Board, s.Players = new(screen.Board), []screen.Player{b.player(&b.Host)}
	if b.From != "" {
		s.Board = screen.BoardOf(b.startPicture())
	}
	if b.Guest.Person != 0 {
		s.Players = append(s.Players, b.player(&b.Guest))
	}
	if b.Stage != table.Waiting {
		s.Status = b.Label(text.ID("card."+b.Stage), host, guest)
		return
	}
	s.Notes = screen.Lines(b.whoStarts())
	if b.person == b.Host.Person && b.missesGuest() {
		s.Notes = append(s.Notes, b.Label("table.out_of_reach", b.name("name", &b.Guest)))
	}
	var choices []chat.Button
	switch isHost := b.person == b.Host.Person; {
	case isHost && b.IsOpen():
		s.Status = b.Label("screen.awaiting_anyone")
		choices = []chat.Button{b.onTurn("button.play_xobot", "solo"), b.onTurn("button.cancel", "decline")}
	case isHost:
		s.Status, choices = b.Label("screen.awaiting_guest", guest), []chat.Button{b.onTurn("button.cancel", "decline")}
	case b.AwaitsLink():
		s.Status = b.Label("card.link", host)
	case b.IsOpen():
		s.Status, choices = b.Label("screen.open", host), []chat.Button{b.joinButton()}
	case b.IsFor(b.viewer.Speaker):
		s.Status, choices = b.Label("screen.challenged", host), []chat.Button{b.joinButton(), b.onTurn("button.decline", "decline")}
	default:
		s.Status = b.Label("screen.awaiting_guest", guest)
	}
	s.Choices, s.Notes = list.Map(choices, screen.ButtonOf), append(s.Notes, screen.Lines(b.score())...)
	if b.person == b.Host.Person && b.IsOpen() {
		b.addInvitation(s)
	}
}

// addInvitation gives the host of an open table its link, or the button that makes one.
func (b liveBoard) addInvitation(s *screen.Screen) {
	if b.Code() == "" {
		s.Choices = append(s.Choices, screen.ButtonOf(b.button("button.share", "share")))
		return
	}
	start, chooser := b.startURL()
	s.Invitation = &screen.Invitation{Text: cmp.Or(start, joinLine(b.Code())), ShareURL: chooser}
	if start != "" {
		s.Notes = append(s.Notes, b.Label("invitation.or_code", text.Word("command", joinLine(b.Code()))))
	}
	s.Notes = append(s.Notes, screen.Lines(b.whereRated())...)
	if b.ByLink {
		s.Status = b.Label("invitation.send")
	} else {
		s.Choices = append(s.Choices, screen.ButtonOf(b.button("button.withdraw_link", "unshare")))
	}
}
