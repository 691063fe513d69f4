package play

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// mostGamesInMatch is the longest match that /play takes.
const mostGamesInMatch = 20

var gamesShape = regexp.MustCompile(`^(?:bo|best-?of-?)?(\d{1,2})(?:games?)?$`)

// gamesParam takes a match's length, as "games=5", "5 games" or "best of 5".
func gamesParam() command.Param {
	return command.Param{
		Name: "games", Key: "match_games", NumbersApart: true, Example: "3",
		Read: func(word string) (string, bool) {
			match := gamesShape.FindStringSubmatch(word)
			if match == nil {
				return "", false
			}
			games, _ := strconv.Atoi(match[1])
			return match[1], games >= 1 && games <= mostGamesInMatch
		},
		// A number alone could as well be meant for minutes.
		Unnamed: func(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) },
	}
}

// endMatch is for either player, between two games.
func endMatch(c *command.Call, t *table.Table) error {
	switch {
	case t == nil || !t.GoesOn() || t.HasNext():
		return c.Refuse("stale_button")
	case !t.Seats(c.Person):
		return t.Refusal(table.NotYourGame)
	}
	for _, offered := range table.Of(c.Env, c.Person, table.Waiting) {
		if offered.RematchOf == t.ID {
			offered.Withdraw(c.Person)
		}
	}
	t.EndMatch()
	for _, v := range t.Views() {
		in := room.LoadChat(c.Tx, v.Chat)
		news := readersIn(c.Scope, t, in).Text("match.ended", c.NameArg("name", t.Room, c.Person))
		t.Tell(v.Chat, command.Message(news), t.OpponentOf(c.Person))
	}
	return nil
}

// score gives the lines that tell how a match, or a run of rematches, stands.
func (b board) score() chat.Text {
	score := b.Score()
	if b.Games == 0 && b.Before.Played() == 0 {
		return nil
	}
	if b.IsOpen() || b.Game == nil && score.Played() == 0 {
		return b.Text("match.length", text.Int("games", b.Games))
	}
	standing := text.Part("score", b.Text("match.score", b.name("host", &b.Host), b.name("guest", &b.Guest),
		text.Word("points", text.Halves(score.Host)+"–"+text.Halves(score.Guest))))
	number, games := text.Int("number", score.Played()+1), text.Int("games", b.Games)
	switch {
	case b.Games == 0:
		return b.Text("match.run", standing)
	case b.AwaitsNextGame():
		return b.Text("match.next", standing, number, games, text.Part("when", b.Countdown(b.NextGameAt(), b.Now)))
	case b.GoesOn() && !b.WithXobot() && !b.HasNext():
		return text.Lines(b.Text("match.so_far", standing, games), b.Text("match.awaits_both"))
	case b.GoesOn():
		return b.Text("match.so_far", standing, games)
	case b.Stage != table.Over:
		return b.Text("match.game", standing, number, games)
	case score.Host == score.Guest:
		return b.Text("match.drawn", standing)
	case score.Host > score.Guest:
		return b.Text("match.won", standing, b.name("name", &b.Host))
	default:
		return b.Text("match.won", standing, b.name("name", &b.Guest))
	}
}

// continuesMatch reports whether a challenge offers a match's next game, and not a rematch.
func (b board) continuesMatch() bool {
	if b.RematchOf == 0 || b.Games == 0 {
		return false
	}
	// A first game without a result leaves no score.
	before := table.State(b.Env, b.RematchOf)
	return b.Before.Played() > 0 || before != nil && before.GoesOn()
}

// nextGameButtons come first under a finished game, outside tournaments.
func (b board) nextGameButtons() []chat.Button {
	if b.GoesOn() {
		return []chat.Button{
			command.Styled(chat.Primary, b.button("button.match_next", "rematch")), b.button("button.end_match", "endmatch"),
		}
	}
	return []chat.Button{command.Styled(chat.Primary, b.button("button.rematch", "rematch"))}
}
