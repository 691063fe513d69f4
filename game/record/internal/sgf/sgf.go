// Package sgf knows the syntax of the Smart Game Format, and nothing of what its properties mean.
package sgf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"xobot/game/record/internal/input"
)

// MaxDepth is how deep variations may nest.
const MaxDepth = 1000

// Value is one bracketed value, in its file's encoding, with its property's name in capitals.
type Value struct {
	Name, Text string
	Line       int
}

// Escape makes any text safe between brackets.
func Escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(text)
}

// Ending says what follows a tree.
type Ending bool

// The endings. A tree that is CutOff lacks its last bracket, and the next one's first has been read.
const (
	Closed Ending = false
	CutOff Ending = true
)

// ReadTree reads a game tree whose first bracket has been read, and visits each value of its main line.
// After a fault, its own or the visitor's, it only finds the tree's end.
func ReadTree(text *input.Text, visit func(Value) error) (Ending, error) {
	s := scanner{text: text, visit: visit, depth: 1, onMainLine: true}
	ending := s.tree()
	return ending, s.fault
}

type scanner struct {
	text        *input.Text
	visit       func(Value) error
	fault       error
	depth, size int
	onMainLine  bool
	// name is the present property's, and named says that it is complete.
	name  []byte
	named bool
	value []byte
	// isLead tells the first byte of a two-byte character, in a charset whose second may be "]" or "\".
	isLead func(byte) bool
}

func (s *scanner) fail(line int, err error) {
	if s.fault == nil {
		s.fault = input.At(line, err)
	}
}

func (s *scanner) next() (byte, bool) {
	s.size++
	if s.size == input.MaxGameBytes {
		s.fail(s.text.Line(), errors.New("the game is larger than 1 MB"))
	}
	return s.text.Next()
}

func (s *scanner) tree() Ending {
	unclosed := errors.New(`the game lacks its closing ")"`)
	for first := s.text.Line(); s.depth > 0; {
		b, ok := s.next()
		switch {
		case !ok:
			s.fail(first, unclosed)
			return Closed
		case b == '(' && s.text.Follows(";GM[", ";FF[", ";SZ[", ";CA[", ";AP[", ";\nGM[", ";\r\nGM["):
			s.fail(first, unclosed)
			return CutOff
		case b == '(' || b == ')' || b == ';':
			s.punctuate(b)
		case b == '[':
			s.property()
		case b >= '0' && b <= '9', b >= 'A' && b <= 'Z', b >= 'a' && b <= 'z':
			s.spell(b)
		case b < utf8.RuneSelf && !input.IsSpace(b):
			s.fail(s.text.Line(), fmt.Errorf("%s stands outside any property", input.Quote(string(rune(b)))))
		}
	}
	return Closed
}

func (s *scanner) punctuate(b byte) {
	if len(s.name) > 0 && !s.named {
		s.fail(s.text.Line(), fmt.Errorf("%s has no value in [ ]", input.Quote(string(s.name))))
	}
	s.name = s.name[:0]
	switch b {
	case '(':
		s.depth++
		if s.depth == MaxDepth+1 {
			s.fail(s.text.Line(), fmt.Errorf("variations nest more than %d deep", MaxDepth))
		}
	case ')':
		s.depth--
		s.onMainLine = false
	}
}

func (s *scanner) spell(b byte) {
	if s.named {
		s.name, s.named = s.name[:0], false
	}
	if s.fault == nil {
		s.name = append(s.name, b)
	}
}

func (s *scanner) property() {
	line := s.text.Line()
	if !s.named {
		s.name, s.named = capitals(s.name), true
	}
	switch {
	case !s.readValue():
		s.fail(line, errors.New(`a "[" is never closed`))
	case s.fault != nil:
	case len(s.name) == 0:
		s.fail(line, errors.New("a value has no property name"))
	case s.onMainLine:
		const longestName = 8
		value := Value{Name: string(s.name[:min(len(s.name), longestName)]), Text: string(s.value), Line: line}
		if value.Name == "CA" {
			s.isLead = leadBytes(value.Text)
		}
		s.fail(line, s.visit(value))
	}
}

// capitals turns the old spelling "AddBlack" into "AB", and "ab" too.
func capitals(name []byte) []byte {
	if upper := strings.ToUpper(string(name)); !strings.ContainsAny(string(name), "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		return append(name[:0], upper...)
	}
	return slices.DeleteFunc(name, func(b byte) bool { return b >= 'a' })
}

func (s *scanner) readValue() bool {
	s.value = s.value[:0]
	var escaped, midCharacter bool
	// A file that was saved again as UTF-8 still declares its old charset, so bytes pair up only once
	// the value has proved not to be UTF-8.
	isUTF8, checked := true, 0
	for {
		b, ok := s.next()
		if !ok {
			return false
		}
		if midCharacter && isUTF8 && (b == ']' || b == '\\') {
			isUTF8, checked = utf8.Valid(s.value[checked:]), len(s.value)
		}
		literal := escaped || midCharacter && !isUTF8
		midCharacter = !midCharacter && s.isLead != nil && s.isLead(b)
		softBreak := escaped && b == '\n'
		escaped = b == '\\' && !literal
		switch {
		case b == ']' && !literal:
			return true
		case !escaped && !softBreak && len(s.value) < input.MaxGameBytes:
			s.value = append(s.value, b)
		}
	}
}

func leadBytes(charset string) func(byte) bool {
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return nil
	}
	switch name, _ := htmlindex.Name(encoding); name {
	case "gbk", "gb18030", "big5", "euc-kr":
		return func(b byte) bool { return b > 0x80 }
	case "shift_jis":
		return func(b byte) bool { return b > 0x80 && b < 0xa0 || b >= 0xe0 }
	default:
		return nil
	}
}
