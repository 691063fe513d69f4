package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"xobot/game/record/internal/input"
)

// maxLineBytes binds all but SGF and XML, which may be one long line.
const maxLineBytes = 64 << 10

// Read streams the games of any format, which it tells by content. A game with a fault comes as far as
// it could be read, with an error of one short line that is fit for users; the games after it follow.
// Input that is only white space gives nothing.
func Read(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		read(r, func(record Record, _ int, err error) bool { return yield(record, err) })
	}
}

// read also tells the line on which each game begins, or 0 in a format without lines.
func read(r io.Reader, yield func(Record, int, error) bool) {
	text := input.New(r)
	if record, ok := readPos(text); ok {
		yield(record, 0, nil)
		return
	}
	text.DetectUnicode()
	rd := reader{text: text, yield: yield, titleMayCome: true}
	for !rd.stopped && rd.advance() {
		rd.dispatch()
	}
	rd.dropTitle()
	if err := text.Err(); err != nil {
		rd.emit(blank(), text.Line(), fmt.Errorf("reading failed: %w", err))
	}
}

// line is a line of text, or as much of it as comes before an SGF tree or XML.
type line struct {
	text   string
	number int
	// before is the "(" or "<" that cut the line short, or 0.
	before  byte
	tooLong bool
}

// reader hands each line to the format that it begins. A format that spans lines reads on by itself.
type reader struct {
	text    *input.Text
	yield   func(Record, int, error) bool
	stopped bool
	games   int

	line line
	// held makes advance give the same line again.
	held   bool
	buffer []byte

	// title is prose that is waiting for its game.
	title        line
	titleMayCome bool
	// afterMarkup lets prose pass unremarked, since programs leave some after SGF's closing bracket.
	afterMarkup bool
}

func (rd *reader) emit(r Record, first int, err error) {
	r.Title = cmp.Or(r.Title, oneLine(rd.title.text))
	rd.titleMayCome, rd.title = rd.title.text != "", line{}
	rd.games++
	rd.stopped = rd.stopped || !rd.yield(r, first, err)
}

// advance moves to the next line, or gives false at the end.
func (rd *reader) advance() bool {
	if rd.held {
		rd.held = false
		return true
	}
	for skip := rd.line.tooLong; skip; {
		b, ok := rd.text.Next()
		skip = ok && b != '\n'
	}
	rd.line, rd.buffer = line{number: rd.text.Line()}, rd.buffer[:0]
	for {
		b, ok := rd.text.Next()
		switch {
		case !ok && len(rd.buffer) == 0:
			return false
		case !ok, b == '\n':
		case b == '(' && rd.text.Follows(";"), b == '<' && rd.text.Follows("?xml", "database", "game"):
			rd.line.before = b
		case len(rd.buffer) == maxLineBytes:
			rd.line.tooLong = true
		default:
			rd.buffer = append(rd.buffer, b)
			continue
		}
		rd.line.text = tidy(string(rd.buffer))
		return true
	}
}

// advanceWithin moves to the next line that could be part of the present game.
func (rd *reader) advanceWithin() bool {
	for rd.advance() {
		rd.held = rd.line.before != 0 || rd.line.tooLong
		if rd.held || rd.line.text != "" {
			return !rd.held
		}
	}
	return false
}

// wordSigns are the characters that stand for whole words. No move is written with them, and spelt out they would make a
// line up to 18 times as long.
var wordSigns = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x3300, Hi: 0x337f, Stride: 1}, {Lo: 0xfdf0, Hi: 0xfdfd, Stride: 1},
}}

// tidy removes what editors and chats add: code fences, quotation marks and invisible characters.
func tidy(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		plain := transform.Chain(runes.If(runes.NotIn(wordSigns), norm.NFKC, nil), runes.Remove(runes.In(unicode.Cf)))
		// Neither step can fail.
		text, _, _ = transform.String(plain, input.Decode(text, ""))
	}
	text = strings.TrimSpace(text)
	if language, fenced := strings.CutPrefix(text, "```"); fenced && !strings.ContainsAny(language, "0123456789") {
		return ""
	}
	const endOfDOSFile = "\x1a"
	return strings.Trim(text, " \t`>"+endOfDOSFile)
}

func (rd *reader) dispatch() {
	l := rd.line
	switch {
	case rd.games == 0 && strings.ContainsFunc(l.text, func(r rune) bool { return r < '\t' }):
		rd.title = line{}
		rd.emit(blank(), l.number, errors.New("this is neither text nor a whole .pos file"))
		rd.stopped = true
		return
	case l.tooLong:
		rd.emit(blank(), l.number, input.At(l.number, errors.New("the line is longer than 64 KB")))
	case l.text == "":
		rd.titleMayCome = rd.titleMayCome || l.before == 0
	case strings.HasPrefix(l.text, "# "): // A comment.
	case isPSQ(l.text):
		rd.readPSQ()
	case isTag(l.text):
		rd.readPlayOK()
	case isDigits(l.text):
		rd.readDigits()
	case isOffsets(l.text):
		rd.readOffsets()
	case isProse(l.text):
		rd.takeProse()
	default:
		rd.readMoves()
	}
	switch {
	case rd.stopped:
	case l.before == '(':
		rd.readSGF()
	case l.before == '<':
		rd.readRenjuNet()
	}
}

// takeProse keeps a line as a title where one may stand. Anywhere else it is a game that cannot be read,
// so that a list of games gets as many answers as it has lines.
func (rd *reader) takeProse() {
	l := rd.line
	switch {
	case rd.afterMarkup && sgfMovePattern.MatchString(l.text):
		rd.emit(blank(), l.number, input.At(l.number, errors.New(`these moves come after the game's closing ")"`)))
	case rd.afterMarkup, !strings.ContainsFunc(l.text, isAlphanumeric):
	case rd.title.text != "":
	case rd.titleMayCome, strings.HasSuffix(l.text, ":"):
		rd.title = l
	default:
		rd.title = l
		rd.dropTitle()
		rd.titleMayCome = false
	}
}

// dropTitle reports prose that no game followed.
func (rd *reader) dropTitle() {
	if l := rd.title; l.text != "" {
		rd.title = line{}
		rd.emit(blank(), l.number, input.At(l.number, fmt.Errorf("%s is not a move or a known kind of record", input.Quote(l.text))))
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
