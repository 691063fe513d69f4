package record

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"xobot/game"
	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
)

// renjuNet reads RenjuNet's XML. It follows no nesting, so that a broken game costs no other and depth
// costs no memory. Games refer to the lists that come before them.
type renjuNet struct {
	*reader
	rules                map[string]xmlRule
	players, tournaments map[string]string

	// pending is the "<" that was read in telling the format.
	pending bool
	// size counts the bytes since the present game or list entry began.
	size int

	game    *xmlGame
	inMoves bool
}

type xmlRule struct {
	rule    game.Rule
	opening game.Opening
}

// xmlRuleOf trusts a rule's category before its name.
func xmlRuleOf(name, category string) xmlRule {
	const renju, gomoku = "1", "2"
	rule, opening := rulesNamed(name)
	switch category {
	case renju:
		rule = game.Renju
	case gomoku:
		rule = cmp.Or(rule, game.Classic)
	}
	return xmlRule{rule, opening}
}

type xmlGame struct {
	Record
	notes     openingNotes
	moves     strings.Builder
	line      int
	fault     error
	namesRule bool
}

var errXMLSize = fault.LargeElement.New()

// ReadByte keeps the decoder from reading ahead, so that the text's line is the decoder's.
func (n *renjuNet) ReadByte() (byte, error) {
	if n.pending {
		n.pending = false
		return '<', nil
	}
	n.size++
	if n.size > input.MaxGameBytes {
		return 0, errXMLSize
	}
	b, ok := n.text.Next()
	if !ok {
		return 0, io.EOF
	}
	return b, nil
}

func (n *renjuNet) Read(p []byte) (int, error) {
	b, err := n.ReadByte()
	if err != nil {
		return 0, err
	}
	return copy(p, []byte{b}), nil
}

func (n *renjuNet) decoder() *xml.Decoder {
	d := xml.NewDecoder(n)
	d.Strict, d.Entity = false, xml.HTMLEntity
	d.CharsetReader = func(charset string, same io.Reader) (io.Reader, error) {
		if from, err := htmlindex.Get(charset); err == nil {
			n.text.Recode(from)
		}
		return same, nil
	}
	return d
}

// readRenjuNet reads to the end of the database, or of the input.
func (rd *reader) readRenjuNet() {
	n := renjuNet{
		reader: rd, pending: true, players: map[string]string{}, tournaments: map[string]string{},
		// A game that was cut out of the database still has this number for RIF.
		rules: map[string]xmlRule{"1": {game.Renju, game.RIF}},
	}
	before, first := rd.games, rd.text.Line()
	for d := n.decoder(); !rd.stopped; {
		t, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			n.recover(err)
			d = n.decoder()
			continue
		}
		if end, ok := t.(xml.EndElement); ok && strings.EqualFold(end.Name.Local, "database") {
			break
		}
		n.take(t)
	}
	n.abandon()
	rd.afterMarkup = true
	if rd.games == before {
		rd.emit(blank(), first, fault.At(first, fault.NoXMLGame.New()))
	}
}

// recover reports a fault, and skips to the next game.
func (n *renjuNet) recover(err error) {
	if !errors.Is(err, errXMLSize) {
		err = fault.MalformedXML.New()
	}
	if n.game == nil {
		n.game = &xmlGame{Record: blank(), line: n.text.Line()}
	}
	n.game.fault = fault.At(n.text.Line(), err)
	n.finish()
	n.size = 0
	for !n.stopped && !n.pending {
		b, ok := n.text.Next()
		if !ok {
			return
		}
		n.pending = b == '<' && n.text.Follows("game ", "game>")
	}
}

func (n *renjuNet) take(t xml.Token) {
	switch t := t.(type) {
	case xml.StartElement:
		n.start(t)
	case xml.CharData:
		if n.inMoves {
			n.game.moves.Write(t)
		}
	case xml.EndElement:
		n.inMoves = false
		if strings.EqualFold(t.Name.Local, "game") && n.game != nil {
			n.finish()
		}
	}
	if n.game == nil {
		n.size = 0
	}
}

func (n *renjuNet) start(element xml.StartElement) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if strings.EqualFold(a.Name.Local, name) {
				return oneLine(a.Value)
			}
		}
		return ""
	}
	switch strings.ToLower(element.Name.Local) {
	case "rule":
		n.rules[attribute("id")] = xmlRuleOf(attribute("name"), attribute("category"))
	case "player":
		n.players[attribute("id")] = strings.TrimSpace(attribute("name") + " " + attribute("surname"))
	case "tournament":
		n.tournaments[attribute("id")] = attribute("name")
	case "move":
		n.inMoves = n.game != nil
	case "game":
		n.abandon()
		g := &xmlGame{Record: blank(), line: n.text.Line()}
		g.Black, g.White, g.Title = n.players[attribute("black")], n.players[attribute("white")], n.tournaments[attribute("tournament")]
		g.Result = map[string]game.Result{"1": game.BlackWins, "0.5": game.Draw, "0": game.WhiteWins}[attribute("bresult")]
		rule := n.rules[attribute("rule")]
		g.Settings.Rule, g.notes.opening, g.namesRule = rule.rule, rule.opening, attribute("rule") != ""
		g.notes.swaps = swapMarks(attribute("swap"))
		g.notes.addOffers(attribute("alt"))
		n.game, n.size = g, 0
	}
}

// abandon reports a game that was never closed.
func (n *renjuNet) abandon() {
	if n.game != nil {
		n.game.fault = fault.At(n.game.line, fault.UnclosedXMLGame.New())
		n.finish()
	}
}

func (n *renjuNet) finish() {
	g := n.game
	n.game, n.inMoves = nil, false
	err := fault.At(g.line, g.addMoves(oneLine(g.moves.String())))
	g.follow(g.notes)
	n.doubts.unknownRule = g.namesRule && g.Settings.Rule == ""
	n.emit(g.Record, g.line, cmp.Or(g.fault, err))
}
