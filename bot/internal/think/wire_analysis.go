package think

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"xobot/bot/internal/list"
	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// findingInterval is heartbeatInterval for an analysis, which someone watches and which their next move cancels.
const findingInterval = 50 * time.Millisecond

// analysisOffer is an analysis.Job on the wire. It has stones and no moves, so that any position can be put.
type analysisOffer struct {
	Version    int           `json:"version"`
	Rule       game.Rule     `json:"rule"`
	Black      []string      `json:"black"`
	White      []string      `json:"white"`
	Next       string        `json:"next"`
	Lines      int           `json:"lines"`
	Time       time.Duration `json:"time_ns"`
	Repeatable bool          `json:"repeatable,omitempty"`
}

// finding is an analysis.Result on the wire.
type finding struct {
	Lines []foundLine `json:"lines"`
	Depth int         `json:"depth"`
	Nodes int         `json:"nodes"`
}

type foundLine struct {
	Moves     []string `json:"moves"`
	WinChance float64  `json:"win_chance"`
	Proved    bool     `json:"proved,omitempty"`
}

func encodeAnalysis(job analysis.Job) []byte {
	p, stones := job.Position, map[game.Colour][]string{game.Black: {}, game.White: {}}
	for point := range game.Point(game.Points) {
		stones[p.Board[point]] = append(stones[p.Board[point]], point.String())
	}
	return encode(analysisOffer{
		Version: version, Rule: p.Rule, Black: stones[game.Black], White: stones[game.White], Next: p.Attacker.String(),
		Lines: job.Lines, Time: job.Time, Repeatable: job.Repeatable,
	})
}

// decodeAnalysis gives a job whose position is still to be played in.
func decodeAnalysis(data []byte) (analysis.Job, error) {
	o, err := decode[analysisOffer](data)
	switch err := checkVersion(o.Version, err); {
	case err != nil:
		return analysis.Job{}, err
	case o.Time <= 0 || o.Time > maxPower:
		return analysis.Job{}, fmt.Errorf("a time of %v is not between 0 and %v", o.Time, maxPower)
	case o.Lines < 1 || o.Lines > analysis.MostLines:
		return analysis.Job{}, fmt.Errorf("%d lines are not from 1 to %d", o.Lines, analysis.MostLines)
	}
	p := solve.Position{Rule: o.Rule}
	for colour, names := range map[game.Colour][]string{game.Black: o.Black, game.White: o.White} {
		if o.Next == colour.String() {
			p.Attacker = colour
		}
		for _, name := range names {
			point, ok := game.ParsePoint(name)
			if !ok || p.Board[point] != game.Empty {
				return analysis.Job{}, fmt.Errorf("%.40q is not an empty point", name)
			}
			p.Board[point] = colour
		}
	}
	if _, err := gameFrom(p); err != nil {
		return analysis.Job{}, fmt.Errorf("%.200s", err.Error())
	}
	return analysis.Job{Position: p, Lines: o.Lines, Time: o.Time, Repeatable: o.Repeatable}, nil
}

// gameFrom gives a game that goes on from a position.
func gameFrom(p solve.Position) (*game.Game, error) {
	setup := &game.Setup{Stones: p.Board, Next: p.Attacker}
	g, err := game.New(game.Settings{Rule: p.Rule, Opening: game.NoOpening, PlayOut: true, Setup: setup})
	if err == nil && g.Over() {
		return nil, errors.New("the game is over")
	}
	return g, err
}

func findingOf(result analysis.Result) *finding {
	return &finding{Depth: result.Depth, Nodes: result.Nodes, Lines: list.Map(result.Lines, func(l analysis.Line) foundLine {
		return foundLine{Moves: list.Map(l.Moves, game.Point.String), WinChance: l.WinChance, Proved: l.Proved}
	})}
}

// checkFinding gives a worker's finding as a result, unless replaying it shows that it cannot be the answer to a job.
func checkFinding(job analysis.Job, f *finding) (analysis.Result, error) {
	g, err := gameFrom(job.Position)
	switch {
	case err != nil:
		return analysis.Result{}, err
	case f == nil || len(f.Lines) == 0 && hasPlayablePoint(g):
		return analysis.Result{}, errors.New("it found no line")
	case len(f.Lines) > job.Lines:
		return analysis.Result{}, fmt.Errorf("it found %d lines, and was asked for %d", len(f.Lines), job.Lines)
	case f.Depth < 0 || f.Depth > game.Points || f.Nodes < 0:
		return analysis.Result{}, fmt.Errorf("a depth of %d in %d nodes is impossible", f.Depth, f.Nodes)
	}
	result := analysis.Result{Depth: f.Depth, Nodes: f.Nodes}
	for i, found := range f.Lines {
		line, err := checkLine(g.Clone(), found)
		if err != nil {
			return analysis.Result{}, fmt.Errorf("line %d: %w", i+1, err)
		}
		if slices.ContainsFunc(result.Lines, func(l analysis.Line) bool { return l.Moves[0] == line.Moves[0] }) {
			return analysis.Result{}, fmt.Errorf("two lines begin with %s", line.Moves[0])
		}
		if i > 0 && line.WinChance > result.Lines[i-1].WinChance {
			return analysis.Result{}, errors.New("its lines are not in order")
		}
		result.Lines = append(result.Lines, line)
	}
	return result, nil
}

// checkLine plays a line in a game. Of a proof it sees only this one line, and not the other defences.
func checkLine(g *game.Game, found foundLine) (analysis.Line, error) {
	line, mover := analysis.Line{WinChance: found.WinChance, Proved: found.Proved}, g.Turn().Stone
	for _, name := range found.Moves {
		action, err := play(string(game.Place) + " " + name).apply(g)
		if err != nil {
			return line, err
		}
		if line.Moves = append(line.Moves, action.Point); len(line.Moves) == 1 && g.Outcome().Winner == mover.Other() {
			return line, fmt.Errorf("%s is a foul (%s)", name, g.Outcome().Reason)
		}
	}
	winner, isCertain := map[float64]game.Colour{0: mover.Other(), 1: mover}[line.WinChance]
	switch {
	case len(line.Moves) == 0:
		return line, errors.New("it has no move")
	case line.WinChance < 0 || line.WinChance > 1 || isCertain != line.Proved:
		return line, fmt.Errorf("a chance of %v is impossible where proved is %t", line.WinChance, line.Proved)
	case line.Proved && winnerOf(g) != winner:
		return line, fmt.Errorf("it is called proved, but does not end in a win for %s", winner)
	}
	return line, nil
}

// winnerOf gives the colour that has won, or whose four Black is forbidden to block.
func winnerOf(g *game.Game) game.Colour {
	if !g.Over() && onlyBlocksAreFouls(g) {
		return game.White
	}
	return g.Outcome().Winner
}
