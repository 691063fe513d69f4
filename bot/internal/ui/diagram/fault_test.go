package diagram

import (
	"cmp"
	"strings"
	"testing"

	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/game/record"
)

// The catalogue's own tests hold each language to the entries and placeholders of English.
func TestEveryCauseHasAnEntryAndEveryEntryACause(t *testing.T) {
	entries := text.In(text.Default).Templates("cause.")
	for _, code := range record.CauseCodes() {
		if entries[causeEntry(code)] == "" {
			t.Errorf("no entry for the cause %q", code)
		}
		delete(entries, causeEntry(code))
	}
	if len(entries) > 0 {
		t.Errorf("no cause for %v", entries)
	}
}

func firstFault(input string) error {
	for r, unreadable := range record.Read(strings.NewReader(input)) {
		_, illegal := r.Replay(game.Classic)
		return cmp.Or(unreadable, illegal)
	}
	return nil
}

func TestFaultsKeepTheirPlaceAndParticulars(t *testing.T) {
	for input, want := range map[string]string{
		"hello there":                 "line 1: “hello th…” is not a move or a known kind of record",
		"h8 z99":                      "line 1, move 2: “z99” is not a point from a1 to o15",
		"h8 h9 h8":                    "move 3: h8 is already taken",
		"h8 --":                       "move 2: a pass is allowed only in renju",
		"h8a1i8a2j8a3k8a4l8a5":        "move 10: the game has already ended",
		"(;SZ[19];B[hh])":             "line 1: the board is 19x19, and only 15x15 is played here",
		"(;B[hh]\n;B[ii])":            "line 2, move 2: Black moves twice in a row",
		"(;B[hh];W[ii]AB[aa])":        "line 1: stones are set up after move 2, and can be only before the first",
		"Piskvorky 15x15\n8,8,0\n8,x": "line 3, move 2: “8,x” is not a move such as 8,8,0",
		"0000000000007":               "line 1: digit 13 of the board is “7”, not 0, 1 or 2",
		"<database></database>":       "line 1: the XML holds no RenjuNet game",

		"(;RU[renju]XF[refuse]AB[fh][gh][hg][hf];B[hh])": "move 1: h8 is forbidden to Black",
	} {
		if got := Fault(text.In(text.Default), firstFault(input), nil).String(); got != want {
			t.Errorf("%q gives %q, want %q", input, got, want)
		}
	}
}
