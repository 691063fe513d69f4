package analysis

import (
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// analyser has what is worth remembering between presses, and can be lost in a restart. It belongs to the event loop's goroutine.
type analyser struct {
	found    findings
	halves   halves
	choosers choosers
}

// findings has the longest analysis of each position, so that going back costs nothing and a line can be followed.
type findings map[solve.Position]finding

type finding struct {
	analysis.Result
	// time is what the engine was allowed.
	time time.Duration
}

// halves has the column or row that each person has chosen of another move.
type halves map[room.PersonID]half

type half struct {
	at     solve.Position
	chosen string
}

// mostRemembered bounds each of the analyser's maps.
const mostRemembered = 4096

// remember adds to a map, and drops any other entry if it is full.
func remember[K comparable, V finding | half | choosing](known map[K]V, key K, value V) {
	delete(known, key)
	for other := range known {
		if len(known) < mostRemembered {
			break
		}
		delete(known, other)
	}
	known[key] = value
}

const linesShown = 3

// The times that the engine may take. The first is short enough to need no message about progress.
const (
	glance      = time.Second
	longerTime  = 10 * time.Second
	longestTime = time.Minute
)

// request is how a place is to be shown.
type request struct {
	mode command.Mode
	// time is the least that the engine is to have had, if that is more than a glance.
	time time.Duration
	// picking offers every free point in place of the usual buttons.
	picking bool
}

// show answers with the analysis of a place.
func (a *analyser) show(c *command.Call, p place, r request) error {
	g, err := p.position()
	if err != nil {
		return err
	}
	// What is remembered needs no job, which would have asked this.
	if err := guard(c, g); err != nil {
		return err
	}
	if p.private && r.mode == command.Public {
		r.mode = command.Private
	}
	position := solve.Of(g)
	asked := job.Analysis{Game: g, Lines: linesShown, Time: max(glance, r.time)}
	if g.Over() {
		return a.answer(c, p, g, finding{}, r)
	}
	if known := a.found[position]; known.time >= asked.Time {
		return a.answer(c, p, g, known, r)
	}
	// A job that shows its progress posts its answer to the chat.
	if asked.Time > glance && !p.private {
		asked.Progress = job.Progress{
			Title: c.Label("analyse.thinking", text.Part("time", c.Duration(asked.Time))),
			Again: varyLine(c, p.id, p.moves, "by="+c.Arg("by")),
		}
	}
	return job.Analyse(c, asked, func(c *command.Call, result analysis.Result) error {
		found := finding{result, asked.Time}
		if found.time > a.found[position].time {
			remember(a.found, position, found)
		}
		return a.answer(c, p, g, found, r)
	})
}
