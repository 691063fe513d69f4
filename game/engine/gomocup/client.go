package gomocup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"xobot/game"
)

const (
	// startTime is how long an engine has to answer its first START.
	startTime = 10 * time.Second
	// grace is how long after its time an engine that has not answered counts as hung, with half that time again.
	grace = 2 * time.Second
	// Some engines, Embryo among them, drop what they are sent just after they have answered. So an engine is
	// left alone for one part in pauseParts of its time, up to longestPause, and for all of that once it has failed.
	pauseParts   = 10
	longestPause = 20 * time.Millisecond
	// memory is Gomocup's limit, in bytes.
	memory = 350 << 20
)

// ErrInexpressible is the error for a turn that the protocol, or the engine's part of it, cannot ask for.
var ErrInexpressible = errors.New("the engine cannot be asked for this turn")

var pointPattern = regexp.MustCompile(`-?\d+ ?, ?-?\d+`)

// Client drives another program as an engine, for one turn at a time. It starts the program when it is
// needed, keeps it from game to game, and stops it at any fault.
type Client struct {
	path      string
	arguments []string
	process   *process
	// rule is what the process was told, and known is the game as it has seen it, or nil if that is in doubt.
	rule  game.Rule
	known game.Moves
	// lacksSwap2 is set once SWAP2BOARD has got no proper answer, since not every engine says that it is unknown.
	// One that has answered it before knowsSwap2, and has merely failed.
	lacksSwap2, knowsSwap2 bool
	// ready is when the engine may next be spoken to.
	ready     time.Time
	hasFailed bool
}

// Answer is an engine's turn.
type Answer struct {
	// Actions have their Seat set, and the game accepts them. A foul that loses is among what it may accept.
	Actions []game.Action
	// Took leaves out the time to start the engine and to set up a game.
	Took time.Duration
}

// NewClient finds the program of a command line: a path, or a path and arguments split at spaces.
func NewClient(commandLine string) (*Client, error) {
	var arguments []string
	path, err := exec.LookPath(commandLine)
	if words := strings.Fields(commandLine); err != nil && len(words) > 1 {
		arguments = words[1:]
		path, err = exec.LookPath(words[0])
	}
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, err
	}
	return &Client{path: path, arguments: arguments}, nil
}

// Close stops the program. The Client starts it again if it is used again.
func (c *Client) Close() {
	if c.process != nil {
		c.process.end()
		c.process = nil
	}
}

// Play asks for the turn of the seat to act, to be found in the given time. The protocol can ask for a stone
// that may go anywhere, after stones played in turn, and for a whole turn of Swap2; otherwise the error is
// [ErrInexpressible]. Any other error but ctx's is the engine's fault.
func (c *Client) Play(ctx context.Context, g *game.Game, allowed time.Duration) (Answer, error) {
	kind := questionFor(g)
	if kind == noQuestion || kind == swap2Question && c.lacksSwap2 {
		return Answer{}, ErrInexpressible
	}
	time.Sleep(time.Until(c.ready))
	answer, err := c.ask(ctx, g, kind, allowed)
	if err != nil && !errors.Is(err, ErrInexpressible) && c.process != nil {
		c.process.kill()
		c.process, c.hasFailed = nil, true
	}
	pause := min(allowed/pauseParts, longestPause)
	if c.hasFailed {
		pause = longestPause
	}
	c.ready = time.Now().Add(pause)
	return answer, err
}

func (c *Client) ask(ctx context.Context, g *game.Game, kind question, allowed time.Duration) (Answer, error) {
	rule, moves := g.Settings().Rule, g.Moves()
	follows := kind == moveQuestion && c.process != nil && c.rule == rule &&
		len(c.known) > 0 && len(moves) == len(c.known)+1 && slices.Equal(c.known, moves[:len(c.known)])
	if !follows {
		if err := c.newGame(ctx, rule); err != nil {
			return Answer{}, err
		}
	}
	c.known = nil
	began := time.Now()
	c.process.send(append([]string{
		fmt.Sprint("INFO timeout_turn ", max(1, allowed.Milliseconds())),
		fmt.Sprint("INFO time_left ", unlimited.Milliseconds()),
	}, kind.lines(moves, follows)...)...)
	line, err := c.process.await(ctx, allowed+allowed/2+grace, func(word string) bool {
		return word != "OK" && (kind == swap2Question || !strings.HasPrefix(word, "UNKNOWN"))
	})
	took := time.Since(began)
	word, _ := splitWord(line)
	switch {
	case strings.HasPrefix(word, "UNKNOWN"):
		c.lacksSwap2 = true
		return Answer{}, ErrInexpressible
	case err != nil && kind == swap2Question && ctx.Err() == nil && !c.knowsSwap2:
		c.lacksSwap2 = true
		return Answer{}, fmt.Errorf("asked for Swap2, which it will not be again, %w", err)
	case err != nil:
		return Answer{}, err
	}
	c.knowsSwap2 = c.knowsSwap2 || kind == swap2Question
	after := g.Clone()
	actions, err := applyAnswer(after, pointPattern.FindAllString(line, -1))
	if err != nil {
		return Answer{}, fmt.Errorf("it played the illegal move %.40q: %w", line, err)
	}
	// An engine that only suggests has not put its stone down, and is sent the whole board next time.
	if kind == moveQuestion && word != "SUGGEST" {
		c.known = after.Moves()
	}
	return Answer{actions, took}, nil
}

// newGame sends START even to a running engine, because RESTART is optional and some engines answer it with
// a move. One that will not start again is replaced, as is one that may have set itself up for another rule.
func (c *Client) newGame(ctx context.Context, rule game.Rule) error {
	if c.process == nil || c.rule != rule || c.start(ctx, grace) != nil {
		c.Close()
		if err := ctx.Err(); err != nil {
			return err
		}
		var err error
		if c.process, err = launch(c.path, c.arguments); err != nil {
			return err
		}
		// These come first, so that setting up for them is not part of the first move.
		c.process.send(fmt.Sprint("INFO max_memory ", memory), "INFO thread_num 1", "INFO game_type 1")
		if err := c.start(ctx, startTime); err != nil {
			return err
		}
	}
	c.rule = rule
	c.process.send(fmt.Sprint("INFO rule ", ruleNumbers[rule][0]), "INFO timeout_match 0")
	return nil
}

func (c *Client) start(ctx context.Context, patience time.Duration) error {
	c.process.send(fmt.Sprint("START ", game.Size))
	_, err := c.process.await(ctx, patience, func(word string) bool { return word == "OK" })
	return err
}
