package record

import (
	"cmp"
	"io"
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
)

// maxLineBytes binds all but SGF and XML, which may be one long line.
const maxLineBytes = 64 << 10

// Read streams the games of any format, which it tells by content. A game with a fault comes as far as
// it could be read, with an error of one short line that is fit for users; the games after it follow.
// Input that is only white space gives nothing.
func Read(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		readRecords(r, func(f found) bool { return yield(f.Record, f.fault) })
	}
}

// found is a game of the input. It has Nodes only if its reader has gathered variations.
type found struct {
	Tree
	// line is where it begins, or 0 in a format without lines.
	line  int
	fault error
	doubts
}

// doubts are about how a game was read.
type doubts struct {
	// column is set in a game of one move that follows another.
	column bool
	// unknownRule is set if the game refers to a rule that the file does not explain.
	unknownRule bool
}

// readRecords reads only the first line of a tree.
func readRecords(r io.Reader, yield func(found) bool) {
	rd := reader{options: options{mostNodes: math.MaxInt, charset: encoding.Nop}}
	rd.read(r, yield)
}

func (rd *reader) read(r io.Reader, yield func(found) bool) {
	text := input.New(r)
	rd.text, rd.yield, rd.titleMayCome = text, yield, true
	if record, ok := readPos(text); ok {
		rd.emit(record, 0, nil)
		return
	}
	if isRenLib(text) {
		rd.readRenLib()
		return
	}
	text.DetectUnicode()
	for !rd.stopped && rd.advance() {
		rd.dispatch()
	}
	rd.dropTitle()
	if err := text.Err(); err != nil {
		rd.emit(blank(), text.Line(), fault.ReadFailed.From(err))
	}
}

// line is a line of text, or as much of it as comes before an SGF tree or XML.
type line struct {
	text   string
	number int
	// before is the "(" or "<" that cut the line short, or 0.
	before  byte
	tooLong bool
	// notUTF8 says that text is only a guess at the line's letters.
	notUTF8 bool
}

// at gives the fault of a line whose words could not be read.
func (l line) at(err error) error {
	if l.notUTF8 && (fault.NotAMove.Is(err) || fault.NotARecord.Is(err)) {
		err = fault.NotUTF8.New()
	}
	return fault.At(l.number, err)
}

// options say how much of a tree is wanted.
type options struct {
	wholeTrees bool
	mostNodes  int
	// charset is that of a RenLib library's text.
	charset encoding.Encoding
}

// reader hands each line to the format that it begins. A format that spans lines reads on by itself.
type reader struct {
	options
	text    *input.Text
	yield   func(found) bool
	stopped bool
	games   int
	// inLink is set for a record within a link, which may not hold yet another.
	inLink bool

	line line
	// held makes advance give the same line again.
	held   bool
	buffer []byte

	// title is prose that is waiting for its game.
	title        line
	titleMayCome bool
	// afterMarkup lets prose pass unremarked, since programs leave some after SGF's closing bracket.
	afterMarkup bool
	// prose is its last two lines since a game.
	prose [2]line

	// doubts go with the next game.
	doubts doubts
	// loneMove is the number of the last game that was one move on a line.
	loneMove int
}

func (rd *reader) emit(r Record, first int, err error) { rd.emitTree(Tree{Record: r}, first, err) }

func (rd *reader) emitTree(t Tree, first int, err error) {
	t.Title = cmp.Or(t.Title, oneLine(rd.title.text))
	rd.titleMayCome, rd.title = rd.title.text != "", line{}
	rd.games++
	rd.stopped = rd.stopped || !rd.yield(found{Tree: t, line: first, fault: err, doubts: rd.doubts})
	rd.prose, rd.doubts = [2]line{}, doubts{}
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
		rd.line.text, rd.line.notUTF8 = tidy(string(rd.buffer)), !utf8.Valid(rd.buffer)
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

// advanceIf is advanceWithin for a line that fits. Any other is left for the next game.
func (rd *reader) advanceIf(fits func(text string) bool) bool {
	if rd.line.before != 0 && !rd.held || !rd.advanceWithin() {
		return false
	}
	rd.held = !fits(rd.line.text)
	return !rd.held
}

// comesNext is advanceIf, but leaves the line to be had again.
func (rd *reader) comesNext(fits func(text string) bool) bool {
	comes := rd.advanceIf(fits)
	rd.held = rd.held || comes
	return comes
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
		rd.emit(blank(), l.number, fault.NotText.New())
		rd.stopped = true
		return
	case l.tooLong:
		rd.emit(blank(), l.number, fault.At(l.number, fault.LongLine.New()))
	case l.text == "":
		rd.titleMayCome = rd.titleMayCome || l.before == 0
	case strings.HasPrefix(l.text, "# "): // A comment.
	case isPSQ(l.text):
		rd.readPSQ()
	case isTag(l.text):
		rd.readPlayOK()
	case isCCGC(l.text):
		rd.readCCGC()
	case isBDT(l.text):
		rd.readBDT()
	case isLink(l.text):
		rd.readLinks()
	case isColumnLetters(l.text):
	case beginsDiagram(l.text):
		rd.readDiagram()
	case isYixinNumber(l.text) && (rd.titleMayCome || rd.title.text != ""):
		rd.readYixin()
	case isRec(l.text):
		rd.readRec()
	case isDigits(l.text):
		rd.readDigits()
	case isOffsets(l.text):
		rd.readOffsets(l)
	case isProse(l.text):
		rd.takeProse(l)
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
func (rd *reader) takeProse(l line) {
	rd.prose = [2]line{rd.prose[1], l}
	switch {
	case rd.afterMarkup && sgfMovePattern.MatchString(l.text):
		rd.emit(blank(), l.number, fault.At(l.number, fault.AfterClosing.New()))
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
		err := l.at(fault.NotARecord.In(l.text))
		for _, prose := range []line{rd.prose[0], rd.prose[1], l} {
			if isLink(prose.text) {
				err = fault.At(prose.number, fault.BareLink.New())
			}
		}
		rd.title = line{}
		rd.emit(blank(), l.number, err)
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
