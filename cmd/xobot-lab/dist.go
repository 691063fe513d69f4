package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type distCommand struct {
	Out     string   `default:"dist" placeholder:"FOLDER" help:"Where to put the programs and SHA256SUMS (default: ${default})."`
	Targets []string `arg:"" optional:"" help:"${targetsHelp}"`
}

func (c *distCommand) Run(ctx context.Context) error {
	if len(c.Targets) == 0 {
		c.Targets = []string{"linux/amd64", "darwin/arm64", "windows/amd64"}
	}
	var sums []byte
	for _, target := range c.Targets {
		system, processor, _ := strings.Cut(target, "/")
		if system == "" || processor == "" {
			return fmt.Errorf("%q is not a target such as linux/arm64: see go tool dist list", target)
		}
		name := "xobot-" + system + "-" + processor
		if system == "windows" {
			name += ".exe"
		}
		path := filepath.Join(c.Out, name)
		build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "xobot/cmd/xobot")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
		if err := build.Run(); err != nil {
			return fmt.Errorf("cannot build for %s: %w", target, err)
		}
		program, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(program), name)
		fmt.Printf("%s\t%.1f MB\n", path, float64(len(program))/1e6)
	}
	return os.WriteFile(filepath.Join(c.Out, "SHA256SUMS"), sums, 0o644)
}
