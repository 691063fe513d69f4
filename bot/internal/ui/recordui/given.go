// Package recordui takes the record that someone attaches, pastes or replies to, reads it away from the writer, and says what was
// wrong with it.
package recordui

import (
	"context"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/text"
	"xobot/game"
)

const (
	mostUploadBytes = 1 << 20
	downloadTimeout = 30 * time.Second
)

// Params gives the parameters that With reads.
func Params() []command.Param {
	return []command.Param{
		{Name: "record", Kind: command.Pasted}, {Name: "file", Kind: command.File},
		{Name: "rule", Choices: command.Choices(game.Rules()...)},
	}
}

// TitleParam gives the parameter that names an Upload's Study. In a command that has it, so do the words beside a file.
func TitleParam() command.Param {
	return command.Param{Name: "title", Key: "study_title", Phrase: func(string) bool { return true }}
}

// With reads the record that is attached to a call, pasted in it or replied to, and hands it to then.
// If one was given, err is what the handler is to return.
func With(c *command.Call, then func(*command.Call, *Upload) error) (given bool, err error) {
	rule, title := game.Rule(c.Arg("rule")), c.Arg("title")
	pasted, attachment := c.Arg("record"), c.Attachment
	if pasted != "" && c.ReplyTo != "" {
		// The attachment may only be that of the message replied to.
		attachment = nil
	}
	repliesToRecord := c.ReplyAuthor.ID != "" && !c.ReplyAuthor.Self && c.Arg("table") == ""
	if pasted == "" && repliesToRecord {
		pasted = c.ReplyText
	}
	var u *Upload
	switch {
	case attachment != nil && attachment.Size > mostUploadBytes:
		return true, refuseUpload(c)
	case attachment != nil:
		if c.Command.Param("title") != nil {
			title = strings.TrimSpace(title + " " + c.Arg("record"))
		}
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
				u = readUpload(content, rule, title, c.Language())
			}
		}, func(c *command.Call) error {
			if refusal != nil {
				return refusal
			}
			return then(c, u)
		})
	case pasted != "":
		return true, job.Go(c, job.Spec{},
			func(context.Context, job.Worker) { u = readUpload([]byte(pasted), rule, title, c.Language()) },
			func(c *command.Call) error { return then(c, u) })
	case repliesToRecord:
		return true, c.Refuse("nothing_to_show")
	}
	return false, nil
}

func refuseUpload(c *command.Call) *command.Refusal {
	return c.Refuse("file_too_large", text.Int("megabytes", mostUploadBytes>>20))
}
