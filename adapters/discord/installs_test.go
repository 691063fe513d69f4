package discord

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestCommandsAreRegisteredForTheInstallsThatAreEnabled(t *testing.T) {
	t.Parallel()
	all := []string{"mod log", "mod set", "move", "play", "show"}
	for name, c := range map[string]struct {
		installs          fakediscord.Installs
		lookUp            int
		commands, toUsers []string
	}{
		"both":             {fakediscord.AsNew, 0, all, []string{"play"}},
		"servers":          {fakediscord.ServersOnly, 0, all, nil},
		"users":            {fakediscord.UsersOnly, 0, []string{"play"}, []string{"play"}},
		"known only later": {fakediscord.AsNew, http.StatusBadGateway, all, []string{"play"}},
		"never known":      {fakediscord.AsNew, http.StatusForbidden, all, nil},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarnessOn(t, fakediscord.Config{ContentIntent: true, Installs: c.installs})
			if c.lookUp != 0 {
				h.server.FailNext(fakediscord.GetApplication, 1, fakediscord.Failure{Status: c.lookUp})
			}
			same(t, "commands", h.connect().server.Commands(), c.commands)
			same(t, "offered to users", h.server.OfferedToUsers(), c.toUsers)
		})
	}
}

func TestAnEntryPointCommandIsKept(t *testing.T) {
	h := newHarnessOn(t, fakediscord.Config{ContentIntent: true, EntryPoint: true})
	h.server.FailNext(fakediscord.GetCommands, 1, fakediscord.Failure{Status: http.StatusBadGateway, HTML: true})
	same(t, "commands", h.connect().server.Commands(), []string{"mod log", "mod set", "move", "play", "show"})
}

func TestARegistrationThatIsTriedAgainIsNoError(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.FailNext(fakediscord.PutCommands, 1, fakediscord.Failure{Status: http.StatusServiceUnavailable, HTML: true})
	log := h.connect().logBuffer.String()
	same(t, "warned", strings.Contains(log, `level=WARN msg="cannot register the slash commands yet"`), true)
	same(t, "an error", strings.Contains(log, "level=ERROR"), false)
}

func TestNoGameBeginsInAServerWithoutTheBot(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel = c.server.GuildWithoutBot("Elsewhere").Channel()
	c.privately(c.ann, c.slash(c.ann, "play"), "not a member of this server")
	c.privately(c.ann, c.slash(c.ann, "puzzle"), "not a member of this server")
	c.privately(c.ann, c.slash(c.ann, "puzzle", fakediscord.Text("board", "private")), "Puzzle")
	same(t, "attempts to send", c.server.Stats().Calls[fakediscord.SendMessage], 0)
}

func TestNoGameBeginsWhereItsBoardCannotBeShown(t *testing.T) {
	t.Parallel()
	for permission, restrictions := range map[string]fakediscord.Restrictions{
		"View Channel": {Hidden: true}, "Send Messages": {NoSending: true}, "Attach Files": {NoFiles: true},
		"Send Messages in Threads": {NoSendingInThreads: true},
	} {
		t.Run(permission, func(t *testing.T) {
			c := newClub(t, withIntent)
			parent := c.channel
			if restrictions.NoSendingInThreads {
				c.channel = parent.Thread("Games")
			}
			c.slash(c.ann, "play")
			parent.Restrict(restrictions)
			c.privately(c.bob, c.slash(c.bob, "join"), ": "+permission+".")
			c.privately(c.bob, c.slash(c.bob, "play", fakediscord.Person("opponent", c.server.Bot())), ": "+permission+".")
			parent.Restrict(fakediscord.Restrictions{})
			c.slash(c.bob, "join")
			c.shows(c.board(), "Ann", "Bob")
		})
	}
}

func TestAGameGoesOnByPrivateAnswersInAHiddenChannel(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.move(c.ann, "h8")
	c.move(c.bob, "a1")
	c.bob.Private().Restrict(fakediscord.Restrictions{Closed: true})
	c.channel.Restrict(fakediscord.Restrictions{Hidden: true})
	c.privately(c.ann, c.slash(c.ann, "move", fakediscord.Text("point", "i8")), "Ann played i8")
	c.wait(5 * time.Minute)
	board := c.slash(c.bob, "board")
	c.privately(c.bob, board, "Bob to move")
	c.shows(board.Message, "View Channel")
	// His clock has waited for five minutes, and runs from when he was shown the board.
	c.wait(2 * time.Minute)
	c.privately(c.bob, c.slash(c.bob, "move", fakediscord.Text("point", "a2")), "27:5")
}

func TestAMoveAgainstXobotIsAnsweredInAHiddenChannel(t *testing.T) {
	c := newClub(t, withIntent)
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.server.Bot()), fakediscord.Text("turn", "first"))
	c.channel.Restrict(fakediscord.Restrictions{Hidden: true})
	c.privately(c.ann, c.slash(c.ann, "move", fakediscord.Text("point", "h8")), "Ann played h8")
}

func TestAGameNeedsOnlyThePermissionsThatItUses(t *testing.T) {
	t.Parallel()
	t.Run("in words", func(t *testing.T) {
		c := newClub(t, withIntent)
		c.channel.Restrict(fakediscord.Restrictions{NoFiles: true})
		c.slash(c.ann, "settings", fakediscord.Text("text", "on"))
		c.slash(c.ann, "play", fakediscord.Person("opponent", c.server.Bot()))
		c.shows(last(c.channel.Messages()), "Ann to move")
	})
	t.Run("in a thread", func(t *testing.T) {
		c := newClub(t, withIntent)
		c.wantThreads()
		c.channel.Restrict(fakediscord.Restrictions{NoSending: true})
		c.slash(c.ann, "play", fakediscord.Person("opponent", c.server.Bot()))
		c.shows(last(c.onlyThread().Messages()), "Ann to move")
	})
}

func TestAChannelThatIsNotListedIsHiddenOrGone(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	in := chat.Chat{ID: h.chat, Community: chat.CommunityID(h.guild.ID)}
	h.channel.Restrict(fakediscord.Restrictions{Hidden: true})
	lack, err := h.Lacks(t.Context(), in)
	same(t, "a hidden channel", []any{lack.Missing, errorKind(err)}, []any{chat.SeeChat, "fine"})
	holds(t, "its place", lack.Place, h.channel.ID)
	h.channel.Restrict(fakediscord.Restrictions{Removed: true})
	_, err = h.Lacks(t.Context(), in)
	same(t, "a deleted channel", errorKind(err), "unreachable")
}

func TestExaminingTheInstallLink(t *testing.T) {
	t.Parallel()
	for want, installs := range map[string]fakediscord.Installs{
		"warning the Add App button adds no bot":                         fakediscord.AsNew,
		"problem the bot cannot be added to a server":                    fakediscord.UsersOnly,
		"warning people cannot play in their own DMs: tick User Install": fakediscord.ServersOnly,
	} {
		t.Run(want, func(t *testing.T) {
			holds(t, "report", newHarnessOn(t, fakediscord.Config{Installs: installs}).examined(), want)
		})
	}
}
