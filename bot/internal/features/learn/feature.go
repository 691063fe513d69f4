// Package learn is /learn: short lessons that are played on a board, and judged by the solver.
package learn

import (
	"strconv"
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

// Feature gives the feature. It has to be listed after the puzzles, so that it is asked about a point before them.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: commands(),
		Intercepts: map[string]feature.Intercept{
			"move": step((*attempt).move).intercept, "hint": step((*attempt).giveHint).intercept,
			"undo": step((*attempt).retry).intercept, "board": step((*attempt).repost).intercept,
			"puzzle": turnToPuzzle, "guess": turnToPuzzle,
		},
		Views:   []feature.View{{Kind: string(attemptView), Compose: composeAttempt}},
		Screens: map[live.Screen]screen.Composer{live.LessonScreen: composeScreen},
		Tables:  []string{"lesson_attempts", "lessons_passed"},
		Listeners: []feature.Listener{
			feature.On(feature.LinkOpened, followLink),
			feature.After(table.Finished, func(s command.Scope, t *table.Table) {
				setAside(s.Tx, t.Host.Person)
				setAside(s.Tx, t.Guest.Person)
			}),
			feature.After(feature.LookChanged, restyle),
			feature.After(feature.LanguageChanged, restyle),
			feature.After(feature.PeopleMerged, mergePeople),
		},
	}
}

func commands() command.Registry {
	which := command.Param{Name: "lesson", Spellings: map[string]string{"renju": "fouls", "swap": "swap2"}}
	for _, l := range course {
		which.Choices = append(which.Choices, string(l.name))
		which.Spellings[strconv.Itoa(l.number())] = string(l.name)
	}
	return command.Registry{
		{Name: "learn", Everyday: true, Aliases: []string{"lesson", "tutorial"}, Section: command.Learning, OnPage: true, Run: run,
			Params: []command.Param{which, {Name: "step", Key: "lesson_step", Choices: []string{"list", "next", "hint", "retry"},
				Spellings: map[string]string{"all": "list", "skip": "next", "again": "retry"}}}},
		{Name: "drill", OnPage: true, Run: onBoard((*attempt).tap), Params: []command.Param{
			picker.PointParam(), picker.HalfParam(), {Name: "side", Key: "lesson_side", Choices: []string{
				game.Black.String(), game.White.String(),
			}},
		}},
	}
}

func run(c *command.Call) error {
	switch c.Arg("step") {
	case "hint":
		return onBoard((*attempt).giveHint)(c)
	case "retry":
		return onBoard((*attempt).retry)(c)
	default:
		return open(c)
	}
}

// open shows the lesson that a call names, or else the one that the speaker has got to. After the last it shows the list.
func open(c *command.Call) error {
	a := attemptOf(c.Scope, c.Person, c.Chat.ID)
	wanted := named(lessonName(c.Arg("lesson")))
	switch done := progressOf(c.Tx, c.Person); {
	case wanted != nil:
	case a != nil && c.Arg("step") == "next":
		wanted = a.lesson.next()
	case a != nil && (c.Arg("step") == "list" || a.state != passed && !done.has(a.lesson)):
		a.listing = c.Arg("step") == "list"
		if !a.listing && a.state.isMistake() {
			// It would stand in the place of the task.
			a.takeBack()
		}
		return a.deliver(c, c.Stamp == 0)
	default:
		wanted = done.firstLeft()
	}
	if a == nil {
		a = &attempt{Scope: c.Scope, person: c.Person, chat: c.Chat.ID}
		a.begin(course[0])
	}
	if wanted != nil {
		a.begin(wanted)
	}
	a.listing = wanted == nil || c.Arg("step") == "list"
	return a.deliver(c, c.Stamp == 0)
}

// linkCode is the deep link that opens the lessons in the private chat.
const linkCode = "learn"

func followLink(s command.Scope, link *feature.DeepLink) error {
	if link.Code != linkCode {
		// It may lead to a puzzle.
		setAside(s.Tx, link.Call.Person)
		return nil
	}
	link.Known = true
	return open(link.Call)
}

// step is something that a person does to their attempt.
type step func(*attempt, *command.Call) error

// intercept lets a command of a game that suits a lesson reach one. A reply goes to the board that it answers. Otherwise a game
// that is named or being played in the chat comes first, and then the lesson or the puzzle, whichever was touched last.
func (onLesson step) intercept(c *command.Call, next command.Handler) error {
	if c.Arg("table")+c.Arg("number") != "" {
		return next(c)
	}
	replied := outbox.ViewAt(c.Tx, c.Chat.ID, c.ReplyTo)
	owner, a := ownerOf(c.Tx, replied), attemptOf(c.Scope, c.Person, c.Chat.ID)
	switch {
	case owner != 0 && owner != c.Person && c.Origin == command.Overheard:
		return command.ErrNotForUs
	case owner != 0 && owner != c.Person:
		return c.Refuse("not_your_lesson").Offering(learnButton(c.Scope))
	case owner != 0:
		return onLesson(a, c)
	case a == nil || a.setAside || replied.ID != 0 || c.Origin == command.Pressed:
		return next(c)
	case a.isRecent() && !tableui.IsAboutATable(c):
		return onLesson(a, c)
	}
	err := next(c)
	if a.state != passed && c.Origin == command.Addressed && command.IsRefusal(err, tableui.NoGameCode) {
		return onLesson(a, c)
	}
	return err
}

func turnToPuzzle(c *command.Call, next command.Handler) error {
	setAside(c.Tx, c.Person)
	return next(c)
}

// recent is how long a typed point is taken to be meant for a lesson.
const recent = 30 * time.Minute

// isRecent keeps later talk of points from reaching a lesson that has been left lying.
func (a *attempt) isRecent() bool {
	return a.state != passed && a.Now.Sub(a.at) < recent
}

// onBoard makes the handler of a command that is only ever for the speaker's lesson in this chat.
func onBoard(do step) command.Handler {
	return func(c *command.Call) error {
		switch a := attemptOf(c.Scope, c.Person, c.Chat.ID); {
		case a == nil:
			return open(c)
		case c.Stamp != 0 && c.Stamp != a.stamp:
			return refuseStale(c)
		default:
			return do(a, c)
		}
	}
}

func refuseStale(c *command.Call) error {
	return command.RefuseWith("stale_button", c.Text("learn.stale")).Offering(learnButton(c.Scope))
}
