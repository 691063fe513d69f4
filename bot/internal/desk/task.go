package desk

import (
	"context"
	"errors"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/internal/ui/diagram"
)

// Task is study work that takes seconds.
type Task struct {
	// Title says what is being done, in the bot's own words.
	Title string
	// Cost is the most of a core that it takes.
	Cost time.Duration
	// Again, if set, is the command line that asks for the same work, for a button if this is cut short.
	Again string
	// Work runs off the event loop, and may report its progress as often as it likes.
	Work func(ctx context.Context, tools *think.Tools, progress func(done, total int)) Finish
}

// Finish takes the call again when the work is done, and answers or refuses as any handler does. Its reply
// is posted to the chat, whatever its manner.
type Finish func(*command.Call) error

const (
	mostTasks   = 32
	reportEvery = 4 * time.Second
	barLength   = 10
)

// Begin starts a task for the speaker, who can have one at a time. A message shows its progress until the result comes.
func Begin(c *command.Call, task Task) error {
	var all, own int
	switch c.Tx.First(`SELECT count(*), count(*) FILTER (WHERE person_id = ?) FROM studies`, c.Person).Scan(&all, &own); {
	case own > 0:
		return c.Refuse("study_under_way")
	case all >= mostTasks:
		return c.Refuse("study_crowded_out")
	}
	if err := c.Spend(quota.Study, int(task.Cost.Milliseconds())); err != nil {
		return err
	}
	note := store.Value[outbox.ViewID](c.Tx, `INSERT INTO views (chat_id) VALUES (?) RETURNING id`, c.Chat.ID)
	c.Tx.Exec(`INSERT INTO studies (view_id, person_id, title, again) VALUES (?, ?, ?, ?)`, note, c.Person, task.Title, task.Again)
	outbox.Refresh(c.Tx, c.Now, c.Chat.ID, outbox.Update{View: note})
	call := *c
	c.Later(func(ctx context.Context) func(command.Scope) error {
		finish, err := task.run(ctx, call.Host, reporter(call.Host, note, call.Chat.ID))
		stopping := ctx.Err() != nil
		return func(s command.Scope) error {
			// Resume deals with a task that the bot's stopping cut short.
			if !stopping {
				call.Tx, call.Now, call.Reply, call.Answering = s.Tx, s.Now, nil, chat.NoAnswer
				outbox.Withdraw(s.Tx, s.Now, note)
				task.conclude(&call, finish, err)
			}
			return nil
		}
	})
	return nil
}

// conclude posts the result, or says that there will be none.
func (task Task) conclude(c *command.Call, finish Finish, failure error) {
	if failure == nil {
		failure = deliver(c, finish)
	}
	if failure == nil {
		return
	}
	outbox.Send(c.Tx, c.Now, c.Chat.ID, cutShort(c.Scope, task.Again))
	if !errors.Is(failure, context.DeadlineExceeded) {
		// Failing in a job of its own logs the fault without undoing the apology.
		c.Tx.AfterCommit(func() { c.Host.Post(func(command.Scope) error { return failure }) })
	}
}

func (task Task) run(ctx context.Context, host command.Host, progress func(done, total int)) (finish Finish, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = host.Study(ctx, think.Long, func(tools *think.Tools) { finish = task.Work(ctx, tools, progress) })
	return finish, err
}

func deliver(c *command.Call, finish Finish) error {
	if !room.IsMember(c.Tx, c.Room, c.Person) {
		return nil
	}
	err := c.Tx.Try(func() error { return finish(c) })
	if refusal, ok := errors.AsType[*command.Refusal](err); ok {
		c.Reply, err = refusal.Reply(), nil
	}
	if err == nil && c.Reply != nil {
		diagram.ApplyTheme(&c.Reply.Outgoing, room.LoadPreferences(c.Tx, c.Person))
		outbox.Send(c.Tx, c.Now, c.Chat.ID, c.Reply.Outgoing)
	}
	return err
}

// reporter gives the function that keeps a note up to date, with few edits.
func reporter(host command.Host, note outbox.ViewID, in room.ChatID) func(done, total int) {
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) < reportEvery {
			return
		}
		last = time.Now()
		percent := min(99, 100*done/max(1, total))
		host.Post(func(s command.Scope) error {
			if s.Tx.Exec(`UPDATE studies SET percent = ?1 WHERE view_id = ?2 AND percent < ?1`, percent, note) > 0 {
				outbox.Refresh(s.Tx, s.Now, in, outbox.Update{View: note})
			}
			return nil
		})
	}
}

// ComposeNote gives a view's content, if it is a task's progress.
func ComposeNote(s command.Scope, view outbox.ViewID) (outbox.Draft, bool) {
	var title string
	var percent int
	if !s.Tx.First(`SELECT title, percent FROM studies WHERE view_id = ?`, view).Scan(&title, &percent) {
		return outbox.Draft{}, false
	}
	body := text.Plain("⏳ " + title)
	if filled := percent * barLength / 100; percent > 0 {
		body = text.Lines(body, text.Plain(strings.Repeat("▰", filled)+strings.Repeat("▱", barLength-filled)))
	}
	return outbox.Draft{Outgoing: outbox.Outgoing{Message: chat.Message{Text: body}}}, true
}

// Resume tells those whose tasks were under way when the bot stopped. It is called once, at the start.
func Resume(s command.Scope) {
	type orphan struct {
		note  outbox.ViewID
		in    room.ChatID
		again string
	}
	for _, o := range store.All(s.Tx, func(row store.Row, o *orphan) { row.Scan(&o.note, &o.in, &o.again) },
		`SELECT id, chat_id, again FROM studies CROSS JOIN views ON id = view_id`) {
		outbox.Withdraw(s.Tx, s.Now, o.note)
		outbox.Send(s.Tx, s.Now, o.in, cutShort(s.In(o.in), o.again))
	}
}

func cutShort(s command.Scope, again string) outbox.Outgoing {
	letter := outbox.Outgoing{Message: chat.Message{Text: s.Text("study.cut_short")}}
	if again != "" {
		letter.Buttons = [][]chat.Button{{s.Button("button.study_again", again)}}
	}
	return letter
}
