package study

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
)

const (
	mostUploadBytes = 1 << 20
	mostGamesShown  = 50
	mostFaultsShown = 2
	faultLength     = 140
	downloadTimeout = 30 * time.Second
)

// show draws a record that is attached, pasted or replied to, or else one of the room's games.
func show(c *command.Call) error {
	if given, err := withRecord(c, (*upload).show); given {
		return err
	}
	t, err := tableui.GameMeant(c, "nothing_to_show")
	if err != nil {
		return err
	}
	var u upload
	u.add(1, tableui.Record(c.Scope, t), "")
	return u.show(c)
}

// withRecord reads the record that is attached to a call, pasted in it or replied to, and hands it to then.
// If one was given, err is what the handler is to return.
func withRecord(c *command.Call, then func(*upload, *command.Call) error) (given bool, err error) {
	rule := game.Rule(c.Arg("rule"))
	pasted, attachment := c.Arg("record"), c.Attachment
	if pasted != "" && c.ReplyTo != "" {
		// The attachment may only be that of the message replied to.
		attachment = nil
	}
	repliesToRecord := c.ReplyAuthor.ID != "" && !c.ReplyAuthor.Self && c.Arg("table") == ""
	if pasted == "" && repliesToRecord {
		pasted = c.ReplyText
	}
	var u *upload
	switch {
	case attachment != nil && attachment.Size > mostUploadBytes:
		return true, refuseUpload(c)
	case attachment != nil:
		if err := c.Spend(quota.Uploads, 1); err != nil {
			return true, err
		}
		var refusal *command.Refusal
		return true, job.Go(c, job.Spec{Timeout: downloadTimeout}, func(ctx context.Context, _ job.Worker) {
			if content, err := attachment.Fetch(ctx, mostUploadBytes); err != nil {
				refusal = c.Refuse("download_failed")
			} else if len(content) > mostUploadBytes {
				refusal = refuseUpload(c)
			} else {
				u = read(content, rule)
			}
		}, func(c *command.Call) error {
			if refusal != nil {
				return refusal
			}
			return then(u, c)
		})
	case pasted != "":
		return true, job.Go(c, job.Spec{}, func(context.Context, job.Worker) { u = read([]byte(pasted), rule) },
			func(c *command.Call) error { return then(u, c) })
	case repliesToRecord:
		return true, c.Refuse("nothing_to_show")
	}
	return false, nil
}

func refuseUpload(c *command.Call) *command.Refusal {
	return c.Refuse("file_too_large", text.Int("megabytes", mostUploadBytes>>20))
}

// upload is what could be made of a record.
type upload struct {
	// games are in SGF, and each replays without fault.
	games []string
	// first is the first of them, played out.
	first *game.Game
	// faults are why the others, or their ends, could not be read.
	faults []fault
	cut    bool
}

type fault struct {
	game  int
	cause error
}

func read(content []byte, rule game.Rule) *upload {
	var u upload
	number := 0
	for r, err := range record.Read(bytes.NewReader(content)) {
		number++
		if number > mostGamesShown {
			u.cut = true
			break
		}
		if err != nil {
			u.faults = append(u.faults, fault{number, err})
		} else {
			u.add(number, r, rule)
		}
	}
	return &u
}

// add keeps a game as far as it is legal. rule, if set, overrides the record's own.
func (u *upload) add(number int, r record.Record, rule game.Rule) {
	r.Settings.Rule = cmp.Or(rule, r.Settings.Rule, game.Classic)
	g, err := r.Replay(r.Settings.Rule)
	if err != nil {
		u.faults = append(u.faults, fault{number, err})
		if g == nil || len(g.Plays()) == 0 {
			return
		}
		r.Plays, r.Result, r.Reason = g.Plays(), game.NoResult, ""
	}
	var sgf strings.Builder
	if err := r.Write(&sgf, record.SGF); err != nil {
		u.faults = append(u.faults, fault{number, err})
		return
	}
	u.games, u.first = append(u.games, sgf.String()), cmp.Or(u.first, g)
}

// notes says what was wrong with the record.
func (u *upload) notes(c *command.Call) []chat.Text {
	var notes []chat.Text
	for _, f := range list.UpTo(u.faults, mostFaultsShown) {
		cause := f.cause.Error()
		if len(u.games)+len(u.faults) > 2 || f.game > 1 {
			cause = fmt.Sprintf("(%d) %s", f.game, cause)
		}
		notes = append(notes, c.Text("show.fault", text.Part("cause", text.QuoteUpTo(cause, faultLength))))
	}
	if more := len(u.faults) - mostFaultsShown; more > 0 {
		notes = append(notes, c.Text("show.more_faults", text.Count(more)))
	}
	return notes
}

func (u *upload) refuse(c *command.Call) error {
	return command.RefuseWith("unreadable_record", text.Lines(c.Text("refusal.unreadable_record"), text.Lines(u.notes(c)...)))
}

func (u *upload) show(c *command.Call) error {
	if len(u.games) == 0 {
		return u.refuse(c)
	}
	notes := u.notes(c)
	if u.cut {
		notes = append(notes, c.Text("show.cut", text.Count(mostGamesShown)))
	}
	saved, err := savedrecord.Load(c, savedrecord.Save(c.Env, c.Chat.ID, u.games))
	if err != nil {
		return err
	}
	return display(c, saved, lastPlay, command.Public, text.Lines(notes...))
}
