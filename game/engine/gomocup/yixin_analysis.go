package gomocup

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// signInterval is how often a search writes a line that changes nothing. Yixin-Board quits without stopping a search, which
// may have half an hour to go, and it is the failed write that ends it.
const signInterval = time.Second

// analyse thinks aloud about a position's best lines. It gives the best move, or no action if there is none to play.
func (s *server) analyse(ctx context.Context, g *game.Game, lines int) ([]game.Action, error) {
	job := analysis.Job{Position: solve.Of(g), Lines: lines, Repeatable: s.options.Seed != 0}
	if job.Time = s.thinkingLimits().thinkingTime(); s.options.Power > 0 {
		job.Time = min(job.Time, s.options.Power)
	}
	began := time.Now()
	defer func() { s.limits.spend(time.Since(began)) }()
	nextSign := began.Add(signInterval)
	job.Pause = func() {
		if now := time.Now(); now.After(nextSign) {
			s.say("MESSAGE REALTIME REFRESH")
			nextSign = now.Add(signInterval)
		}
	}
	var result analysis.Result
	var err error
	var wasStopped bool
	s.input.untilStopped(ctx, func(watched context.Context) {
		ctx, stop := context.WithCancel(watched)
		defer stop()
		job.Report = func(r analysis.Result) {
			if depth := s.yixin.mostDepth; depth > 0 && int64(r.Depth) >= depth {
				stop()
			} else {
				s.report(r, lines, time.Since(began))
			}
		}
		if result, err = s.analyser.Analyse(ctx, job); ctx.Err() != nil {
			err, wasStopped = nil, watched.Err() != nil
		}
	})
	if wasStopped && (len(result.Lines) == 0 || time.Since(began) < afterStop) {
		job.Time, job.Report = min(job.Time, afterStop), nil
		result, err = s.analyser.Analyse(ctx, job)
	}
	if err != nil || len(result.Lines) == 0 || ctx.Err() != nil {
		return nil, err
	}
	s.report(result, lines, time.Since(began))
	return []game.Action{{Kind: game.Place, Point: result.Lines[0].Moves[0]}}, nil
}

func (s *server) report(result analysis.Result, asked int, took time.Duration) {
	ms := took.Milliseconds()
	for i, line := range result.Lines {
		if i == 0 {
			s.say("MESSAGE REALTIME BEST " + formatPoint(line.Moves[0]))
		}
		rank := ""
		if asked > 1 {
			rank = fmt.Sprintf(" multipv %d", i+1)
		}
		s.say(fmt.Sprintf("MESSAGE depth %d-%d%s ev %s n %dk n/ms %d tm %d pv %s", result.Depth, max(result.Depth, len(line.Moves)),
			rank, evaluation(line), result.Nodes/1000, int64(result.Nodes)/max(ms, 1), ms, labels(line.Moves)))
	}
}

// evaluationScale is the evaluation at which the odds of winning are e to 1.
const evaluationScale = 200

// evaluation gives a line's worth to the mover, or for a proved one who wins and in how many plies.
func evaluation(line analysis.Line) string {
	switch {
	case !line.Proved:
		return fmt.Sprint(int(math.Round(evaluationScale * math.Log(line.WinChance/(1-line.WinChance)))))
	case line.WinChance > 0:
		return fmt.Sprint("+M", len(line.Moves))
	default:
		return fmt.Sprint("-M", len(line.Moves))
	}
}

// labels names points as they are named on Yixin-Board's screen. It sends the row as x and the column as y, so its board is
// the protocol's, mirrored in a diagonal.
func labels(points []game.Point) string {
	names := make([]string, len(points))
	for i, point := range points {
		x, y := coordinates(point)
		shown, _ := game.PointAt(y, game.Size-1-x)
		names[i] = shown.String()
	}
	return strings.Join(names, " ")
}
