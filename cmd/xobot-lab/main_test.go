package main

import (
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"xobot/game"
)

func TestTheDocumentedCommandsParse(t *testing.T) {
	for _, line := range []string{
		"train --rule renju --folder ../training/renju --seed 2",
		`duel --search {"LateShare":10} --time 10ms --sprt 0,20`,
		"duel --model ../training/renju/004.network --nodes 5000",
		"tune-search --time 8ms --games 5000",
		"calibrate --rule classic --head-start --games 800 --each 5",
	} {
		parser, err := kong.New(new(commandLine), options(t.Context())...)
		if err != nil {
			t.Fatal(err)
		}
		words := strings.Fields(line)
		if parsed, err := parser.Parse(words); err != nil || parsed.Command() != words[0] {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestTrainingFindsEachRulesNetworkInTheCheckout(t *testing.T) {
	for _, rule := range game.Rules() {
		if _, err := os.Stat("../../" + embeddedNetwork(rule)); err != nil {
			t.Error(err)
		}
	}
}
