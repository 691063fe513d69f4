package movein

import (
	"context"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

const (
	jobTimeout = 30 * time.Second
	// mostInChat leaves a message room for what stands around a preview.
	mostInChat = chat.MaxText - 200
)

// previewUpload fetches the file first, so that a slow download keeps no connection to the database.
func previewUpload(c *command.Call) error {
	attachment := c.Attachment
	switch {
	case attachment == nil:
		return c.Refuse("attach_a_list")
	case attachment.Size > ratinglist.MostBytes:
		return refuseList(c, &ratinglist.Fault{Cause: ratinglist.TooLarge})
	case isBusy(c):
		return c.Refuse("import_under_way")
	}
	if err := c.Spend(quota.Uploads, 1); err != nil {
		return err
	}
	var file []byte
	var failure error
	return job.Go(c, job.Spec{Timeout: jobTimeout}, func(ctx context.Context, _ job.Worker) {
		file, failure = attachment.Fetch(ctx, ratinglist.MostBytes)
	}, func(c *command.Call) error {
		if failure != nil {
			return command.RefuseWith("download_failed", c.Text("import.download_failed"))
		}
		return previewFile(c, file)
	})
}

func previewFile(c *command.Call, file []byte) error {
	var (
		fault   *ratinglist.Fault
		parts   []string
		counts  tally
		effects chat.Text
		report  *chat.File
	)
	in, printer, speaker := c.Room, c.Printer, room.LoadMember(c.Tx, c.Room, c.Person)
	return job.Go(c, job.Spec{Reads: true, Timeout: jobTimeout}, func(_ context.Context, w job.Worker) {
		// If this is the speaker's first command, the snapshot does not know them yet.
		members := list.Filter(room.Members(w.Snapshot, in), func(m room.Member) bool { return m.Person != speaker.Person })
		if speaker.Person != 0 {
			members = append(members, speaker)
		}
		var p plan
		p, fault = makePlan(w.Snapshot, in, members, file)
		parts, counts, effects = p.parts(), p.tally(), p.describe(printer, true)
		if whole := effects.String(); text.Length(whole) > mostInChat {
			report = &chat.File{Name: "import-preview.txt", Content: []byte("\ufeff" + whole + "\n")}
			effects = text.Lines(p.describe(printer, false), printer.Text("import.see_file"))
		}
	}, func(c *command.Call) (err error) {
		switch {
		case fault != nil:
			return refuseList(c, fault)
		case c.Room != in || c.Person != speaker.Person:
			return c.Refuse("import_under_way")
		case len(parts) == 0:
			err = c.Answer(command.Private, text.Paragraphs(c.Text("import.nothing"), effects))
		default:
			id := storeImport(c.Tx, in, parts)
			importExpires.Set(c.Tx, id, c.Now.Add(ruling.Life))
			err = importRuling.ProposeUntried(c, ruling.Proposal[importTerms]{Reason: c.Arg("reason"), Terms: importTerms{id, counts}},
				effects)
		}
		if err == nil {
			c.Reply.File = report
		}
		return err
	})
}

func refuseList(c *command.Call, fault *ratinglist.Fault) error {
	return command.RefuseWith("unreadable_list", text.Lines(c.Text("refusal.unreadable_list"), describeFault(c.Printer, fault)))
}

// isBusy reports whether the room's list is being changed in steps.
func isBusy(c *command.Call) bool { return underWay(c.Tx, c.Room) != 0 || dropDue.IsSet(c.Tx, c.Room) }

type importTerms struct {
	Import importID
	tally
}

var importRuling = ruling.Kind[importTerms]{Name: "import", Make: beginImport}

func beginImport(c *command.Call, p ruling.Proposal[importTerms]) (ruling.Made, error) {
	switch {
	case isBusy(c):
		return ruling.Made{}, c.Refuse("import_under_way")
	case !p.Terms.Import.confirm(c.Tx, c.Room):
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	}
	finished := p.Terms.Import.step(c.Env, c.Room, entriesInStep)
	effects := func(s command.Scope) (said chat.Text) {
		if p.Terms.Waiting > 0 {
			said = s.Text("import.some_wait", text.Int("rows", p.Terms.Waiting))
		}
		if !finished {
			return text.Lines(said, s.Text("import.begun"))
		}
		return text.Lines(said, s.Text("import.finished"))
	}
	return ruling.Made{
		Entry: modlog.Entry{Kind: "import", Amount: strconv.Itoa(p.Terms.Rated)}, Effects: effects, Chats: ruling.RoomChats(c),
	}, nil
}
