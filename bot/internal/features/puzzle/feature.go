package puzzle

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
	"xobot/game"
)

const privately = "private"

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: commands(),
		Intercepts: map[string]feature.Intercept{
			"move": step((*attempt).move).intercept, "hint": step((*attempt).hint).intercept, "board": step((*attempt).repost).intercept,
		},
		Deadlines: []feature.Deadline{feature.When(dailyDeadline, postDaily), feature.When(mineDeadline, mine)},
		Views: []feature.View{
			{Kind: string(attemptView), Compose: composeAttempt},
			{Kind: string(dailyView), Compose: composeDaily},
		},
		Screens: map[live.Screen]screen.Composer{live.PuzzleScreen: composeScreen},
		Tables:  []string{"puzzles", "attempts", "puzzle_ratings", "puzzle_levels", "puzzles_seen", "daily_times", "daily_puzzles"},
		Listeners: []feature.Listener{
			feature.After(table.Finished, func(s command.Scope, t *table.Table) { mineDeadline.Set(s.Tx, t.ID, s.Now) }),
			feature.On(feature.LinkOpened, followLink),
			feature.After(feature.ShowingProfile, addToProfile),
			feature.After(feature.LookChanged, restyle),
			feature.After(feature.PeopleMerged, mergePeople),
			feature.After(feature.RoomsMerged, mergeRooms),
		},
	}
}

// rules are those that the collection has puzzles for.
var rules = []game.Rule{game.Classic, game.Renju}

func commands() command.Registry {
	point := []command.Param{picker.PointParam(), picker.HalfParam()}
	return command.Registry{
		{Name: "puzzle", Everyday: true, Aliases: []string{"puzzles"}, Section: command.Learning, OnPage: true, Run: run,
			Params: []command.Param{
				{Name: "rule", Key: "puzzle_rule", Choices: command.Choices(rules...),
					Spellings: map[string]string{"gomoku": string(game.Classic)}},
				{Name: "number", Key: "puzzle_number", Read: readNumber},
				{Name: "step", Key: "puzzle_step", Choices: []string{"hint", "solution", "retry", "next"},
					Spellings: map[string]string{"giveup": "solution", "again": "retry", "skip": "next"}},
				{Name: "board", Key: "puzzle_board", Choices: []string{privately}},
				{Name: "level", Key: "puzzle_level", Aliases: []string{"difficulty"}, Choices: command.Choices(difficulties...),
					Spellings: difficultySpellings()},
				{Name: "moves", Key: "puzzle_moves", Read: readLength, MostWords: 4,
					Unnamed: func(word string) bool { return !numberShape.MatchString(word) }},
			}},
		{Name: "guess", Run: onBoard((*attempt).tap), Params: point},
		{Name: "sure", OnPage: true, Run: onBoard((*attempt).confirm), Params: point},
	}
}

var numberShape = regexp.MustCompile(`^#?\d{1,15}$`)

func readNumber(word string) (string, bool) {
	return strings.TrimPrefix(word, "#"), numberShape.MatchString(word)
}

// difficultySpellings has the words by which each language's button and help call the difficulties, and their like.
func difficultySpellings() map[string]string {
	spellings := map[string]string{}
	command.AddSpellings(spellings, string(easier), command.Translations("button.puzzle_easier")...)
	command.AddSpellings(spellings, string(easy), command.Translations("button.power_beginner")...)
	command.AddSpellings(spellings, string(easy),
		strings.Fields("simple lehká lehké lehkou лёгкая лёгкую легко 易しい 簡単 쉬움 쉬운 简单")...)
	command.AddSpellings(spellings, string(hard),
		strings.Fields("harder difficult těžká těžké těžkou трудная трудную трудно сложная сложно 難しい 어려움 어려운 困难")...)
	return spellings
}

// lengthPrefix tells a puzzle's length from its number, in a command and in a link.
const lengthPrefix = "in"

var lengthShape = regexp.MustCompile(`^(?:(?:win|mate)?in)?([1-9]\d?)(?:moves?)?$`)

// readLength takes "2", "2 moves" and "win in 2".
func readLength(word string) (string, bool) {
	if match := lengthShape.FindStringSubmatch(word); match != nil {
		return lengthPrefix + match[1], true
	}
	return "", false
}

func run(c *command.Call) error {
	switch c.Arg("step") {
	case "hint":
		return onBoard((*attempt).hint)(c)
	case "solution":
		return onBoard((*attempt).reveal)(c)
	case "retry":
		return onBoard((*attempt).retry)(c)
	default:
		return serve(c, request{number: c.Arg("number"), rule: game.Rule(c.Arg("rule")), another: c.Arg("step") == "next",
			difficulty: difficulty(c.Arg("level")), length: c.Arg("moves"), private: c.Arg("board") == privately})
	}
}

// step is something that a person does to their attempt.
type step func(*attempt, *command.Call) error

// intercept lets a command of a game that suits a puzzle reach one. A reply to a puzzle's board goes to the puzzle.
// Otherwise a game that is named, replied to or being played in the chat comes first.
func (onPuzzle step) intercept(c *command.Call, onGame command.Handler) error {
	if c.Arg("table")+c.Arg("number") != "" {
		return onGame(c)
	}
	replied := outbox.ViewAt(c.Tx, c.Chat.ID, c.ReplyTo)
	owner, daily := ownerOf(c.Tx, replied), dailyView.Subject(replied)
	a := attemptOf(c.Scope, c.Person, c.Chat.ID)
	switch {
	case daily != 0:
		return c.Refuse("daily_spoiler").Offering(privateButton(c.Scope, c.Chat, fmt.Sprint(daily)))
	case owner != 0 && owner != c.Person && c.Origin == command.Overheard:
		return command.ErrNotForUs
	case owner != 0 && owner != c.Person:
		return c.Refuse("not_your_puzzle")
	case owner != 0 || a != nil && a.isRecent() && !tableui.IsAboutATable(c):
		return onPuzzle(a, c)
	}
	err := onGame(c)
	if a != nil && command.IsRefusal(err, tableui.NoGameCode) {
		return onPuzzle(a, c)
	}
	return err
}

// How long a point is taken to be meant for a puzzle that is open, and for one that was missed.
const (
	recentIfOpen   = 24 * time.Hour
	recentIfMissed = 15 * time.Minute
)

// isRecent keeps later talk of points from reaching a puzzle that has been left lying.
func (a *attempt) isRecent() bool {
	idle := a.Now.Sub(a.at)
	return a.state == solving && idle < recentIfOpen || a.missed() && idle < recentIfMissed
}

// onBoard makes the handler of a command that is only ever for the speaker's puzzle in this chat.
func onBoard(do step) command.Handler {
	return func(c *command.Call) error {
		switch a := attemptOf(c.Scope, c.Person, c.Chat.ID); {
		case a == nil:
			return c.Refuse("no_puzzle").Offering(c.Button("button.puzzle", "puzzle"))
		case c.Stamp != 0 && c.Stamp != a.stamp:
			return refuseStale(c)
		default:
			return do(a, c)
		}
	}
}

func refuseStale(c *command.Call) error {
	return command.RefuseWith("stale_button", c.Text("puzzle.stale"))
}
