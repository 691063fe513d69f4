package studies

import (
	"context"
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/recordui"
)

func saveUpload(c *command.Call, u *recordui.Upload) error {
	packed, err := u.Study(c)
	if err != nil {
		return err
	}
	return save(c, packed, u.LeftOutOfStudy(c.Printer))
}

// keep is the button under a record with variations or comments that /show has drawn.
func keep(c *command.Call) error {
	id := command.NumberArg[savedrecord.ID](c, "exhibit")
	var packed savedstudy.Packed
	var err error
	reading := *c
	spec := job.Spec{Reads: true, Cost: 2 * savedstudy.Cost(savedrecord.TreeBytes(c.Tx, id))}
	return job.Go(c, spec, func(_ context.Context, w job.Worker) {
		reading.Tx = w.Snapshot
		packed, err = savedrecord.Tree(&reading, id)
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		return save(c, packed, nil)
	})
}

// save says nothing of the study but its size where a group may see the answer.
func save(c *command.Call, packed savedstudy.Packed, note chat.Text) error {
	study, err := savedstudy.Add(c, packed)
	if err != nil {
		return err
	}
	own := func(label text.ID, verb string) chat.Button {
		return command.Press{Line: fmt.Sprintf("%s %d", verb, study.ID), Owner: c.Person}.Button(c.Label(label))
	}
	buttons := privateChatButtons(c)
	if c.AnswersPrivately() || answersPressesPrivately(c) {
		buttons = []chat.Button{command.Styled(chat.Primary, own("button.study_open", "walk"))}
	}
	if !c.IsUnseen() {
		buttons = append(buttons, own("analysis_page.post", "poststudy"))
	}
	moves := text.Part("moves", c.Text("studies.moves", text.Count(study.Moves)))
	saved := c.Text("studies.saved", moves)
	if c.AnswersPrivately() {
		saved = c.Text("studies.saved_as", text.Part("title", title(c.Printer, study)), moves)
	}
	return c.Answer(command.Private, text.Lines(saved, note), command.Rows(buttons, 2)...)
}
