package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"xobot/game"
	"xobot/game/record"
)

// ruleAliases are the names of games that --rule accepts for their win rule.
var ruleAliases = []struct {
	name string
	rule game.Rule
}{
	{"standard", game.Classic}, {"gomoku", game.Classic}, {"swap2", game.Classic},
	{"igc-free", game.Freestyle}, {"igc-classic", game.Renju}, {"igc-classicopen", game.Renju},
}

// ruleVars fills in the tags of ruleFlag.
func ruleVars() kong.Vars {
	var words []string
	for _, rule := range slices.Sorted(slices.Values(game.Rules())) {
		words = append(words, string(rule))
	}
	help := strings.Join(words, ", ") + ", or a game's name for its win rule (default: what the record says, else classic)."
	for _, alias := range ruleAliases {
		words = append(words, alias.name)
	}
	return kong.Vars{"ruleWords": strings.Join(words, ","), "ruleHelp": help}
}

type ruleFlag struct {
	Rule string `enum:"${ruleWords}," default:"" placeholder:"RULE" help:"${ruleHelp}"`
}

// winRule is empty if the flag was not given.
func (f ruleFlag) winRule() game.Rule {
	for _, alias := range ruleAliases {
		if alias.name == f.Rule {
			return alias.rule
		}
	}
	return game.Rule(f.Rule)
}

type judgeCommand struct {
	ruleFlag
	JSON  bool     `help:"Print one line of JSON for each game."`
	Files []string `arg:"" optional:"" name:"file" default:"-" help:"Records in any format, or - for standard input."`
}

func (c *judgeCommand) Run() error {
	signal.Reset() // There is nothing to shut down, and a read would not notice the context.
	out := bufio.NewWriter(os.Stdout)
	var errs []error
	for _, name := range c.Files {
		errs = append(errs, withInput(name, func(in io.Reader) error { return c.judge(out, name, in) }))
	}
	return errors.Join(append(errs, out.Flush())...)
}

func (c *judgeCommand) judge(out *bufio.Writer, name string, in io.Reader) error {
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	games, faults, warned := 0, 0, false
	for judgement := range record.Judge(flushingReader{in, out}, c.winRule()) {
		var err error
		games++
		switch {
		case c.JSON:
			err = lines.Encode(judgement.Summary())
		case len(c.Files) > 1:
			_, err = fmt.Fprintf(out, "%s: game %d: %s\n", name, games, judgement)
		default:
			_, err = fmt.Fprintf(out, "game %d: %s\n", games, judgement)
		}
		if err != nil {
			return err
		}
		if !warned {
			warned = judgement.Warning != ""
			warn(name, judgement)
		}
		if judgement.Fault != nil {
			faults++
		}
	}
	if games == 0 && name != "-" {
		return fmt.Errorf("%s is empty", name)
	}
	return faultCount(name, faults, games)
}

func faultCount(name string, faults, games int) error {
	if faults > 0 {
		return fmt.Errorf("%s: a fault in %d of %d games", inputName(name), faults, games)
	}
	return nil
}

func warn(name string, j record.Judgement) {
	if j.Warning != "" {
		fmt.Fprintf(os.Stderr, "xobot: warning: %s: %s\n", inputName(name), j.Warning)
	}
}

// flushingReader sends the answers so far before it waits for more input.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}

// withInput opens a file, or standard input for "-".
func withInput(name string, use func(io.Reader) error) error {
	if name == "-" {
		return use(os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}

func inputName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}
