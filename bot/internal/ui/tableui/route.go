// Package tableui is what the chat's features share about tables: which one a call means, the parameters that name
// one or its terms, and how one is put into words.
package tableui

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// Named gives the table that a call names or replies to, or nil if it does neither.
func Named(c *command.Call) (*table.Table, error) {
	id, number := command.NumberArg[table.ID](c, "table"), c.Arg("table")
	if number == "" {
		id = repliedTo(c)
	}
	if id != 0 {
		if t := table.State(c.Env, id); t != nil && t.IsKnownTo(c.Speaker) {
			return t, nil
		}
	}
	if number == "" {
		return nil, nil
	}
	return nil, c.Refuse("no_such_table", text.Word("table", number))
}

func repliedTo(c *command.Call) table.ID {
	return table.View.Subject(outbox.ViewAt(c.Tx, c.Chat.ID, c.ReplyTo))
}

// Known keeps one room's tables from the chats of another.
func Known(c *command.Call, tables []*table.Table) []*table.Table {
	return list.Filter(tables, func(t *table.Table) bool { return t.IsKnownTo(c.Speaker) })
}

// ShownHere gives those of some tables that the call's chat shows.
func ShownHere(c *command.Call, tables []*table.Table) []*table.Table {
	return list.Filter(tables, func(t *table.Table) bool { return t.IsShownIn(c.Chat.ID) })
}

// OwnGame gives the speaker's game that a call is for: the one named or replied to; else their only one
// in this chat, or their newest board here if no other waits for them. Otherwise it asks.
func OwnGame(c *command.Call) (*table.Table, error) {
	t, err := Named(c)
	switch {
	case c.Origin == command.Overheard && (err != nil || t != nil && !t.Seats(c.Person)):
		return nil, command.ErrNotForUs
	case err != nil:
		return nil, err
	case t != nil:
		return t, t.CheckPlayer(c.Person, c.Stamp)
	}
	games := GamesHere(c)
	switch {
	case len(games) == 0 && c.Origin == command.Overheard:
		return nil, command.ErrNotForUs
	case len(games) == 0:
		return nil, NoGame(c)
	}
	newest := games[0]
	for _, t := range games[1:] {
		if t.ViewIn(c.Chat.ID).Posted >= newest.ViewIn(c.Chat.ID).Posted {
			newest = t
		}
	}
	waitsToo := func(t *table.Table) bool { return t != newest && t.AwaitsMoveOf(c.Person) }
	if slices.ContainsFunc(games, waitsToo) {
		return nil, AskWhich(c, games)
	}
	return newest, nil
}

// GamesHere gives the speaker's games in this chat. If they have none here and are speaking to the
// bot, it gives those that they have elsewhere in the room.
func GamesHere(c *command.Call) []*table.Table {
	games := Known(c, table.Of(c.Env, c.Person, table.Live))
	if here := ShownHere(c, games); len(here) > 0 || c.Origin == command.Overheard {
		return here
	}
	return games
}

// HostedBy gives the speaker's own challenges.
func HostedBy(c *command.Call) []*table.Table { return Known(c, table.HostedBy(c.Env, c.Person)) }

// ChallengesTo gives the first few challenges that wait for the speaker's answer.
func ChallengesTo(c *command.Call) []*table.Table {
	return Known(c, table.ChallengesTo(c.Env, c.Speaker, MostChoices))
}

// Resolve gives the table that a call names, else the speaker's game, else their challenge, else the only
// table in this chat, else the game that they finished last.
func Resolve(c *command.Call) (*table.Table, error) {
	if t, err := Named(c); t != nil || err != nil {
		return t, err
	}
	if len(GamesHere(c)) > 0 {
		return OwnGame(c)
	}
	tables := slices.Concat(HostedBy(c), ChallengesTo(c), Known(c, table.WatchedBy(c.Env, c.Person)))
	if len(tables) > 0 {
		return OneOf(c, tables, nil)
	}
	for _, v := range list.UpTo(table.CurrentViews(c.Tx, c.Room, c.Chat.ID), MostChoices) {
		tables = append(tables, table.State(c.Env, table.View.Subject(v)))
	}
	if last := table.LastFinished(c.Env, c.Speaker); len(tables) == 0 && last != nil {
		return last, nil
	}
	return OneOf(c, tables, NoGame(c))
}

// ResolveGame is Resolve for a command that reads a game. If there is none at all, it refuses with a code.
func ResolveGame(c *command.Call, none command.Code) (*table.Table, error) {
	t, err := Resolve(c)
	switch {
	case none != NoGameCode && command.IsRefusal(err, NoGameCode):
		return nil, c.Refuse(none)
	case err != nil:
		return nil, err
	case t.Game == nil:
		return nil, t.Refusal(table.NotStarted)
	case t.Stage == table.Live && !t.IsShownIn(c.Chat.ID):
		return t, CheckAdmits(c, t)
	}
	return t, nil
}

// ResolvePlayed is ResolveGame for a command that looks back. The game that the speaker finished last comes before any that
// they are not playing, unless it ended long ago and they are watching another.
func ResolvePlayed(c *command.Call, none command.Code) (*table.Table, error) {
	if c.Arg("table") == "" && repliedTo(c) == 0 && len(GamesHere(c)) == 0 {
		last := table.LastFinished(c.Env, c.Speaker)
		if last != nil && (c.Now.Sub(last.Since) < table.KeptAfterEnd || len(Known(c, table.WatchedBy(c.Env, c.Person))) == 0) {
			return last, nil
		}
	}
	return ResolveGame(c, none)
}

// CheckAdmits refuses someone whom the lock or the host keeps out.
func CheckAdmits(c *command.Call, t *table.Table) error {
	switch as := t.VisitOf(c.Person); {
	case as == table.Kicked:
		return c.Refuse("kicked", Number(t))
	case t.Locked && as == "" && !t.Seats(c.Person) && !t.IsFor(c.Speaker):
		return c.Refuse("table_locked", Number(t))
	}
	return nil
}

// PlaysIn reports whether a chat shows a game that a person is playing.
func PlaysIn(s command.Scope, person room.PersonID, in room.ChatID) bool {
	return slices.ContainsFunc(table.Of(s.Env, person, table.Live), func(t *table.Table) bool { return t.IsShownIn(in) })
}

// IsAboutATable reports whether a call names a table, replies to one, or comes from someone who is playing in its chat.
func IsAboutATable(c *command.Call) bool {
	return c.Arg("table") != "" || repliedTo(c) != 0 || PlaysIn(c.Scope, c.Person, c.Chat.ID)
}

// NoGameCode is the code of NoGame.
const NoGameCode command.Code = "no_game"

// NoGame refuses a call for which there is no game.
func NoGame(c *command.Call) error { return c.Refuse(NoGameCode).Offering(StartButtons(c.Scope)...) }

// MostChoices is how many tables a list shows.
const MostChoices = 10

// OneOf gives the only table of a list. It asks if there are several, and returns none if there is none.
func OneOf(c *command.Call, tables []*table.Table, none error) (*table.Table, error) {
	switch len(tables) {
	case 0:
		return nil, none
	case 1:
		return tables[0], nil
	default:
		return nil, AskWhich(c, tables)
	}
}

// AskWhich offers the same command again, once for each table.
func AskWhich(c *command.Call, tables []*table.Table) error {
	return AskWhichAs(c, tables, c.Line(), c.Line())
}

// AskWhichAs is AskWhich with the command lines given: one to type, and one for the buttons.
func AskWhichAs(c *command.Call, tables []*table.Table, typed, pressed string) error {
	takesRest := slices.ContainsFunc(c.Command.Params, func(p command.Param) bool { return p.Kind == command.Verbatim })
	at := func(line string, t *table.Table) string {
		if name, rest, _ := strings.Cut(line, " "); takesRest && rest != "" {
			return name + " " + t.ID.String() + " " + rest
		}
		return line + " " + t.ID.String()
	}
	lines := []chat.Text{c.Text("refusal.which_game", text.Word("example", text.Tidy(at(typed, tables[0]), exampleLength)))}
	var buttons []chat.Button
	for _, t := range list.UpTo(tables, MostChoices) {
		lines = append(lines, Summary(c.Scope, t, c.Person))
		button := command.Press{Line: at(pressed, t), Stamp: t.Revision(), Owner: c.Person}.Button(t.ID.String())
		// A button's line ends at a bar.
		if len(button.Data) <= command.MostButtonData && !strings.Contains(pressed, "|") {
			buttons = append(buttons, button)
		}
	}
	return command.RefuseWith("which_game", text.Lines(lines...)).Asking(buttons, 5)
}

const exampleLength = 100

// CheckRoomForGame refuses a speaker who can begin no more games.
func CheckRoomForGame(c *command.Call) error {
	if table.IsBusy(c.Tx, c.Person) {
		return c.Refuse("too_many_games", text.Count(table.MostGames)).Offering(c.Button("button.games", "games"))
	}
	return nil
}

// CheckRoomForXobot is where the quota for thinking is enforced: a game that has begun is never cut short by it.
func CheckRoomForXobot(c *command.Call) error {
	if err := CheckRoomForGame(c); err != nil {
		return err
	}
	return c.Spend(quota.Thinking, 0)
}
