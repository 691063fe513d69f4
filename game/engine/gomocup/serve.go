package gomocup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/analysis"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/internal/skill"
)

// Options change how [Serve] plays. The zero Options give full strength and varied play.
type Options struct {
	// Power, unless 0, is the most that a move gets, and below 8 ms is as weak as the bot is there.
	Power time.Duration
	// Seed, unless 0, makes play repeatable: time is then counted in nodes, and no limit on it is sure to hold.
	Seed uint64
}

// Serve plays as an engine until END, the end of the input or the end of ctx. It also speaks Yixin-Board's dialect. Its only
// errors are out's.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := server{
		options: options, engine: engine.New(), analyser: new(analysis.Analyser), limits: defaultLimits(),
		input: input{lines: readLines(in, func(string) bool { return true }, ctx.Done())},
	}
	var unwritten error
	s.say = func(line string) {
		if _, err := fmt.Fprintln(out, line); err != nil {
			unwritten = err
			cancel()
		}
	}
	for {
		line, err := s.input.read(ctx)
		answer := ""
		if err == nil && !s.yixin.passesOver(line) {
			answer, err = s.handle(ctx, line)
		}
		switch {
		case errors.Is(err, io.EOF) || ctx.Err() != nil:
			return unwritten
		case err != nil:
			s.say("ERROR " + err.Error())
		case answer != "":
			s.say(answer)
		}
	}
}

type server struct {
	options  Options
	engine   *engine.Engine
	analyser *analysis.Analyser
	input    input
	// say writes a line. If it cannot, the server stops.
	say    func(line string)
	limits limits
	yixin  dialect
	// rule is the number as it was sent. INFO has no answer, so a bad one is refused when a move is asked for.
	rule  int64
	board board
	// hasMoved is set if the opponent is to move on the board.
	hasMoved bool
	threads  int
	// refusal is why the last START was refused, if it was.
	refusal error
}

// handle gives the answer to a command, or "" if it has none.
func (s *server) handle(ctx context.Context, line string) (string, error) {
	switch word, rest := splitWord(line); word {
	case "START":
		width, height, isYixin := strings.Cut(rest, " ")
		s.yixin.spoken = s.yixin.spoken || isYixin
		return "OK", s.start(ctx, width, cmp.Or(height, width))
	case "RECTSTART":
		width, height, _ := strings.Cut(rest, ",")
		return "OK", s.start(ctx, width, height)
	case "RESTART":
		s.restart()
		return "OK", s.refusal
	case "INFO":
		s.note(rest)
		return "", nil
	case "ABOUT":
		return about(), nil
	case "BEGIN":
		return s.move(ctx, nil)
	case "TURN":
		next := s.board
		if err := next.add(rest, opponents); err != nil {
			return "", err
		}
		return s.move(ctx, next)
	case "BOARD":
		var next board
		if err := s.readStones(ctx, next.addOwned); err != nil {
			return "", err
		}
		return s.move(ctx, next)
	case "SWAP2BOARD":
		return s.swap2(ctx)
	case "TAKEBACK":
		removed, err := s.board.remove(rest)
		if err == nil {
			s.hasMoved = removed.owner == opponents
		}
		return "OK", err
	case "PLAY":
		if err := s.board.add(rest, own); err != nil {
			return "", err
		}
		s.hasMoved = true
		return formatPoint(s.board[len(s.board)-1].point), nil
	default:
		if strings.HasPrefix(word, "YX") {
			return s.handleYixin(ctx, word, rest)
		}
		return unknown(word), nil
	}
}

func unknown(word string) string { return fmt.Sprintf("UNKNOWN command %.40q", word) }

func about() string {
	version := "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(build.Main.Version, version)
	}
	return fmt.Sprintf(`name="Xobot", version=%q`, version)
}

func (s *server) restart() {
	s.board, s.hasMoved = nil, false
	// Yixin-Board sends the clock, and then starts again, before each move.
	if !s.yixin.spoken || !s.limits.isLeftFresh {
		s.limits.left = s.limits.match
	}
}

// start also has the engine build its tables and read its networks, so that the first move does not pay for them.
func (s *server) start(ctx context.Context, width, height string) error {
	s.restart()
	s.refusal = nil
	if size := strconv.Itoa(game.Size); strings.TrimSpace(width) != size || strings.TrimSpace(height) != size {
		s.refusal = fmt.Errorf("only a board of %[1]dx%[1]d is supported", game.Size)
		return s.refusal
	}
	for rule := range ruleNumbers {
		search.NeuralFor(rule)
		g, err := game.Replay(game.Settings{Rule: rule, Opening: game.NoOpening}, []game.Action{{Kind: game.Place, Point: game.Centre}})
		if err == nil {
			_, err = s.engine.Play(ctx, engine.Job{Game: g, Repeatable: true})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *server) note(info string) {
	key, value := splitWord(info)
	number, err := strconv.ParseInt(value, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return
	}
	switch key {
	case "TIMEOUT_TURN":
		s.limits.turn = milliseconds(number)
	case "TIMEOUT_MATCH":
		// Some managers repeat this before every move, which must not wind the clock back.
		if match := milliseconds(number); match != s.limits.match {
			if s.limits.match == 0 || s.limits.left == s.limits.match {
				s.limits.left = match
			}
			s.limits.match, s.limits.left = match, min(s.limits.left, match)
		}
	case "TIME_LEFT":
		s.limits.left, s.limits.isLeftFresh = milliseconds(number), true
	case "MAX_NODE":
		s.yixin.mostNodes = number
	case "MAX_DEPTH":
		s.yixin.mostDepth = number
	case "THREAD_NUM":
		s.threads = int(min(max(number, 1), int64(min(runtime.GOMAXPROCS(0), runtime.NumCPU()))))
	case "RULE":
		s.rule = number
	}
}

// readStones reads to DONE even after a fault, so that one command gets one answer.
func (s *server) readStones(ctx context.Context, add func(line string) error) error {
	var fault error
	for {
		line, err := s.input.read(ctx)
		if err != nil {
			return err
		}
		if strings.EqualFold(line, "DONE") {
			return fault
		}
		fault = cmp.Or(fault, add(line))
	}
}

func (s *server) settings(opening game.Opening) (game.Settings, error) {
	for rule, numbers := range ruleNumbers {
		if slices.Contains(numbers, s.rule) || s.yixin.spoken && s.rule == yixinRenju && rule == game.Renju {
			return game.Settings{Rule: rule, Opening: opening, PlayOut: true}, s.refusal
		}
	}
	return game.Settings{}, fmt.Errorf("rule %d is not supported: use 0 (freestyle), 1 (exactly five) or 4 (renju)", s.rule)
}

// thinkingLimits gives the limits for the next search.
func (s *server) thinkingLimits() limits {
	l := s.limits
	if nodes := s.yixin.mostNodes; s.yixin.spoken && nodes > 0 && nodes < int64(l.turn/nodeTime) {
		l.turn = time.Duration(nodes) * nodeTime
	}
	return l
}

// think finds a turn in silence.
func (s *server) think(ctx context.Context, g *game.Game) (actions []game.Action, err error) {
	play := func(ctx context.Context, l limits) {
		job := l.job(s.options.Power)
		job.Game, job.Seed, job.Repeatable = g, cmp.Or(s.options.Seed, rand.Uint64()), s.options.Seed != 0
		job.Threads = s.threads
		actions, err = s.engine.Play(ctx, job)
	}
	began := time.Now()
	s.input.untilStopped(ctx, func(ctx context.Context) { play(ctx, s.thinkingLimits()) })
	if errors.Is(err, context.Canceled) {
		// A stopped search gives no turn, but leaves what it has found in the engine's table.
		play(ctx, limits{turn: afterStop})
	}
	s.limits.spend(time.Since(began))
	return actions, err
}

// move answers a position, which becomes the server's own unless there is an error.
func (s *server) move(ctx context.Context, position board) (string, error) {
	return s.moveBy(position, func(g *game.Game) ([]game.Action, error) {
		// The analyser cannot play weakly, nor without the network.
		if isWeak := s.options.Power > 0 && s.options.Power < skill.AlwaysNetwork; s.yixin.talkative && !isWeak {
			return s.analyse(ctx, g, 1)
		}
		return s.think(ctx, g)
	})
}

// moveBy is move with a given search.
func (s *server) moveBy(position board, search func(*game.Game) ([]game.Action, error)) (string, error) {
	settings, err := s.settings(game.NoOpening)
	if err != nil {
		return "", err
	}
	g, err := position.game(settings)
	if err != nil {
		return "", err
	}
	point, err := fallbackMove(settings.Rule, position.setup())
	if err != nil {
		return "", err
	}
	if !g.Over() {
		actions, err := search(g)
		if err != nil {
			return "", err
		}
		if len(actions) > 0 && actions[0].Kind == game.Place {
			point = actions[0].Point
		}
	}
	position = append(position, stone{point, own})
	s.board, s.hasMoved = position, true
	return formatPoint(point), nil
}
