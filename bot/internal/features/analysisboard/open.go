package analysisboard

import (
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
)

// costOf is what it costs of the budget for study to read or write a tree of some bytes. It bounds the writing to disk too.
func costOf(bytes int) time.Duration {
	return 20*time.Millisecond + time.Duration(bytes)*time.Microsecond
}

func openGame(c *command.Call) error {
	t, err := tableui.ResolveGame(c, "nothing_to_show")
	if err != nil {
		return err
	}
	return command.AnswerWith(c, screen.Opened{Trees: []screen.Tree{screen.TreeOf(tableui.Record(c.Scope, t).Tree())}})
}

func openStudy(c *command.Call, study savedstudy.Study) error {
	described := describe(c, study)
	return job.Read(c, costOf(study.Bytes), func(c *command.Call) error {
		// It may have been saved again since, and its revision must be that of the tree.
		study, err := savedstudy.NamedOwn(c)
		if err != nil {
			return err
		}
		tree, err := savedstudy.Unpack(study.SGF(c.Tx))
		if err != nil {
			return err
		}
		described.Revision = study.Revision
		return command.AnswerWith(c, screen.Opened{Trees: []screen.Tree{screen.TreeOf(tree)}, Study: &described})
	})
}

// openRecord reads a pasted text or a file, of any format.
func openRecord(c *command.Call) error {
	upload := c.Page.Upload
	if len(upload) > savedstudy.MostBytes {
		return c.Refuse("file_too_large", text.Int("megabytes", savedstudy.MostBytes>>20))
	}
	return offTheLoop(c, func(c *command.Call) error {
		trees, notes := readTrees(c.Printer, upload)
		if len(trees) == 0 {
			return command.RefuseWith("unreadable_record", text.Lines(c.Text("refusal.unreadable_record"), text.Lines(notes...)))
		}
		return command.AnswerWith(c, screen.Opened{Trees: trees, Notes: screen.Lines(notes...)})
	})
}

// offTheLoop runs a handler that works on its call's upload, and uses no transaction.
func offTheLoop(c *command.Call, handler command.Handler) error {
	working := *c
	working.Tx = nil
	var err error
	return job.Go(c, job.Spec{Cost: costOf(len(c.Page.Upload))},
		func(context.Context, job.Worker) { err = handler(&working) },
		func(c *command.Call) error {
			c.Reply = working.Reply
			return err
		})
}

// readTrees keeps a tree that has a fault as far as it goes, and the notes say so.
func readTrees(p *text.Printer, content []byte) (trees []screen.Tree, notes []chat.Text) {
	const mostFaults = 2
	number, moves := 0, 0
	for tree, err := range recordui.Trees(content, p.Language()) {
		number, moves = number+1, moves+len(tree.Nodes)
		if number > savedrecord.MostInFile || number > 1 && moves > savedstudy.MostMoves {
			return trees, append(notes, p.Text("show.cut", text.Count(number-1)))
		}
		if err != nil && len(notes) < mostFaults {
			var inGame chat.Text
			if number > 1 {
				inGame = p.Text("fault.in_game", text.Int("number", number))
			}
			notes = append(notes, p.Text("show.fault", text.Part("cause", diagram.Fault(p, err, inGame))))
		}
		if err == nil || len(tree.Nodes) > 1 {
			trees = append(trees, screen.TreeOf(tree))
		}
	}
	return trees, notes
}
