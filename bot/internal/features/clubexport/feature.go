// Package clubexport gives a moderator their room's players, games and ledger as files.
package clubexport

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

// Feature gives /mod export.
func Feature(tournamentOf table.TournamentOf) feature.Feature {
	return feature.Feature{Commands: command.Registry{{
		Name: "mod export", Section: command.Moderating, Moderators: true,
		Params: []command.Param{
			{Name: "file", Key: "export_file", Choices: command.Choices(kinds()...), Spellings: map[string]string{
				"ratings": string(players), "members": string(players), "changes": string(ledger),
			}},
			paging.Param(),
		},
		Run: func(c *command.Call) error { return export(c, tournamentOf) },
	}}}
}

// kind is one of the files. The names are typed.
type kind string

const (
	players kind = "players"
	games   kind = "games"
	sgf     kind = "sgf"
	ledger  kind = "ledger"
)

func kinds() []kind { return []kind{players, ledger, games, sgf} }

// exportCost is about the most that one file takes.
const exportCost = 3 * time.Second

func export(c *command.Call, tournamentOf table.TournamentOf) error {
	asked, name := kind(c.Arg("file")), text.Name("room", room.LoadSettings(c.Tx, c.Room).Name)
	if asked == "" {
		buttons := list.Map(kinds(), func(k kind) chat.Button { return c.Button(text.ID("button.export_"+k), "mod export "+string(k)) })
		return c.Answer(command.Private, c.Text("clubexport.ask", name), command.Rows(buttons, 2)...)
	}
	if err := c.CheckConfidential(); err != nil {
		return err
	}
	w := writer{Call: *c, zone: c.Zone(c.Room), tournamentOf: tournamentOf}
	var content []byte
	var err error
	return job.Go(c, job.Spec{Reads: true, Cost: exportCost}, func(_ context.Context, worker job.Worker) {
		w.Tx, w.Listeners, w.Names = worker.Snapshot, nil, map[command.Member]string{}
		content, err = w.write(asked)
	}, func(c *command.Call) error {
		switch {
		case err != nil:
			return err
		case len(content) == 0:
			return c.Refuse("export_empty")
		}
		message := command.Message(c.Text(text.ID("clubexport."+asked), name))
		message.File = &chat.File{Name: fileName(asked, w.part), Content: content}
		if w.part.Last > 1 {
			message.Text = text.Lines(message.Text,
				c.Text("clubexport.part", text.Int("part", w.part.Number), text.Int("parts", w.part.Last)))
		}
		if next := w.part.Number + 1; next <= w.part.Last {
			message.Buttons = [][]chat.Button{{c.Button("button.export_next", fmt.Sprintf("mod export %s page=%d", asked, next))}}
		}
		return c.AnswerConfidentially(message)
	})
}

func fileName(of kind, part paging.Page) string {
	name, extension := string(of), ".csv"
	if of == sgf {
		name, extension = string(games), ".sgf"
	}
	if part.Last > 1 {
		name += "-" + strconv.Itoa(part.Number)
	}
	return "xobot-" + name + extension
}
