package job

import (
	"context"
	"errors"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// Progress is the message that stands in a chat while a job runs. A person can have one such job at a time.
type Progress struct {
	// Title says what is being done, in the bot's own words.
	Title string
	// Again, if set, is the command line that asks for the same work, for a button if the job is cut short.
	Again string
}

// progressView has the person who asked as its subject. What it shows is a row of the SQL table studies.
const progressView outbox.ViewKind[room.PersonID] = "progress"

const (
	mostWithProgress = 32
	reportEvery      = 4 * time.Second
	barLength        = 10
)

// Feature shows jobs' progress, and tells those whose jobs were under way when the bot stopped.
func Feature() feature.Feature {
	return feature.Feature{
		Views:  []feature.View{{Kind: string(progressView), Compose: composeProgress}},
		Tables: []string{"studies"},
		Listeners: []feature.Listener{
			feature.After(feature.Started, func(s command.Scope, _ struct{}) {
				for _, id := range store.Column[outbox.ViewID](s.Tx, `SELECT view_id FROM studies`) {
					v := outbox.LoadView(s.Tx, id)
					again := store.Value[string](s.Tx, `SELECT again FROM studies WHERE view_id = ?`, id)
					v.Withdraw(s.Env)
					apologise(s.In(v.Chat), v.Chat, again)
				}
			}),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				for _, v := range progressView.Of(s.Tx, m.From) {
					v.Withdraw(s.Env)
				}
			}),
		},
	}
}

func (spec Spec) withProgress(c *command.Call, work Work, then command.Handler) error {
	var all, own int
	c.Tx.First(`SELECT count(*), count(*) FILTER (WHERE person_id = ?) FROM studies`, c.Person).Scan(&all, &own)
	switch {
	case own > 0:
		return c.Refuse("study_under_way")
	case all >= mostWithProgress:
		return c.Refuse("study_crowded_out")
	}
	if err := spec.charge(c); err != nil {
		return err
	}
	view, call := progressView.Add(c.Tx, c.Person, c.Chat.ID), *c
	c.Tx.Exec(`INSERT INTO studies (view_id, person_id, title, again) VALUES (?, ?, ?, ?)`,
		view.ID, c.Person, spec.Progress.Title, spec.Progress.Again)
	view.Refresh(c.Env)
	spec.start(c.Scope, work, Worker{report: reporter(c.Bot.Loop, view.ID)}, func(s command.Scope, failure error) error {
		// If the bot is stopping, the row stays for its next start.
		if !errors.Is(failure, context.Canceled) {
			call.Env, call.Reply, call.Answering = s.Env, nil, chat.NoAnswer
			outbox.LoadView(s.Tx, view.ID).Withdraw(s.Env)
			spec.conclude(&call, then, failure)
		}
		return nil
	})
	return nil
}

// conclude posts the result, whatever its manner, or says that there will be none.
func (spec Spec) conclude(c *command.Call, then command.Handler, failure error) {
	if failure == nil && room.IsMember(c.Tx, c.Room, c.Person) {
		failure = c.Run(then)
	}
	switch {
	case failure != nil:
		apologise(c.Scope, c.Chat.ID, spec.Progress.Again)
	case c.Reply != nil:
		outbox.Send(c.Env, c.Chat.ID, c.Reply.Outgoing)
	}
	if !isCutShort(failure) {
		c.Bot.Loop.Report("a job failed", failure)
	}
}

// reporter gives the function that keeps a progress bar up to date, with few edits.
func reporter(l *loop.Loop, id outbox.ViewID) func(done, total int) {
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) < reportEvery {
			return
		}
		last = time.Now()
		percent := min(99, 100*done/max(1, total))
		l.Post(func(e env.Env) error {
			if e.Tx.Exec(`UPDATE studies SET percent = ?1 WHERE view_id = ?2 AND percent < ?1`, percent, id) > 0 {
				outbox.LoadView(e.Tx, id).Refresh(e)
			}
			return nil
		})
	}
}

func composeProgress(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	var title string
	var percent int
	s.Tx.First(`SELECT title, percent FROM studies WHERE view_id = ?`, v.ID).Scan(&title, &percent)
	body := text.Plain("⏳ " + title)
	if filled := percent * barLength / 100; percent > 0 {
		body = text.Lines(body, text.Plain(strings.Repeat("▰", filled)+strings.Repeat("▱", barLength-filled)))
	}
	return outbox.Draft{Outgoing: command.Message(body)}
}

func apologise(s command.Scope, in room.ChatID, again string) {
	var buttons []chat.Button
	if again != "" {
		buttons = append(buttons, s.Button("button.study_again", again))
	}
	outbox.Send(s.Env, in, command.Message(s.Text("study.cut_short"), buttons...))
}
