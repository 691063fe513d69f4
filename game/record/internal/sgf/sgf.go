// Package sgf knows the syntax of the Smart Game Format, and nothing of what its properties mean.
package sgf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
)

// MaxDepth is how deep variations may nest.
const MaxDepth = 1000

// Value is one bracketed value, in its file's encoding, with its property's name in capitals.
type Value struct {
	Name, Text string
	Line       int
	OnMainLine bool
}

var escapes = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// Escape makes any text safe between brackets, as UTF-8.
func Escape(text string) string { return escapes.Replace(strings.ToValidUTF8(text, "\ufffd")) }

// Ending says what follows a tree.
type Ending bool

// The endings. A tree that is CutOff lacks its last bracket, and the next one's first has been read.
const (
	Closed Ending = false
	CutOff Ending = true
)

// Scanner reads one game tree, whose first bracket has been read. The main line may take up input.MaxGameBytes, and so may each
// stretch between brackets after it.
type Scanner struct {
	text  *input.Text
	visit func(Value) error
	// punctuated is nil if only the main line is wanted.
	punctuated  func(byte)
	fault       error
	ending      Ending
	first       int
	depth, size int
	onMainLine  bool
	// name is the present property's, and named says that it is complete.
	name  []byte
	named bool
	value []byte
	// isLead tells the first byte of a two-byte character, in a charset whose second may be "]" or "\".
	isLead func(byte) bool
}

// NewScanner starts on the main line.
func NewScanner(text *input.Text) *Scanner {
	return &Scanner{text: text, first: text.Line(), depth: 1, onMainLine: true}
}

// ReadMainLine visits each value of the main line. It reads up to the tree's end or the first fault, its own or the visitor's.
func (s *Scanner) ReadMainLine(visit func(Value) error) error { return s.ReadAll(visit, nil) }

// ReadAll is ReadMainLine for all the variations. It also tells of each "(", ";" and ")".
func (s *Scanner) ReadAll(visit func(Value) error, punctuated func(byte)) error {
	s.visit, s.punctuated = visit, punctuated
	for s.depth > 0 && s.fault == nil {
		s.scan()
	}
	return s.fault
}

// Skip finds the tree's end, if a fault has kept the reading from it.
func (s *Scanner) Skip() Ending {
	for s.depth > 0 {
		s.scan()
	}
	return s.ending
}

func (s *Scanner) fail(line int, err error) {
	if s.fault == nil {
		s.fault = fault.At(line, err)
	}
}

func (s *Scanner) next() (byte, bool) {
	s.size++
	if s.size == input.MaxGameBytes {
		s.fail(s.text.Line(), fault.LargeGame.New())
	}
	return s.text.Next()
}

// scan reads one mark, value or letter.
func (s *Scanner) scan() {
	b, ok := s.next()
	switch {
	case !ok:
		s.fail(s.first, fault.Unclosed.New())
		s.depth = 0
	case b == '(' && s.text.Follows(";GM[", ";FF[", ";SZ[", ";CA[", ";AP[", ";\nGM[", ";\r\nGM["):
		s.fail(s.first, fault.Unclosed.New())
		s.depth, s.ending = 0, CutOff
	case b == '(' || b == ')' || b == ';':
		s.punctuate(b)
	case b == '[':
		s.property()
	case b >= '0' && b <= '9', b >= 'A' && b <= 'Z', b >= 'a' && b <= 'z':
		s.spell(b)
	case b < utf8.RuneSelf && !input.IsSpace(b):
		s.fail(s.text.Line(), fault.OutsideProperty.In(string(rune(b))))
	}
}

func (s *Scanner) punctuate(b byte) {
	if len(s.name) > 0 && !s.named {
		s.fail(s.text.Line(), fault.NoValue.In(string(s.name)))
	}
	s.name = s.name[:0]
	switch b {
	case '(':
		s.depth++
		if s.depth == MaxDepth+1 {
			s.fail(s.text.Line(), fault.TooDeep.Counting(MaxDepth))
		}
	case ')':
		s.depth--
		s.onMainLine = false
	}
	if b != ';' && !s.onMainLine {
		s.size = 0
	}
	if s.punctuated != nil && s.fault == nil {
		s.punctuated(b)
	}
}

func (s *Scanner) spell(b byte) {
	if s.named {
		s.name, s.named = s.name[:0], false
	}
	if s.fault == nil {
		s.name = append(s.name, b)
	}
}

func (s *Scanner) property() {
	line := s.text.Line()
	if !s.named {
		s.name, s.named = capitals(s.name), true
	}
	switch {
	case !s.readValue():
		s.fail(line, fault.UnclosedValue.New())
	case s.fault != nil:
	case len(s.name) == 0:
		s.fail(line, fault.NoProperty.New())
	case s.onMainLine, s.punctuated != nil:
		const longestName = 8
		name := string(s.name[:min(len(s.name), longestName)])
		value := Value{Name: name, Text: string(s.value), Line: line, OnMainLine: s.onMainLine}
		if value.Name == "CA" && s.onMainLine {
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

func (s *Scanner) readValue() bool {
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
