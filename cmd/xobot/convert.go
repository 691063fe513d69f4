package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"golang.org/x/text/encoding/htmlindex"

	"xobot/game/record"
)

type convertCommand struct {
	ruleFlag
	Charset  string `default:"gb18030" help:"That of a RenLib file's text, such as windows-1251, shift_jis, euc-kr or utf-8."`
	MaxMoves int    `default:"10000000" help:"The most moves that one tree may have in all its variations."`
	File     string `arg:"" optional:"" default:"-" help:"A record or library in any format, or - for standard input."`
}

func (c *convertCommand) Validate() error {
	if c.MaxMoves < 1 {
		return fmt.Errorf("--max-moves must be 1 or more, and is %d", c.MaxMoves)
	}
	return nil
}

func (c *convertCommand) Run() error {
	signal.Reset() // Ctrl-C must end a read of standard input at once.
	out := bufio.NewWriter(os.Stdout)
	return errors.Join(withInput(c.File, func(in io.Reader) error { return c.convert(out, in) }), out.Flush())
}

// convert writes a game with a fault as far as it could be read.
func (c *convertCommand) convert(out *bufio.Writer, in io.Reader) error {
	charset, err := htmlindex.Get(c.Charset)
	if err != nil {
		return fmt.Errorf("--charset: %q is not one such as gb18030, windows-1251, shift_jis, euc-kr or utf-8", c.Charset)
	}
	games, faults := 0, 0
	for tree, fault := range record.ReadTreesIn(flushingReader{in, out}, c.MaxMoves, charset) {
		games++
		tree.Settings.Rule = cmp.Or(c.winRule(), tree.Settings.Rule)
		if fault != nil {
			faults++
			fmt.Fprintf(os.Stderr, "game %d: %v%s\n", games, fault, adviceOn(fault))
		}
		if fault == nil || len(tree.Nodes) > 1 {
			if err := tree.WriteSGF(out); err != nil {
				return err
			}
		}
	}
	if games == 0 {
		return fmt.Errorf("%s is empty", inputName(c.File))
	}
	return faultCount(c.File, faults, games)
}

func adviceOn(fault error) string {
	if record.CauseOf(fault).Code == "too_many_nodes" {
		return "; --max-moves raises the limit"
	}
	return ""
}
