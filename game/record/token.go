package record

import (
	"iter"
	"strings"
	"unicode/utf8"

	"xobot/game"
)

// token is a piece of a move string.
type token struct {
	kind tokenKind
	text string
	// colour is set in a word that names one.
	colour game.Colour
}

func (t token) isMove() bool { return t.kind == pointToken || t.kind == passToken }

type tokenKind uint8

const (
	// pointToken is a letter and a number, on the board or not.
	pointToken tokenKind = iota
	passToken
	numberToken
	scoreToken
	wordToken
)

// tokens splits a move string, dropping the spaces and punctuation between its parts.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for rest := text; rest != ""; {
			kind, size, keep := nextToken(rest)
			var colour game.Colour
			if keep && kind == wordToken {
				if named, length := colourWord(rest); named != game.Empty {
					colour, size = named, length
				}
			}
			if keep && !yield(token{kind, rest[:size], colour}) {
				return
			}
			rest = rest[size:]
		}
	}
}

func nextToken(s string) (kind tokenKind, size int, keep bool) {
	switch {
	case isLetter(s[0]):
		letters := span(s, isLetter)
		gap := letters + span(s[letters:], func(b byte) bool { return b == ' ' })
		if digits := span(s[gap:], isDigit); letters == 1 && digits > 0 {
			return pointToken, gap + digits, true
		}
		if len(s) >= len("pass") && strings.EqualFold(s[:len("pass")], "pass") && letters <= len("pass")+1 {
			return passToken, len("pass"), true
		}
		return wordToken, letters, true
	case isDigit(s[0]):
		for _, score := range [...]string{"1-0", "0-1", "1/2-1/2", "1⁄2-1⁄2", "0.5-0.5"} {
			if strings.HasPrefix(s, score) {
				return scoreToken, len(score), true
			}
		}
		return numberToken, span(s, isDigit), true
	case strings.HasPrefix(s, "--"):
		return passToken, len("--"), true
	}
	r, size := utf8.DecodeRuneInString(s)
	if r == '—' { // Phones make this of two hyphens.
		return passToken, size, true
	}
	return wordToken, size, !strings.ContainsRune(" \t,;.:-–/|>→()[]\"'“”‘’`*_#!?、。第手目수\ufe0e\ufe0f", r)
}

func span(s string, belongs func(byte) bool) int {
	n := 0
	for n < len(s) && belongs(s[n]) {
		n++
	}
	return n
}

func isLetter(b byte) bool { return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' }

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
