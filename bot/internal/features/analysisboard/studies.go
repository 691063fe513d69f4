package analysisboard

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
	"xobot/game/record"
)

func describe(c *command.Call, s savedstudy.Study) screen.Study {
	shown := screen.Study{ID: s.ID, Revision: s.Revision, Title: s.Title, Moves: s.Moves, SavedAt: s.SavedAt.UnixMilli()}
	if s.Token != "" {
		shown.Link = tableui.StudyURL(c.Scope, s.Token)
	}
	return shown
}

func listStudies(c *command.Call) error {
	studies := savedstudy.Of(c.Tx, c.Person)
	return command.AnswerWith(c, list.Map(studies, func(s savedstudy.Study) screen.Study { return describe(c, s) }))
}

// changing gives the handler that makes a change to a study, and answers with what it has become.
func changing(change func(*savedstudy.Study, *store.Tx)) func(*command.Call, savedstudy.Study) error {
	return func(c *command.Call, s savedstudy.Study) error {
		change(&s, c.Tx)
		return command.AnswerWith(c, describe(c, s))
	}
}

// save stores the tree that a page has sent: as a new study, or in place of the revision that the page had opened.
func save(c *command.Call) error {
	var packed savedstudy.Packed
	var err error
	words, upload := c.Scope, c.Page.Upload
	return job.Go(c, job.Spec{Cost: costOf(len(upload))}, func(context.Context, job.Worker) {
		err = withTree(words, upload, func(t record.Tree) (err error) { packed, err = savedstudy.Pack(t); return err })
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		saved, err := addOrReplace(c, packed)
		if err != nil {
			return err
		}
		return command.AnswerWith(c, describe(c, saved))
	})
}

func addOrReplace(c *command.Call, packed savedstudy.Packed) (savedstudy.Study, error) {
	if c.Arg("study") == "" {
		return savedstudy.Add(c, packed)
	}
	switch old, err := savedstudy.NamedOwn(c); {
	case err != nil:
		return old, err
	case old.Revision != c.Stamp:
		return old, c.Refuse("study_changed")
	default:
		return old.Replace(c, packed)
	}
}

func writeSGF(c *command.Call) error {
	return offTheLoop(c, func(c *command.Call) error {
		var sgf strings.Builder
		if err := withTree(c.Scope, c.Page.Upload, func(t record.Tree) error { return t.WriteSGF(&sgf) }); err != nil {
			return err
		}
		return command.AnswerWith(c, sgf.String())
	})
}

// withTree hands the tree that a page has sent to something that writes it, and gives the refusal of either.
func withTree(s command.Scope, upload []byte, write func(record.Tree) error) error {
	var sent screen.Tree
	if len(upload) > live.MostUploadBytes {
		return savedstudy.RefuseSize(s)
	}
	unreadable := json.Unmarshal(upload, &sent)
	if len(sent.Nodes) > savedstudy.MostMoves+1 {
		return savedstudy.RefuseSize(s)
	}
	tree, err := sent.Record()
	if errors.Join(unreadable, err) != nil {
		return s.Refuse("unreadable_record")
	}
	if err := write(tree); err != nil {
		return s.Refuse("illegal_line", text.Part("cause", diagram.Fault(s.Printer, err, nil)))
	}
	return nil
}
