package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"xobot/bot"
)

type restoreCommand struct {
	File string `arg:"" help:"The backup, or - to read it from standard input."`
}

func (c *restoreCommand) Run(ctx context.Context, db database) error {
	name, path := c.File, c.File
	if c.File == "-" {
		// Beside the database, since a container may be able to write nowhere else.
		folder, err := os.MkdirTemp(filepath.Dir(string(db)), filepath.Base(string(db))+".partial-")
		if err != nil {
			return fmt.Errorf("cannot write beside the database: %w", err)
		}
		defer os.RemoveAll(folder)
		name, path = "standard input", filepath.Join(folder, "standard-input")
		if err := saveInput(path); err != nil {
			return fmt.Errorf("cannot copy the backup from standard input: %w", err)
		}
	}
	kept, err := bot.Restore(ctx, string(db), path)
	if err != nil {
		// The copy of standard input will be gone by the time that anyone reads this.
		return errors.New(strings.ReplaceAll(err.Error(), path, name))
	}
	fmt.Printf("Restored %s from %s.\n", db, name)
	if kept != "" {
		fmt.Printf("The database that it replaced is kept as %s.\n", kept)
	}
	return nil
}

func saveInput(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, os.Stdin)
	return errors.Join(err, file.Close())
}
