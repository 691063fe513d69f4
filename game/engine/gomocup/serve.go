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
)

// Options change how [Serve] plays. The zero Options give full strength and varied play.
type Options struct {
	// Power, unless 0, is the most that a move gets, and below 8 ms is as weak as the bot is there.
	Power time.Duration
	// Seed, unless 0, makes play repeatable: time is then counted in nodes, and no limit on it is sure to hold.
	Seed uint64
}

// Serve plays as an engine until END, the end of the input or the end of ctx. Its only errors are out's.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := server{
		options: options, engine: engine.New(), lines: readLines(in, func(string) bool { return true }, ctx.Done()),
		limits: defaultLimits(),
	}
	for {
		line, err := s.read(ctx)
		answer := ""
		if err == nil {
			answer, err = s.obey(ctx, line)
		}
		switch {
		case errors.Is(err, io.EOF) || ctx.Err() != nil:
			return nil //nolint:nilerr // Both are orders to stop.
		case err != nil:
			answer = "ERROR " + err.Error()
		case answer == "":
			continue
		}
		if _, err := fmt.Fprintln(out, answer); err != nil {
			return err
		}
	}
}

type server struct {
	options Options
	engine  *engine.Engine
	lines   <-chan string
	limits  limits
	// rule is the number as it was sent. INFO has no answer, so a bad one is refused when a move is asked for.
	rule    int64
	board   board
	threads int
	// refusal is why the last START was refused, if it was.
	refusal error
}

// read gives io.EOF when it is time to stop.
func (s *server) read(ctx context.Context) (string, error) {
	select {
	case line, open := <-s.lines:
		if open && !strings.EqualFold(line, "END") {
			return line, nil
		}
	case <-ctx.Done():
	}
	return "", io.EOF
}

// obey gives the answer to a command, or "" if it has none.
func (s *server) obey(ctx context.Context, line string) (string, error) {
	switch word, rest := splitWord(line); word {
	case "START":
		return "OK", s.start(ctx, rest, rest)
	case "RECTSTART":
		width, height, _ := strings.Cut(rest, ",")
		return "OK", s.start(ctx, width, height)
	case "RESTART":
		s.board, s.limits.left = nil, s.limits.match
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
		return "OK", s.board.remove(rest)
	case "PLAY":
		if err := s.board.add(rest, own); err != nil {
			return "", err
		}
		return formatPoint(s.board[len(s.board)-1].point), nil
	default:
		return fmt.Sprintf("UNKNOWN command %.40q", word), nil
	}
}

func about() string {
	version := "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(build.Main.Version, version)
	}
	return fmt.Sprintf(`name="Xobot", version=%q`, version)
}

// start also has the engine build its tables, so that the first move does not pay for them.
func (s *server) start(ctx context.Context, width, height string) error {
	s.board, s.limits.left, s.refusal = nil, s.limits.match, nil
	if size := strconv.Itoa(game.Size); strings.TrimSpace(width) != size || strings.TrimSpace(height) != size {
		s.refusal = fmt.Errorf("only a board of %[1]dx%[1]d is supported", game.Size)
		return s.refusal
	}
	for rule := range ruleNumbers {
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
		s.limits.left = milliseconds(number)
	case "THREAD_NUM":
		s.threads = int(min(max(number, 1), int64(runtime.GOMAXPROCS(0))))
	case "RULE":
		s.rule = number
	}
}

// readStones reads to DONE even after a fault, so that one command gets one answer.
func (s *server) readStones(ctx context.Context, add func(line string) error) error {
	var fault error
	for {
		line, err := s.read(ctx)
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
		if slices.Contains(numbers, s.rule) {
			return game.Settings{Rule: rule, Opening: opening, PlayOut: true}, s.refusal
		}
	}
	return game.Settings{}, fmt.Errorf("rule %d is not supported: use 0 (freestyle), 1 (exactly five) or 4 (renju)", s.rule)
}

func (s *server) think(ctx context.Context, g *game.Game) ([]game.Action, error) {
	job := s.limits.job(s.options.Power)
	job.Game, job.Seed, job.Repeatable = g, cmp.Or(s.options.Seed, rand.Uint64()), s.options.Seed != 0
	job.Threads = s.threads
	began := time.Now()
	actions, err := s.engine.Play(ctx, job)
	s.limits.left -= time.Since(began)
	return actions, err
}

// move answers a position, which becomes the server's own unless there is an error.
func (s *server) move(ctx context.Context, position board) (string, error) {
	settings, err := s.settings(game.NoOpening)
	if err != nil {
		return "", err
	}
	g, err := position.game(settings)
	if err != nil {
		return "", err
	}
	point, err := lastResort(settings.Rule, position.setup())
	if err != nil {
		return "", err
	}
	if !g.Over() {
		actions, err := s.think(ctx, g)
		if err != nil {
			return "", err
		}
		if actions[0].Kind == game.Place {
			point = actions[0].Point
		}
	}
	position = append(position, stone{point, own})
	s.board = position
	return formatPoint(point), nil
}
