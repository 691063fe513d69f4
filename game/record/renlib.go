package record

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"xobot/game"
	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
	"xobot/game/record/internal/sgf"
)

const (
	renLibSignature  = "\xffRenLib\xff"
	renLibHeaderSize = 20
	// renLibCentre is h8, with which a library without a header begins. It is also the letter x.
	renLibCentre = 0x78
)

// The flags of a node. Two others are the program's bookmarks, and are passed over.
const (
	hasSibling    = 0x80
	hasNoChild    = 0x40
	hasOldComment = 0x20
	hasComment    = 0x08
	isNoMove      = 0x02
	hasMoreFlags  = 0x01
	// hasLabel is in the second byte of the further flags.
	hasLabel = 0x01
)

// isRenLib tells a library by its header or, in the oldest form, by its shape. Text has no zeros, unless it is UTF-16, which
// has them for all its flags.
func isRenLib(text *input.Text) bool {
	head := text.Peek(1)
	if len(head) == 0 || head[0] != renLibCentre {
		return len(head) > 0 && head[0] == renLibSignature[0] && string(text.Peek(len(renLibSignature))) == renLibSignature
	}
	var zero, flag bool
	for i := 1; i < 2*game.Points && len(text.Peek(i+1)) > i; i++ {
		b := text.Peek(i + 1)[i]
		zero, flag = zero || b == 0, flag || i%2 == 1 && b != 0
		if zero && flag || !zero && b == '\n' {
			break
		}
	}
	return zero && flag
}

// renLib reads a library: nodes of two bytes in depth-first order, each followed by its texts.
type renLib struct {
	*grower
	text    *input.Text
	decoder *encoding.Decoder
	// offset counts the bytes that have been read.
	offset int
	// forks are the depths at which a sibling is yet to come.
	forks []int
}

type renLibNode struct {
	point, flags   byte
	comment, label string
}

func (rd *reader) readRenLib() {
	lib := renLib{grower: newGrower(rd.mostNodes), text: rd.text, decoder: rd.charset.NewDecoder()}
	err := lib.read(rd.wholeTrees)
	if failure := rd.text.Err(); failure != nil {
		err = fault.ReadFailed.From(failure)
	}
	r := blank()
	r.Settings.Rule = game.Renju
	rd.emitTree(lib.finish(r), 0, cmp.Or(err, lib.fault))
}

// read stops after the first line, unless the whole is wanted.
func (l *renLib) read(whole bool) error {
	if err := l.header(); err != nil || len(l.text.Peek(1)) == 0 {
		return err
	}
	for first := true; ; first = false {
		node, err := l.node()
		if err != nil {
			return err
		}
		if node.flags&hasSibling != 0 {
			l.forks = append(l.forks, l.depth())
		}
		if len(l.forks) > sgf.MaxDepth {
			return fault.TooDeep.Counting(sgf.MaxDepth)
		}
		if err := l.take(node, first); err != nil {
			return err
		}
		if node.flags&hasNoChild == 0 {
			continue
		}
		if len(l.forks) == 0 {
			return l.end()
		}
		fork := l.forks[len(l.forks)-1]
		if !whole && fork < len(l.line)-1 {
			return nil
		}
		l.forks = l.forks[:len(l.forks)-1]
		l.backTo(fork)
	}
}

func (l *renLib) header() error {
	const newestMajor, newestMinor = 3, 4
	if l.text.Peek(1)[0] == renLibCentre {
		return nil
	}
	header, err := l.next(renLibHeaderSize)
	if err != nil {
		return err
	}
	if version := header[len(renLibSignature):][:2]; bytes.Compare(version, []byte{newestMajor, newestMinor}) > 0 {
		return fault.NewerLibrary.Of(fmt.Sprintf("%d.%d", version[0], version[1]))
	}
	return nil
}

// end allows only padding after the last node.
func (l *renLib) end() error {
	const enough = 16
	if len(bytes.Trim(l.text.Peek(enough), "\x00\x1a\r\n")) > 0 {
		return fault.AfterLibrary.Counting(l.offset)
	}
	return nil
}

// next gives bytes that are good until the next call.
func (l *renLib) next(n int) ([]byte, error) {
	taken := l.text.Take(n)
	l.offset += len(taken)
	if len(taken) < n {
		return nil, fault.CutLibrary.Counting(l.offset)
	}
	return taken, nil
}

func (l *renLib) node() (node renLibNode, err error) {
	pair, err := l.next(2)
	if err != nil {
		return node, err
	}
	node.point, node.flags = pair[0], pair[1]
	labelled := false
	if node.flags&hasMoreFlags != 0 {
		if pair, err = l.next(2); err != nil {
			return node, err
		}
		labelled = pair[1]&hasLabel != 0
	}
	if node.flags&(hasComment|hasOldComment) != 0 {
		node.comment, err = l.words(node.flags&hasOldComment != 0)
	}
	if labelled && err == nil {
		node.label, err = l.words(false)
	}
	return node, err
}

// renLibBreaks turns into newlines those of Windows, and the backspace that parts a comment's heading from its body.
var renLibBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\b", "\n")

// words reads a text. An old comment is ASCII, and may end by setting the top bit of its last letter.
func (l *renLib) words(old bool) (string, error) {
	var raw []byte
	for len(raw) < input.MaxGameBytes {
		pair, err := l.next(2)
		if err != nil {
			return "", err
		}
		if last := slices.IndexFunc(pair, func(b byte) bool { return b >= utf8.RuneSelf }); old && last >= 0 {
			pair = append(slices.Clone(pair[:last]), pair[last]-utf8.RuneSelf, 0)
		}
		if last, _, ended := bytes.Cut(pair, []byte{0}); ended {
			decoded, _ := l.decoder.Bytes(append(raw, last...)) // It replaces what it cannot read.
			return strings.TrimSpace(renLibBreaks.Replace(string(decoded))), nil
		}
		raw = append(raw, pair...)
	}
	return "", fault.LargeGame.New()
}

// take adds a node. Its label is shown before its move is played. One that is no move is there only for its texts, and one
// without a point is the start if it comes first, and otherwise a pass.
func (l *renLib) take(node renLibNode, first bool) (err error) {
	p, onBoard := fromTop(int(node.point%16)-1, int(node.point/16))
	if onBoard && node.label != "" {
		l.label(Label{Point: p, Text: node.label})
	}
	switch {
	case node.flags&isNoMove != 0, first && node.point == 0:
	case onBoard || node.point == 0:
		err = l.play(Node{Point: p, Pass: !onBoard}, 0)
	default:
		l.lose(fault.OffBoard.In(fmt.Sprintf("0x%02x", node.point)).AtMove(l.depth() + 1))
	}
	l.comment(node.comment)
	return err
}
