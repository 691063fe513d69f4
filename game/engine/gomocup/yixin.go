package gomocup

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/analysis"
)

// yixinRenju is what Yixin-Board sends as "INFO rule" for renju. To other managers that number means a continuous game.
const yixinRenju = 2

// dialect is what Yixin-Board adds to the protocol. None of it has any effect until the manager has shown that it speaks so.
type dialect struct {
	spoken bool
	// talkative is set if an ordinary search is to be reported too.
	talkative bool
	// mostNodes and mostDepth limit a search, if they are positive. Yixin-Board's levels differ only in nodes.
	mostNodes, mostDepth int64
	// inList is set after a command that is not carried out, since it may be followed by points and DONE.
	inList bool
}

// passesOver reports whether a line belongs to a command that was not carried out.
func (d *dialect) passesOver(line string) bool {
	if !d.inList {
		return false
	}
	_, err := parsePoint(line)
	d.inList = err == nil
	return d.inList || strings.EqualFold(line, "DONE")
}

// handleYixin is handle for the commands that begin with YX.
func (s *server) handleYixin(ctx context.Context, word, rest string) (string, error) {
	s.yixin.spoken = true
	switch word {
	case "YXBOARD":
		var next board
		err := s.readStones(ctx, next.addOwned)
		if err == nil {
			s.board, s.hasMoved = next, false
		}
		return "", err
	case "YXNBEST":
		lines, err := strconv.Atoi(rest)
		if err != nil || lines < 1 {
			return "", fmt.Errorf("YXNBEST takes a number of lines from 1, not %.40q", rest)
		}
		return s.bestLines(ctx, lines)
	case "YXSEARCHDEFEND":
		return s.bestLines(ctx, analysis.MostLines)
	case "YXSHOWFORBID":
		return s.forbidden()
	case "YXSHOWINFO":
		s.yixin.talkative = true
	case "YXHASHCLEAR":
		s.engine, s.analyser = engine.New(), new(analysis.Analyser)
	case "YXSWAP2STEP1":
		return s.yixinSwap2(ctx, nil)
	case "YXSWAP2STEP2", "YXSWAP2STEP3":
		return s.yixinSwap2(ctx, s.board)
	case "YXSTOP", "YXBLOCKRESET", "YXBLOCKPATHRESET", "YXDRAW", "YXRESIGN":
		// No search is running, no point is blocked, and the game's end is the manager's business.
	case "YXHASHDUMP", "YXHASHLOAD", "YXSETDATABASE", "YXDBTOPOS", "YXDBTOTXT", "YXTXTTODB":
		// The next line names a file.
		_, err := s.input.read(ctx)
		return unknown(word), err
	default:
		s.yixin.inList = true
		// The database is asked after every move, and an empty one says nothing.
		if !strings.HasPrefix(word, "YXQUERYDATABASE") {
			return unknown(word), nil
		}
	}
	return "", nil
}

// forMover gives the position as the side to move sees it.
func (s *server) forMover() board {
	if s.hasMoved {
		return s.board.swapped()
	}
	return s.board
}

func (s *server) bestLines(ctx context.Context, lines int) (string, error) {
	if lines > analysis.MostLines {
		s.say(fmt.Sprintf("MESSAGE Xobot shows at most %d lines", analysis.MostLines))
	}
	return s.moveBy(s.forMover(), func(g *game.Game) ([]game.Action, error) {
		return s.analyse(ctx, g, min(lines, analysis.MostLines))
	})
}

// forbidden answers YXSHOWFORBID.
func (s *server) forbidden() (string, error) {
	settings, err := s.settings(game.NoOpening)
	if err != nil {
		return "", err
	}
	stones, answer := s.forMover().setup().Stones, []byte("FORBID ")
	for point := range game.Point(game.Points) {
		if settings.Rule.HasFouls(game.Black) && stones[point] == game.Empty && stones.Foul(point) != game.NoFoul {
			x, y := coordinates(point)
			answer = fmt.Appendf(answer, "%02d%02d", x, y)
		}
	}
	return string(answer) + ".", nil
}

// yixinSwap2 gives the stones of a Swap2 turn, or the choice of colour: YES takes Black. As White it is then asked for its move.
func (s *server) yixinSwap2(ctx context.Context, given board) (string, error) {
	actions, err := s.swap2Turn(ctx, given)
	if err != nil {
		return "", err
	}
	var messages []string
	for _, action := range actions {
		switch action.Kind {
		case game.TakeColour:
			choice := map[int]string{firstChoice: "SWAP1", secondChoice: "SWAP2"}[len(given)]
			return "MESSAGE SWAP2 " + choice + map[game.Colour]string{game.Black: " YES", game.White: " NO"}[action.Colour], nil
		case game.Place:
			x, y := coordinates(action.Point)
			messages = append(messages, fmt.Sprintf("MESSAGE SWAP2 MOVE%d %d %d", len(given)+len(messages)+1, x, y))
		default:
		}
	}
	return strings.Join(messages, "\n"), nil
}
